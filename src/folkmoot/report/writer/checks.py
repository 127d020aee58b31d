"""From a model's sentence to a claim in typed parts, or to the reason why it cannot be one."""

import re
from collections.abc import Mapping, Sequence

from folkmoot.core.language import detect_language
from folkmoot.core.numerals import numerals
from folkmoot.core.roles.analyst import Sentence
from folkmoot.core.text import QUOTATION, as_sentence, blanked, quoted_words
from folkmoot.inquiry.naming import named_in
from folkmoot.inquiry.overlap import terms
from folkmoot.report.dossier import Dossier, origin_of, sources_of
from folkmoot.report.record import MODEL_TOPIC, Claim, Figure, Part, Phrase, Quote, Words, plain
from folkmoot.report.writer.fidelity import LEAST_HELD, reversal, share_held, speeches, unsaid
from folkmoot.report.writer.numbers import source_of
from folkmoot.report.writer.saved import FaultKind
from folkmoot.report.writer.verdicts import overstates

_LONGEST = 400  # Characters. A server's grammar cuts a sentence off here.
_FEWEST_TERMS = 3
_LEAST_SHARED = 0.2  # Of a sentence's words, with the findings that it cites. Assumed.
_BLANK = "\N{OBJECT REPLACEMENT CHARACTER}"
_STRAY_MARK = re.compile('["“”„＂「」『』‹›«»〈〉‘]')
_OWN_CITATION = re.compile(
    r"(?<![a-z])(?:(?:src|est|dif|scn|act|cnt|int|ent|rel|pos)-\w|F\d|(?:doc|sim) \d|https?:|www\.)"
    r"|[\[\]【】]",
    re.IGNORECASE,
)
_DEBRIS = re.compile(r"[{}<>`]|\*\*")
_EDGES = " ,.;:!?，。；：！？"


class SentenceError(Exception):
    def __init__(self, kind: FaultKind, words: str = "") -> None:
        super().__init__(kind, words)
        self.kind, self.words = kind, words


def checked(sentence: Sentence, findings: Mapping[str, Claim], dossier: Dossier) -> Claim:
    """Each number and quote becomes the part of a cited finding that it repeats."""
    text = as_sentence(sentence.text)
    if not sentence.handles or not findings.keys() >= set(sentence.handles):
        raise SentenceError("citation")
    cited = [findings[handle] for handle in sentence.handles]
    quotations = list(QUOTATION.finditer(text))
    own = blanked(text, (match.span() for match in quotations), _BLANK)
    bare = without_names(own, dossier)
    if _OWN_CITATION.search(bare):
        raise SentenceError("citation")
    if _STRAY_MARK.search(bare):
        raise SentenceError("quote")
    typed: dict[tuple[int, int], Phrase] = {
        match.span(): _quoted(quoted_words(match), own, cited, dossier) for match in quotations
    }
    for numeral in numerals(bare):
        if (part := source_of(numeral, own, cited, dossier)) is None:
            raise SentenceError("number", text[numeral.start : numeral.end])
        typed[numeral.start, numeral.end] = (part,)
    if overstates(text, own, dossier):
        raise SentenceError("verdict")
    if len(terms(text)) < _FEWEST_TERMS or len(text) >= _LONGEST or not _is_prose(bare, dossier):
        raise SentenceError("wording")
    if not typed and not _rests_on(text, cited):
        raise SentenceError("support")
    _check_reading(text, own, bare, cited, dossier)

    parts: list[Part] = []
    position = 0
    for (start, end), phrase in sorted(typed.items()):
        parts += [Words(text=text[position:start]), *phrase]
        position = end
    cites = dict.fromkeys(cite for claim in cited for cite in claim.cites)
    kept = tuple(part for part in (*parts, Words(text=text[position:])) if part.text)
    claim = Claim(parts=kept, cites=tuple(cites), topic=f"{MODEL_TOPIC}sentence")
    return claim.model_copy(update={"cites": sources_of(claim)})


def is_fit_title(title: str, dossier: Dossier) -> bool:
    """A title cites nothing, so it may hold nothing that needs a citation."""
    bare = without_names(title, dossier)
    if numerals(bare) or any(each.search(bare) for each in (_STRAY_MARK, QUOTATION, _OWN_CITATION)):
        return False
    return _is_prose(bare, dossier) and not overstates(title, title, dossier)


