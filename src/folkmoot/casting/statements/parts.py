"""Cut a statement into sentences, and those into the clauses that are read one at a time."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from folkmoot.core.language import has_han, to_simplified
from folkmoot.evidence.reading.characters import display_width
from folkmoot.evidence.reading.sentences import is_finished, split_sentences

_TURN = re.compile(
    r"(?<=[;；])|(?<=[,，])(?= ?(?:but|yet|however,|although|但|然而|不过|不過|可是))"
)
_CLAUSE_END = re.compile(r"(?<=[,:])(?= (?:and|so|while|we) )|(?<=[a-z])(?= and we )|(?<=，)")
_JOINER = re.compile(r"^(?:and|but|so|yet|while) ")
_CONDITION = re.compile(r"\s*(?:if|should|如|若|倘|对于?|對於?|为|為|由[于於]|因)", re.I)
PAUSE = re.compile(r",(?!\d)|[，;；:：]")
_NUMBER = re.compile(
    r"[#*>\s-]*(第[\d一二三四五六七八九十百零]+[条條]|[（(]?[一二三四五六七八九十]+[、）)]|"
    r"(?:article|section|clause|rule|§) ?\d[\d.()]*(?![\d.()]| (?-i:[a-z]))|"
    r"\d*\((?:\d+|[a-z])\)|(?:\d{1,3}[.)、])+(?:\d(?= ))?(?!\d))[*.:：\s]*",
    re.IGNORECASE,
)
_STEM = re.compile(r"[:：—–]\**$")
_ITEM = re.compile(
    r"(?P<bullet>[-*•] )|(?P<figure>\d{1,2}[.、] ?\D)|(?P<bracketed>[（(]?\d{1,2}[)）])|"
    r"(?P<letter>[（(]?(?:[一二三四五六七八九十]+|[a-z]|[ivx]+)[)）])"
)
_DRAFT = r"征求意见稿|草案|送审稿|\bdraft\b"
_TITLE = re.compile(
    rf"{_DRAFT}|第.{{1,4}}[章节] |"
    r"(?:办法|条例|规定|细则|规则|通[知告]|公告|方案|意见)(?:[（(].*)?[》*]*$|"
    r"\b(?:act|bill|by-?laws?|order|ordinance|regulations|policy|consultation)\b|"
    r"^\W*(?:part|chapter) \w",
    re.IGNORECASE,
)
_STATES = re.compile(
    r"\b(?:shall|must|may|will|is|are|we|you)\b|[，；]|应当|不得|必须|我们|将", re.I
)
# Widths, in which a Chinese character counts as two.
_SHORTEST_CLAUSE = 14
_LONGEST_CLAUSE, _LONGEST_CHINESE_CLAUSE = 64, 40
_FULL_LINE = 50
_LONGEST_PHRASE = 80
_MOST_CLAUSES = 3
_LEAST_ARTICLES = 3


@dataclass(frozen=True)
class Clause:
    text: str
    lead: str = ""
    """What comes before it in its sentence."""
    sentence: str = ""
    stem: str = ""
    """For an item of a list, the sentence that opens the list."""
    opens_list: bool = False
    in_articles: bool = False
    """Its text is set out in numbered articles."""


def clauses_in(text: str, *, whole: bool = False) -> list[tuple[str, list[Clause]]]:
    """Each sentence with its clauses, or with itself if they are read `whole`. A title has none."""
    sentences, cut, stem, marker = sentences_of(text), [], "", None
    in_articles = has_articles(sentences)
    for sentence, following in pairwise([*sentences, ""]):
        # After "(a)" and "(b)", a "2." begins the next article.
        stem = stem if _marker_of(sentence) == marker else ""
        opens_list = bool(_STEM.search(sentence) and _marker_of(following))
        parts = [sentence] if whole else clauses_of(sentence)
        if not (stem or opens_list) and _is_title(sentence, alone=len(sentences) == 1):
            parts = []
        leads = (sentence.partition(part)[0] for part in parts)
        clauses = [
            Clause(*each, sentence, stem, opens_list, in_articles)
            for each in zip(parts, leads, strict=True)
        ]
        cut.append((sentence, clauses))
        if opens_list:
            stem, marker = sentence, _marker_of(following)
    return cut


def _marker_of(sentence: str) -> str | None:
    item = _ITEM.match(sentence)
    return item.lastgroup if item else None


def sentences_of(text: str) -> list[str]:
    """Each word for word. A line break ends one, unless it only wraps the line."""
    sentences = []
    for block in _blocks(text):
        flat = re.sub(r"\s", " ", block)
        sentences += [block[start:end] for start, end in split_sentences(flat)]
    return [sentence for sentence in sentences if any(map(str.isalpha, sentence))]


def clauses_of(sentence: str) -> list[str]:
    """A sentence that apologises and then blames is read in two, or one would hide the other."""
    clauses = [sentence]
    while len(clauses) < _MOST_CLAUSES:
        cuts = [(place, cut) for place, own in enumerate(clauses) if (cut := _best_cut(own))]
        if not cuts:
            break
        place, cut = max(cuts, key=lambda pair: len(clauses[pair[0]]))
        clauses[place : place + 1] = [clauses[place][:cut], clauses[place][cut:]]
    return [_JOINER.sub("", clause.strip()).rstrip(",，;；") or clause for clause in clauses]


def _is_title(sentence: str, *, alone: bool) -> bool:
    """Whether it only names a draft or a chapter. Alone, "a bus lane order" is a plan."""
    plain = to_simplified(sentence)
    if is_finished(plain) or _STATES.search(plain) or number_of(plain):
        return False
    return bool(re.search(_DRAFT, plain, re.I) if alone else _TITLE.search(plain))


def has_articles(texts: Iterable[str]) -> bool:
    return sum(bool(number_of(text)) for text in texts) >= _LEAST_ARTICLES


def number_of(text: str) -> str:
    """The "Article 4" or "第四条" that it opens with, if any."""
    number = _NUMBER.match(text)
    return number[1].rstrip(".、") if number else ""


def unnumbered(text: str) -> str:
    number = _NUMBER.match(text)
    return text[number.end() :] if number else text.lstrip("#*>- ")


def phrase_at(clause: str, span: tuple[int, int]) -> str:
    """The words between the pauses on either side of a cue, short enough to quote."""
    start, end = span
    opens = max((pause.end() for pause in PAUSE.finditer(clause, 0, start)), default=0)
    # "Shall, on request, produce it" says nothing before its second comma.
    ends = [pause.start() for pause in PAUSE.finditer(clause, end)]
    ends = ends[2:] if end and ends[:1] == [end] and not has_han(clause) else ends
    closes = ends[0] if ends else len(clause)
    phrase = _JOINER.sub("", unnumbered(clause[opens:closes].strip()))
    if (
        display_width(phrase) > _LONGEST_PHRASE
        and min(start - opens, closes - end) > _SHORTEST_CLAUSE
    ):
        phrase = clause[start:closes]
    return shortened(" ".join(phrase.split()).rstrip(".。!！"), _LONGEST_PHRASE)


def shortened(text: str, width: int) -> str:
    if display_width(text) <= width:
        return text
    kept = next(text[:n] for n in range(width, 0, -1) if display_width(text[:n]) <= width)
    return f"{kept if has_han(kept) else kept.rsplit(' ', 1)[0]}…"


def _best_cut(clause: str) -> int | None:
    longest = _LONGEST_CHINESE_CLAUSE if has_han(clause) else _LONGEST_CLAUSE
    may_pause = display_width(clause) > longest and not _CONDITION.match(clause)
    for pattern in (_TURN, _CLAUSE_END) if may_pause else (_TURN,):
        cuts = [
            cut
            for cut in (match.start() for match in pattern.finditer(clause))
            if min(display_width(clause[:cut]), display_width(clause[cut:])) >= _SHORTEST_CLAUSE
        ]
        if cuts:
            return min(cuts, key=lambda cut: abs(2 * cut - len(clause)))
    return None


def _blocks(text: str) -> list[str]:
    blocks: list[str] = []
    for line in text.splitlines(keepends=True):
        before = blocks[-1].rstrip() if blocks else ""
        is_full = display_width(before.rpartition("\n")[2]) >= _FULL_LINE
        goes_on = line[:1].islower() or (is_full and line[:1].isalnum())
        goes_on = goes_on and not (_ITEM.match(line) or number_of(line))
        if before and goes_on and not (is_finished(before) or before.startswith("# ")):
            blocks[-1] += line
        else:
            blocks.append(line)
    return [block.strip() for block in blocks if block.strip()]
