"""Sentence boundaries in English and Chinese."""

import re
from collections.abc import Iterator

from folkmoot.core.language import HAN, has_han
from folkmoot.evidence.reading.characters import display_width, is_wide

Span = tuple[int, int]

LONGEST = 600
"""The widest passage, where a Chinese character counts as two."""
_LONGEST_QUOTATION = 320

_CLOSERS = "”’\"')\\]）】」』》〉_*"
_STOP = re.compile(
    f"(?P<wide>(?:[。｡！？]|(?<=[{HAN}])[!?]|(?<=[{HAN}])[.．](?=[{HAN} ]))[。！？!?]*"
    f'(?:[”’)）】」』》]|"(?= |$))*)'
    f"|(?<![.!?…])[.!?…]++[{_CLOSERS}]*+(?:\\[\\d{{1,3}}\\])*+(?= )"
)
_FINISHED = re.compile(f"[.!?…。｡！？][{_CLOSERS}]*(?:\\[\\d+\\])*$")
_DANGLING = re.compile(r"(?:[,，、]| (?:the|an?|of|and|with|by|from|to|Mrs?\.|Ms\.|Dr\.))$")
_LAST_WORD = re.compile(r"[\w.&]*$")
_NEXT_WORD = re.compile(r" [“‘\"'(\[_*]*(\w*)(\.?)")
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]|[A-Z]")
_ENUMERATOR = re.compile(r"(?:\W )?\(?(?:\d{1,3}(?:\.\d{1,3})*|[A-Za-z]|[IVXivx]{1,5})")


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


_BEFORE_A_NAME = _words(
    "Mr Mrs Ms Mx Messrs Mme Mlle Dr Drs Prof Rev Fr Hon Rt Sen Rep Gov Pres Gen Col Lt Maj Capt"
    " Cmdr Adm Sgt Cpl Supt Insp Det Cllr Amb Atty Msgr Mt Ft v vs cf viz e.g i.e"
)
_BEFORE_A_NUMBER = _words(
    "no nos art arts sec secs fig figs vol vols p pp para ch chap tel ext approx ca c est doc amdt"
    " jan feb mar apr jun jul aug sep sept oct nov dec pt op ref eq stat reg rs"
)
_MAY_END_A_SENTENCE = _words(
    "st inc ltd co corp bros jr sr esq etc al ave blvd rd dept univ assn govt fed pub calif"
)
_OPENERS = _words(
    "A After All Also Although An And As At Because Before Both But By Despite Each Even For From"
    " He Her Here His How However I If In It Its Many Meanwhile Most My No Nobody Not Now On Once"
    " One Our She Since So Some Such That The Their Then There These They This Those Though Thus To"
    " Under We What When Where While Who Why With Yet You Mr Mrs Ms Dr"
)
_PAIRS = dict(zip("”」』）)》", "“「『（(《", strict=True))
_BRACKET = re.compile('[“”「」『』（）()《》"]')
_PAUSES = tuple(re.compile(pause) for pause in (r"[;；]|\| ", r": |[：—]", r", |，", "、", r" "))


def is_finished(text: str) -> bool:
    """Whether the text ends as a sentence does."""
    return _FINISHED.search(text[-16:]) is not None


def is_dangling(text: str) -> bool:
    """Whether the text ends on a word or a mark that must have something after it."""
    return _DANGLING.search(text[-8:]) is not None


def ends_between(before: str, after: str) -> bool:
    """Whether a sentence ends where these two texts meet; it does not after "Mr."."""
    tail = before[-40:].lstrip()
    text = f"{tail} {after[:40]}"
    return any(
        stop.end() == len(tail) and _ends_sentence(text, stop, 0) for stop in _STOP.finditer(text)
    )


def split_sentences(text: str) -> list[Span]:
    """Spans that cover all but the spaces. A short quotation stays whole, with its speaker."""
    enclosed = _enclosed(text)
    cuts = [0]
    for stop in _STOP.finditer(text):
        if not enclosed[stop.end()] and _ends_sentence(text, stop, cuts[-1]):
            cuts.append(stop.end())
    ends = [*cuts[1:], len(text)]
    return [span for pair in zip(cuts, ends, strict=True) for span in split_run_on(text, *pair)]


def split_run_on(text: str, start: int, end: int) -> Iterator[Span]:
    """Cut a span at its strongest pauses until every piece is short enough."""
    while start < end:
        if text[start] == " ":
            start += 1
            continue
        window = text[start : min(end, start + LONGEST + 1)]
        cut = end if display_width(window) <= LONGEST else start + _pause(window)
        yield start, start + len(text[start:cut].rstrip())
        start = cut


def _pause(window: str) -> int:
    room = width = 0
    for character in window:
        width += 1 + is_wide(character)
        room += width <= LONGEST
    # Stopping short of the limit keeps the remainder from being a scrap.
    for pause in (_STOP, *_PAUSES):
        ends = [found.end() for found in pause.finditer(window, room // 4, room * 9 // 10)]
        if pause is _STOP:
            ends = [
                end for end in ends if is_wide(window[end - 1]) or window[end - 5 : end].islower()
            ]
        if ends:
            return ends[-1]
    return room


def _enclosed(text: str) -> bytearray:
    """Marks each offset that lies inside a short pair of quotes or brackets."""
    inside = bytearray(len(text) + 1)
    opened: dict[str, int] = {}
    for found in _BRACKET.finditer(text):
        mark, at = found[0], found.start()
        closes = mark in _PAIRS or (mark == '"' and mark in opened and text[at - 1] not in " ([")
        if not closes:
            opened[mark] = at
        elif (start := opened.pop(_PAIRS.get(mark, mark), None)) is not None and (
            display_width(text[start:at]) <= _LONGEST_QUOTATION
        ):
            inside[start + 1 : at + 1] = b"\1" * (at - start)
    return inside


def _ends_sentence(text: str, stop: re.Match[str], sentence_start: int) -> bool:
    following = text[stop.end() : stop.end() + 40]
    if stop["wide"]:
        return not following.startswith(tuple("，、；,;的"))
    after = _NEXT_WORD.match(following)
    next_word = after[1] if after else ""
    if next_word[:1].islower() and next_word.islower() and not _is_item(following):
        return False
    if not stop[0].startswith(".") or stop[0].startswith(".."):
        return next_word[:1].isalnum()
    if following.startswith(" ."):
        return False
    before = text[max(sentence_start, stop.start() - 20) : stop.start()]
    if _ENUMERATOR.fullmatch(before.strip()):
        return False
    word = last[0] if (last := _LAST_WORD.search(before)) else ""
    if word == "no":
        return True
    if stop[0] != "." or has_han(word[-1:]):
        return not (stop[0] == ".)" and word.lower() in _MAY_END_A_SENTENCE and has_han(next_word))
    if word in _BEFORE_A_NAME or word.capitalize() in ("Mr", "Mrs", "Dr"):
        return False
    if (
        word.lower() in _BEFORE_A_NUMBER
        and re.search(r"\d|^[A-Z]+$", next_word)
        and next_word != "I"
    ):
        return False
    if word.lower() in _MAY_END_A_SENTENCE or _DOTTED.fullmatch(word):
        is_initial = len(next_word) == 1 and after is not None and bool(after[2])
        return next_word in _OPENERS and not is_initial
    return True


def _is_item(following: str) -> bool:
    return re.match(r" \((?:[a-z]|[ivx]+)\) ", following) is not None
