"""Short forms that a document defines in brackets: "Long Name (LN)", "LN (Long Name)"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from folkmoot.core.language import has_han
from folkmoot.evidence.catalogue import heads, words
from folkmoot.evidence.entities.names import CAPITALISED, Name, Sentence, head_words, is_acronym

_BRACKET = re.compile(
    r"(?<=[^\s（(])\s?[（(]\s*(?P<cue>(?:以下|下)?(?:简称|称)为?|又称|英[文语][：:]|"
    r"hereinafter |also known as |known as |formerly |or )?(?:the )?[“\"「]?"
    r"(?P<inner>[^（()）“”\"「」;；]{2,90}?)[”\"」]?\s*[)）]"
)
_WORD = re.compile(r"[^\W_][\w&'’]*")
_PROPER_PHRASE = re.compile(rf"{CAPITALISED}(?:[ ,.]+(?:[a-z&]{{1,5}} )*{CAPITALISED})*\.?")
_LAST_WORD = re.compile(r"[A-Za-z][A-Za-z0-9&.-]*$")
_MINOR_WORDS = ("of", "and", "for", "the", "on", "in", "against", "de", "&")


@dataclass(frozen=True)
class Definition:
    full: Name
    short: Name

    @property
    def in_common_nouns(self) -> bool:
        """As in "value added tax (VAT)": whatever the judge makes of it, this is no actor."""
        major = [w for w in _WORD.findall(self.full.text) if len(w) > 2 and w not in _MINOR_WORDS]
        return self.full.kind == "other" and any(w.islower() or has_han(w) for w in major)


def find_definitions(sentence: Sentence, names: Sequence[Name]) -> Iterator[Definition]:
    for bracket in _BRACKET.finditer(sentence.text):
        inner, opens = Name(sentence, *bracket.span("inner"), "other"), bracket.start()
        outer = next((name for name in names if 0 <= opens - name.end <= 1), None)
        last_word = _LAST_WORD.search(sentence.text, max(0, opens - 20), opens)
        short, full = inner, None
        if is_acronym(inner.text):
            full = _spelt_out(inner, opens, names) or _chinese_term(sentence, opens, names)
        elif last_word and is_acronym(last_word[0]):
            acronym = Name(sentence, *last_word.span(), "other")
            if full := _expansion_in_brackets(acronym, inner, names):
                short = acronym
        if outer and not full and _is_other_name(outer, inner, names, cued=bool(bracket["cue"])):
            is_firm = inner.key.split()[-1] in words("legal_suffixes")
            full = replace(outer, kind="organization") if is_firm else outer
        if full:
            yield Definition(full, replace(short, kind=full.kind))


def initials_fit(acronym: str, phrase: str) -> bool:
    """Whether the acronym is the phrase's initials, with or without those of its minor words."""
    letters = re.sub(r"[^a-z0-9]", "", acronym.removesuffix("s").lower())
    initials = [
        re.escape(word[0]) + ("?" if word in _MINOR_WORDS else "")
        for word in _WORD.findall(phrase.lower())
    ]
    return re.fullmatch("".join(initials), letters) is not None


def _spelt_out(acronym: Name, end: int, names: Sequence[Name]) -> Name | None:
    """The words that end at `end` and whose letters give the acronym."""
    sentence = acronym.sentence
    reach = max(0, end - 25 * len(acronym.text))
    starts = [word.start() for word in _WORD.finditer(sentence.text, reach, end)]
    for fits in (initials_fit, _letters_fit):
        for start in reversed(starts[-len(acronym.text) - 4 :]):
            phrase = sentence.text[start:end]
            if re.search(r"[()（）;:]", phrase) or has_han(phrase):
                break
            if phrase.split()[0].lower() not in _MINOR_WORDS and fits(acronym.text, phrase):
                around = [n for n in names if n.start < start < n.end]
                return _judged(
                    Name(sentence, around[0].start if around else start, end, "other"), names
                )
    return None


