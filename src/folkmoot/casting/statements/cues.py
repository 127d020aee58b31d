"""What a clause's words show that it does, whatever a model makes of it."""

import re
from dataclasses import dataclass, replace

from folkmoot.casting.catalogue import Words
from folkmoot.casting.statements.acts import IMPOSITIONS, acts, is_negated
from folkmoot.casting.statements.parts import Clause, phrase_at, shortened
from folkmoot.casting.statements.subjects import (
    demands_nothing,
    is_official_task,
    is_speaker,
    subject_of,
)
from folkmoot.core.language import has_han, to_simplified
from folkmoot.core.roles.appraiser import FITTED_ACTS, RULES, Act

_COMMANDS: tuple[Act, ...] = ("restriction", "duty")
"""These fall on their subject. A fine or a charge falls on the public, whoever levies it."""
_BESIDE_A_RULE: tuple[Act, ...] = ("correction", "reason", "decree")
_CANNOT_SAY_ENOUGH = re.compile(r"\benough\b|how (?:\w+ )?sorry|more sorry|(?:表达|言表|弥补)")
_AT_A_SUPPLIER = Words(
    r"(?:sue|against) (?:\w+ ){0,3}(?:supplier|contractor|vendor)|"
    r"(?:起诉|追究).{0,4}(?:供应商|承包商|外包)"
)
_MAIN_VERB = re.compile(r"(?:shall|must|may|will|can|is|are)\b|应|必?须|不[得准许允]|[禁严]", re.I)
_WAIVED = re.compile(
    r"(?:^|[,;] )(?:no|nobody|none|neither)\b[^,;]*$|(?:\bnot|n['’]t|\bnever|no longer) $|"
    r"(?:[不无毋]|不再|不会|并非|取消|解除|停止|暂[停缓])$",
    re.IGNORECASE,
)
_THE_FOLLOWING = re.compile(
    r"(?:遵守|履行|符合|具备|具備|有|从事|從事)?[下以][列下].*| (?:do )?(?:any of )?the following.*"
)
_LONGEST_STEM = 36
_FORMALITY = Words(
    r"本(?:办法|条例|规定|细则|法|通知|规则)(?:所称|适用|自|由[^，。]*解释)|"
    r"(?:ha(?:s|ve) the right|(?:is|are|be) entitled) to|(?<=[人者民户工生])有权"
)


@dataclass(frozen=True)
class Imposition:
    act: Act
    subject: str
    """The words that say on whom it falls. There may be none."""
    demand: str
    """The words that say what it asks, short enough to quote."""


def cues_in(clause: Clause, *, makes_rules: bool = True) -> dict[Act, int]:
    """Above 0 for each act that the words show, and below 0 for each that they cancel."""
    simplified = to_simplified(clause.text)
    cues: dict[Act, int] = {}
    for act, entry in acts().items():
        for match in entry.words.find(clause.text) if act not in RULES else ():
            if not _is_cancelled(act, match):
                cues[act] = 1
            elif not _CANNOT_SAY_ENOUGH.search(simplified):
                cues.setdefault(act, -1)
                if entry.negated:
                    cues[entry.negated] = 1
    # These are worded with their rivals' own words: "sorry if", "refunds will not be given".
    if cues.get("non_apology") == 1:
        cues["apology"] = -1
    if cues.get("refusal") == 1 and "remedy" in cues:
        cues["remedy"] = -1
    if _AT_A_SUPPLIER.find(clause.text):
        cues["threat"] = -2
    # The head takes any sum of money for a charge, whichever way it flows.
    if cues.get("benefit") == 1:
        cues["burden"] = -1
    if makes_rules:
        cues = _with_rules(cues, clause)
    if cues.get("burden") == 1:
        cues["burden"] = 2
        cues.setdefault("benefit", -1)
        cues.setdefault("remedy", -1)
    return cues


def impositions_of(clause: Clause) -> list[Imposition]:
    """What it lays on the public or on businesses, at most one of each kind.

    The "must" or 禁止 that opens a list belongs to each of its items.
    """
    worded = _worded(clause)
    if clause.opens_list:
        return [each for each in worded if each.act not in _COMMANDS]
    if clause.stem and _lists_offences(clause.stem):
        return []
    if worded or not clause.stem:
        return worded
    commands = [each for each in _worded(Clause(clause.stem)) if each.act in _COMMANDS]
    item = phrase_at(clause.text, (0, 0))
    return [replace(each, demand=_completed(each.demand, item)) for each in commands]


