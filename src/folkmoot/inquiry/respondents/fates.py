"""Sets what a question would do to a thing against what the proposal does to it.

To keep, continue or restore a thing is the opposite of ending, closing, cutting or banning it.
"""

import re

from folkmoot.casting.direction import has_direction, main_sign
from folkmoot.core.language import has_han
from folkmoot.inquiry.respondents.cues import cue, plain, shared
from folkmoot.inquiry.respondents.sides import own_words, without

_CLAUSE_BREAK = re.compile(r"[,;]| (?:and|or|but|while) |并且?|同时|还是")
_OBJECT_END = re.compile(r" (?:to|for|in|on|at|from|under|as|by|with) |的")
_CEASING = re.compile(r"no longer|not (?:to )?renew|不再")
_PRONOUN = re.compile(r"\b(?:it|this|that)\b(?: be\b|\W*$)|^\w+ it\b")


def side_by_fate(text: str, proposal: str) -> int | None:
    """1 if the text wants for its thing what the proposal does, and -1 if the opposite.

    0 if the signs disagree, and None if the two do not both keep or end a thing.
    """
    deed, wish = _deed(proposal), _acting_clause(text)
    if not (deed and wish) or cue("fates.habit").search(text):
        return None
    words = own_words(wish)
    is_same_thing = bool(shared(words, proposal))
    if pointed := cue("words.pointing").findall(wish):
        # In "ending the meals scheme", the scheme is the thing ended and not the plan to end it.
        if not set(pointed) <= set(cue("words.pointing").findall(_object(deed))):
            return None
        if has_han(wish) and not is_same_thing:
            return 0
        is_same_thing = True
    endings = _endings(wish, most=2)
    if endings == 1 and cue("fates.reversal").search(wish):
        return None if cue("fates.reversal").search(deed) else -1
    if not (words or pointed) and (not endings or _PRONOUN.search(wish)):
        return None
    does = (-1) ** (_endings(deed, most=1) + bool(_CEASING.search(deed)))
    wants = (-1) ** endings
    if words and not is_same_thing:
        # A thing in other words is taken for the proposal's own, if nothing speaks against that.
        asked = without(wish, "sides.negation")
        if cue("fates.process").search(wish) or _differs(deed, does) or _differs(asked, wants):
            return 0
    return int(does * wants)


def _deed(proposal: str) -> str:
    """The clause of the proposal that ends or keeps a thing. Only its opening one can keep."""
    said = without(plain(proposal), "fates.aside")
    for place, clause in enumerate(_CLAUSE_BREAK.split(said)):
        keeps = place == 0 and cue("fates.sustain").search(clause)
        if keeps or _endings(clause, most=1) or _CEASING.search(clause):
            return clause
    return ""


def _acting_clause(text: str) -> str:
    clauses = _CLAUSE_BREAK.split(without(text, "fates.aside"))
    return next((c for c in clauses if _endings(c, most=1) or cue("fates.sustain").search(c)), "")


def _endings(clause: str, most: int) -> int:
    """Each turns the sign once: to lift a ban, or to reverse a cancellation, is to keep."""
    undoings = len(cue("sides.undo").findall(clause))
    return min(undoings, most) + bool(cue("sides.curb").search(clause))


def _object(deed: str) -> str:
    verbs = (cue(name).search(deed) for name in ("sides.undo", "sides.curb", "fates.sustain"))
    start = min((verb.end() for verb in verbs if verb), default=len(deed))
    return _OBJECT_END.split(deed[start:])[0]


def _differs(clause: str, sign: int) -> bool:
    """Whether casting, which has its own words for what is curbed, reads it the other way."""
    return has_direction(clause) and main_sign(clause) != sign
