"""Whether a model's sentence keeps to the words that it cites. Wording alone decides."""

import re
from collections.abc import Iterator, Sequence

from folkmoot.core.language import detect_language
from folkmoot.core.numerals import numerals
from folkmoot.core.text import fold
from folkmoot.inquiry.overlap import asked_terms, terms
from folkmoot.report.writer.senses import senses_in

LEAST_HELD = 0.5
"""The `share_held` that a sentence needs if it cites the documents alone. Assumed."""

_CLAUSE = re.compile(
    r"[;。!?]|[,:](?!\d)|\.(?!\w)| (?:and|but|yet|while|because) |而|但|并(?![不未没非无])"
)
_STATEMENT = re.compile(r"[;；。]|\. (?=[A-Z][a-z]+ [a-z])| (?:but|yet|while|whereas) |而|但")
_NEGATION = re.compile(
    r"(?<![a-z])(?:not(?! only)|no(?! doubt)|never|none|nobody|nothing|neither|nor|cannot|without"
    r"|\w+n['’]t|unable|lack\w*|(?:fail|refus)\w+(?= to)|den(?:y|ies|ied)|rul\w+ out)(?![a-z])"
    r"|不(?![仅但过断少久同到足变])|没|未(?!来)|无(?![论疑])|并非|否认|拒绝|缺乏"
)
_SPEECH = re.compile(
    r"(?<![a-z])(?:sa(?:id|ys?)|t(?:old|ells)|according to|wr(?:ote|ites)|insist(?:s|ed)"
    r"|(?:stat|argu|promis|announc|declar|describ|accus)e[sd]|(?:warn|claim|add|call|complain)(?:s|ed)"
    r"|admit(?:s|ted))(?![a-z])|表示|(?<![小学游])说(?![明服法])|(?<![名简职])称|认为|指出|警告|宣布|承诺|强调|承认|坦言"
)
_FRAME = re.compile(
    r"(?<![a-z])(?:mrs?|ms|dr|documents?|sources?|study|that|however|meanwhile)(?![a-z])"
    r"|研究|文件|根据|先生|女士"
)
# How far a negation reaches, in telling words or in Chinese characters. Assumed.
_NEGATED_WORDS, _NEGATED_CHARACTERS = 2, 5
# A figure may not gain one of these, even where the cited text has none to set against it.
_NEVER_ADDED = ("direction", "balance", "bound", "currency", "measure", "period", "when", "month")


def reversal(text: str, cited: Sequence[str], exempt: Sequence[str] = ()) -> str:
    """The word by which a clause departs from the cited clause that is most like it, if any.

    A clause that is as like one of the `exempt` texts is left alone.
    """
    theirs = [(clause, whole) for whole in cited for clause in _clauses(whole)]
    for ours in _clauses(text):
        likeness = [_likeness(ours, clause) for clause, _ in theirs]
        best = max(likeness, default=0)
        if best > max((_likeness(ours, each) for each in exempt), default=0):
            nearest = (pair for pair, each in zip(theirs, likeness, strict=True) if each == best)
            faults = [_swapped(ours, *pair) or _negated(ours, pair[0]) for pair in nearest]
            if all(faults):
                return faults[0]
    return ""


def speeches(text: str) -> Iterator[slice]:
    """Each stretch that reports what someone said. `text` has its quotations blanked."""
    # What leads up to a colon is an introduction, unless it is the one who speaks.
    opening = re.match(r"[^:：]*[:：](?!\d)", text)
    start = opening.end() if opening and not _SPEECH.search(fold(opening[0])) else 0
    for stop in (*_STATEMENT.finditer(text, start), None):
        stretch = slice(start, stop.start() if stop else len(text))
        if _SPEECH.search(fold(text[stretch])):
            yield stretch
        start = stop.end() if stop else start


def unsaid(speech: str, cited: Sequence[str]) -> list[str]:
    """The stems in reported speech that the cited texts lack. A translation cannot be told."""
    given = " ".join(cited)
    if detect_language(given) != detect_language(speech):
        return []
    own = _FRAME.sub(" ", _SPEECH.sub(" ", fold(speech)))
    # Another word for the same sense is no new claim.
    shared = senses_in(given)
    same = " ".join(word for sense, word in senses_in(own).items() if sense in shared)
    return sorted(asked_terms(own) - terms(given) - terms(same))


def share_held(text: str, cited: Sequence[str]) -> float:
    """Of its telling words. Words cannot tell a good translation from a bad one, so that has 1."""
    given, ours = " ".join(cited), asked_terms(_FRAME.sub(" ", _SPEECH.sub(" ", fold(text))))
    if not ours or detect_language(given) != detect_language(text):
        return 1.0
    return len(ours & terms(given)) / len(ours)


def _clauses(text: str) -> list[str]:
    return [each for each in _CLAUSE.split(fold(text)) if terms(each)]


def _likeness(ours: str, theirs: str) -> int:
    """A shared figure outweighs a few words, and also holds across languages."""
    figures = [{each.spelling for each in numerals(clause)} for clause in (ours, theirs)]
    return len(terms(ours) & terms(theirs)) + 3 * len(figures[0] & figures[1])


def _swapped(ours: str, clause: str, whole: str) -> str:
    near, far = senses_in(clause), senses_in(whole)
    for sense, word in senses_in(ours).items():
        rivals = [each for each in near if each.contrast == sense.contrast] or [
            each for each in far if each.contrast == sense.contrast
        ]
        if rivals and sense not in rivals:
            return word
        if not rivals and sense.contrast in _NEVER_ADDED and numerals(ours):
            return word
    return ""


def _negated(ours: str, theirs: str) -> str:
    added, dropped = _NEGATION.search(ours), list(_NEGATION.finditer(theirs))
    if added:
        return "" if dropped else added[0]
    for match in dropped:
        rest = theirs[match.end() :]
        reach = _first_words(rest) if match[0][0].isascii() else rest[:_NEGATED_CHARACTERS]
        if terms(reach) & terms(ours):
            return match[0]
    return ""


def _first_words(text: str) -> str:
    return " ".join([word for word in text.split() if terms(word)][:_NEGATED_WORDS])