def _completed(stem: str, item: str) -> str:
    opening = shortened(_THE_FOLLOWING.sub("", stem), _LONGEST_STEM).rstrip(":：—–… ")
    return f"{opening}……{item}" if has_han(item) else f"{opening} … {item}"


def _worded(clause: Clause) -> list[Imposition]:
    found: dict[Act, Imposition] = {}
    for act in IMPOSITIONS:
        for cue in acts()[act].words.find(clause.text):
            subject, rest = _around(cue, clause)
            if not (_is_cancelled(act, cue) or (act in _COMMANDS and _spares(act, subject, rest))):
                # "Borne by tenants" and "unlawful for any person" name them after the verb.
                named = f"{subject} {cue[0]}" if act == "burden" else subject
                demand = phrase_at(clause.text, cue.span())
                found.setdefault(act, Imposition(act, _for_whom(rest) or named, demand))
    if "burden" in found and ("penalty" in found or acts()["benefit"].words.find(clause.text)):
        del found["burden"]
    # "Shall" also words a fine or a charge, which is then the thing objected to.
    return [each for each in found.values() if each.act != "duty" or len(found) == 1]


def _with_rules(cues: dict[Act, int], clause: Clause) -> dict[Act, int]:
    """The head knows no rules, and takes one for the nearest thing that it does know."""
    if cues.get("benefit") == 1:
        cues.setdefault("remedy", -1)  # A subsidy makes up for no wrong.
    rules = {each.act: 2 for each in impositions_of(clause) if each.act in RULES}
    if clause.stem and (rules or _lists_offences(clause.stem)):
        # To forbid libel is not to threaten a critic.
        return dict.fromkeys(FITTED_ACTS, -2) | rules
    if rules:
        unsaid = {act: -2 for act in FITTED_ACTS if act not in _BESIDE_A_RULE}
        return unsaid | cues | rules | ({"burden": -2} if "penalty" in rules else {})
    official = {
        act
        for act in _COMMANDS
        for words in (clause, Clause(clause.stem))
        for cue in acts()[act].words.find(words.text)
        if is_official_task(*_around(cue, words))
    }
    is_formal = clause.in_articles or clause.opens_list or _FORMALITY.find(clause.text)
    if not (official or is_formal or cues.get("burden") == 1):
        return cues
    # The head hears evasion or a threat in any legal prose.
    harmless = {act: -2 for act in FITTED_ACTS if acts()[act].effect < 0}
    # But a council that "must close the library" still takes something away.
    if official == {"duty"} or (clause.in_articles and not official):
        del harmless["burden"]
    return harmless | cues


def _lists_offences(stem: str) -> bool:
    return any(each.act == "penalty" for each in _worded(Clause(stem)))


def _around(cue: re.Match[str], clause: Clause) -> tuple[str, str]:
    """Its subject, and the words after it."""
    before = to_simplified(clause.lead) + cue.string[: cue.start()]
    subject = subject_of(before, cue[0]) or subject_of(to_simplified(clause.stem), "")
    return subject, cue.string[cue.end() :]


def _for_whom(rest: str) -> str:
    named = re.match(r" for ((?:[\w-]+ ){1,4}?)to\b", rest)
    return named[1].strip() if named else ""


def _spares(act: Act, subject: str, rest: str) -> bool:
    """Whether a command asks nothing of the public."""
    if is_speaker(subject) and act == "duty":
        return True
    return is_official_task(subject, rest) or (act == "duty" and demands_nothing(subject, rest))


def _is_cancelled(act: Act, cue: re.Match[str]) -> bool:
    """In "whoever does not comply shall be fined", the negation belongs to the offender."""
    before = cue.string[: cue.start()]
    if act not in IMPOSITIONS:
        return is_negated(before)
    if _WAIVED.search(before):
        return True
    return not _MAIN_VERB.match(cue[0]) and is_negated(before.rpartition("的")[2])