def _chinese_term(sentence: Sentence, end: int, names: Sequence[Name]) -> Name | None:
    """The common nouns that end at `end`, as in 电子收费系统（ETC）."""
    start = end
    for begins, ends, tag in reversed(sentence.tokens if has_han(sentence.text[end - 1]) else []):
        if ends == start and end - begins <= 10 and tag.startswith(("n", "vn", "l")):
            start = begins
    term = Name(sentence, start, end, "other")
    if end - start < 2 or any(name.overlaps(start, end) for name in names):
        return None
    is_body = any(head in heads("organization") for head in head_words(term.key))
    return replace(term, kind="organization") if is_body else term


def _letters_fit(acronym: str, phrase: str) -> bool:
    """For acronyms that take more than initials: "extended operations (ETOPS)"."""
    letters = re.sub(r"[^a-z]", "", acronym.removesuffix("s").lower())
    rest = iter(phrase.lower())
    return (
        len(letters) > 2
        and len(phrase.split()) <= len(letters)
        and phrase[0].lower() == letters[0]
        and all(letter in rest for letter in letters)
    )


def _expansion_in_brackets(acronym: Name, inner: Name, names: Sequence[Name]) -> Name | None:
    if initials_fit(acronym.text, inner.text) or _letters_fit(acronym.text, inner.text):
        return _judged(inner, names)
    # A translated name keeps the acronym of the original.
    named = any(n.kind == "organization" and n.text == inner.text for n in names)
    headed = any(head in heads("organization") for head in head_words(inner.key))
    proper = has_han(inner.text) or (" " in inner.text and _PROPER_PHRASE.fullmatch(inner.text))
    return replace(inner, kind="organization") if proper and (named or headed) else None


def _is_other_name(outer: Name, inner: Name, names: Sequence[Name], *, cued: bool) -> bool:
    """Whether a bracket holds the name's own short form or original, not a country or a party."""
    if cued:
        return has_han(inner.text) or _PROPER_PHRASE.fullmatch(inner.text) is not None
    if has_han(outer.text) != has_han(inner.text):
        latin, chinese = (inner, outer) if has_han(outer.text) else (outer, inner)
        tagged = [n.kind for n in names if n.overlaps(inner.start, inner.end)]
        # 某人（CEO） gives an office, and Acme（美国） a country.
        if outer.kind == "person" and is_acronym(latin.text):
            return False
        if chinese is inner and (
            len(inner.text) > 12 or ("place" in tagged) != (outer.kind == "place")
        ):
            return False
        return _PROPER_PHRASE.fullmatch(latin.text) is not None
    if outer.kind != "organization" or inner.key in words("legal_suffixes"):
        return False
    if has_han(outer.text):
        letters = iter(outer.text)
        is_place = any(n.kind == "place" and n.text == inner.text for n in names)
        return not is_place and all(letter in letters for letter in inner.text)
    if inner.before.endswith(('"', "“")):
        return _PROPER_PHRASE.fullmatch(inner.text) is not None
    is_place = any(n.kind == "place" and n.overlaps(inner.start, inner.end) for n in names)
    return " " in outer.text and is_acronym(inner.text) and len(inner.key) > 2 and not is_place


def _judged(phrase: Name, names: Sequence[Name]) -> Name:
    """A phrase in common nouns is a thing. A proper one is what the judge took it for."""
    major = [
        word for word in _WORD.findall(phrase.text) if len(word) > 4 and word not in _MINOR_WORDS
    ]
    if any(word.islower() for word in major) and not any(
        (n.start, n.end) == (phrase.start, phrase.end) for n in names
    ):
        return phrase
    inside = [name for name in names if name.overlaps(phrase.start, phrase.end)]
    widest = max(inside, key=lambda name: name.end - name.start, default=None)
    if widest is None or 2 * len(widest.text) < len(phrase.text):
        return phrase
    return replace(phrase, kind=widest.kind, confidence=widest.confidence)
