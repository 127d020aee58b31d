"""Cut a statement into sentences, and those into the clauses that are read one at a time."""

import re

from folkmoot.core.language import has_han
from folkmoot.evidence.reading.characters import display_width
from folkmoot.evidence.reading.sentences import is_finished, split_sentences

_TURN = re.compile(
    r"(?<=[;；])|(?<=[,，])(?= ?(?:but|yet|however,|although|但|然而|不过|不過|可是))"
)
_PAUSE = re.compile(r"(?<=[,:])(?= (?:and|so|while|we) )|(?<=[a-z])(?= and we )|(?<=，)")
_JOINER = re.compile(r"^(?:and|but|so|yet|while) ")
_CONDITION = re.compile(r"\s*(?:if|should|如|若|倘|对于?|對於?|为|為|由[于於]|因)", re.I)
# Widths, in which a Chinese character counts as two.
_SHORTEST_CLAUSE = 14
_LONGEST_CLAUSE, _LONGEST_CHINESE_CLAUSE = 64, 40
_FULL_LINE = 50
_MOST_CLAUSES = 3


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


def _best_cut(clause: str) -> int | None:
    longest = _LONGEST_CHINESE_CLAUSE if has_han(clause) else _LONGEST_CLAUSE
    may_pause = display_width(clause) > longest and not _CONDITION.match(clause)
    for pattern in (_TURN, _PAUSE) if may_pause else (_TURN,):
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
        if before and goes_on and not is_finished(before):
            blocks[-1] += line
        else:
            blocks.append(line)
    return [block.strip() for block in blocks if block.strip()]