def without_names(text: str, dossier: Dossier) -> str:
    """A name may hold a numeral, or be in the other language. Offsets are kept."""
    return blanked(text, (each.span for each in named_in(text, dossier.subjects)), _BLANK)


def _is_prose(bare: str, dossier: Dossier) -> bool:
    in_language = not any(map(str.isalpha, bare)) or detect_language(bare) == dossier.language
    return in_language and not _DEBRIS.search(bare)


def _rests_on(text: str, cited: Sequence[Claim]) -> bool:
    given = " ".join(plain(claim.parts) for claim in cited)
    if detect_language(given) != detect_language(text):
        return True  # Words cannot tell a good translation from a bad one.
    return len(terms(text) & terms(given)) >= _LEAST_SHARED * len(terms(text))


def _check_reading(
    text: str, own: str, bare: str, cited: Sequence[Claim], dossier: Dossier
) -> None:
    """Against the cited words of people. What is said of an estimate has its own checks."""
    given = [plain(claim.parts) for claim in cited]
    computed = [plain(c.parts) for c in cited if any(isinstance(p, Figure) for p in c.parts)]
    if word := reversal(text, [each for each in given if each not in computed], computed):
        raise SentenceError("meaning", word)
    quotes = [part for claim in cited for part in claim.parts if isinstance(part, Quote)]
    passages = [each.passage for each in quotes if each.passage in dossier.draft.sources.passages]

    def is_of_others(words: str) -> bool:
        return bool(passages) and all(_is_misattributed(id, words, dossier) for id in passages)

    titles = [each.subject.title for each in named_in(own, dossier.subjects)]
    for speech in speeches(bare) if quotes else ():
        if words := unsaid(bare[speech], [*given, *titles]):
            raise SentenceError("speech", ", ".join(words))
        if len(passages) == len(quotes) and is_of_others(own[speech]):
            raise SentenceError("speech", own[speech].replace(_BLANK, ""))
    if any(origin_of(claim) != "source" for claim in cited):
        return
    if (
        is_of_others(own)
        or share_held(without_names(text, dossier), [*given, *titles]) < LEAST_HELD
    ):
        raise SentenceError("support")


def _quoted(written: str, own: str, cited: Sequence[Claim], dossier: Dossier) -> Phrase:
    """Punctuation that the sentence tucked inside the marks is moved out."""
    parts = [part for claim in cited for part in claim.parts]
    for words in filter(None, (written, written.strip(_EDGES))):
        after = (Words(text=written[written.index(words) + len(words) :]),)
        # It must not begin or end within a word or a number: "safe" is not in "unsafe".
        whole = re.compile(rf"(?<![A-Za-z0-9])(?<!\d[.,]){re.escape(words)}(?![A-Za-z0-9]|[.,]\d)")
        for part in sorted(parts, key=lambda part: not isinstance(part, Quote)):
            if not whole.search(part.text):
                continue
            if not isinstance(part, Quote):
                if not any(map(str.isalpha, words)):
                    continue
                return (*dossier.draft.say("found.uttered", words=words), *after)
            if part.passage not in dossier.draft.sources.passages:
                return (*dossier.uttered(words, part.passage), *after)
            if not _is_misattributed(part.passage, own, dossier):
                return (*dossier.draft.in_quotes(Quote(text=words, passage=part.passage)), *after)
    raise SentenceError("quote", written)


def _is_misattributed(passage: str, own: str, dossier: Dossier) -> bool:
    """Whether the sentence names people, and none of them speaks or is named in the passage.

    A body that the same paragraph names may speak through its officer.
    """
    named = {each.subject.entity for each in named_in(own, dossier.subjects)} - {""}
    passages = dossier.draft.sources.passages

    def is_beside(id: str) -> bool:
        ours, theirs = passages[passage], passages[id]
        return (ours.document, ours.paragraph) == (theirs.document, theirs.paragraph)

    present = {
        entity.id
        for entity in dossier.graph.entities
        if passage in entity.cites
        or (entity.kind != "person" and any(map(is_beside, entity.cites)))
    }
    return bool(named) and named.isdisjoint(present | dossier.speakers.get(passage, set()))
