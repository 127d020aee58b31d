"""The objections that a statement draws, each tied to the words that draw it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import tanh

from folkmoot.casting.catalogue import Words
from folkmoot.casting.statements.acts import CLEAR_ACT, TERMS, acts
from folkmoot.casting.statements.appeal import appeal_of, effect_on, rounded, strengths_of
from folkmoot.casting.statements.cues import impositions_of
from folkmoot.casting.statements.parts import Clause, number_of, phrase_at, shortened
from folkmoot.casting.statements.reading import ReadSentence
from folkmoot.casting.statements.shortfalls import GIFTS, share_left
from folkmoot.core.roles.appraiser import Act, Reading
from folkmoot.worlds.platforms.scenario import Objection

_DEADLINE = Words(
    r"within \w+ (?:\w+ )?(?:minutes|hours|days|weeks|months|years?)|"
    r"(?:by|before|until) (?:\d|the end of)|"
    r"no later than|ha(?:s|ve) \w+ (?:days|weeks|months|years?) |"
    r"[\d一二两三四五六七八九十半]个?(?:小时|工作日|[日天周月年])[以之]?内|[日月年底][以之]?前|限期"
)
_LONGEST_LABEL = 28
# All assumed.
_MOST_OBJECTIONS = 8
_WORDS_ONLY = 0.15
"""The harm of offering nothing. A remedy that falls short does its part of this."""
_FAIR_SHARE = 0.7
"""A remedy that keeps this much of its worth is not objected to."""


@dataclass(frozen=True)
class _Grievance:
    kind: str
    clause: Clause
    harm: Mapping[str, float]
    """By concern, above 0."""
    demand: str = ""
    """The words that a stock objection quotes."""
    span: str = ""
    wording: str = ""


def objections_to(
    read: Sequence[ReadSentence], kinds: Mapping[str, frozenset[str]], say: Mapping[str, str]
) -> tuple[Objection, ...]:
    """The worst clause for each kind of offence, the gravest first.

    Two denials are one offence, but each of a policy's terms is objected to in its own right.
    """
    clauses = [clause for sentence in read for clause in sentence.clauses]
    found = [grievance for each in clauses if (grievance := _offence(*each, kinds))]
    found += _omissions(clauses, kinds)
    worst: dict[tuple[str, str], _Grievance] = {}
    for grievance in sorted(found, key=lambda each: -sum(each.harm.values())):
        is_term = grievance.kind in (*TERMS, "deadline")
        worst.setdefault((grievance.kind, grievance.clause.sentence if is_term else ""), grievance)
    kept = _varied(list(worst.values()))[:_MOST_OBJECTIONS]
    counts = Counter(grievance.kind for grievance in kept)
    return tuple(_objection(each, say, has_namesake=counts[each.kind] > 1) for each in kept)


def _varied(grievances: Sequence[_Grievance]) -> list[_Grievance]:
    """The later items of a list go last, or one long list would take every place."""
    stems = [grievance.clause.stem for grievance in grievances]
    is_later = [bool(stem) and stem in stems[:place] for place, stem in enumerate(stems)]
    return [grievances[place] for place in sorted(range(len(stems)), key=is_later.__getitem__)]


def _offence(
    clause: Clause, reading: Reading, kinds: Mapping[str, frozenset[str]]
) -> _Grievance | None:
    offences = {
        act: strength * -acts()[act].effect
        for act, strength in reading.acts.items()
        if strength >= CLEAR_ACT and acts()[act].effect < 0
    }
    harm = {concern: -value for concern, value in appeal_of([reading], kinds).items() if value < 0}
    if not harm or not (offences or reading.objection):
        return None
    kind: str = max(offences, key=offences.__getitem__) if offences else "other"
    demands = (each.demand for each in impositions_of(clause) if each.act == kind)
    demand = next(demands, "") or phrase_at(clause.text, (0, len(clause.text)))
    if kind == "duty" and _DEADLINE.find(demand):
        kind = "deadline"
    return _Grievance(kind, clause, harm, demand, reading.span, reading.objection)


def _omissions(
    clauses: Sequence[tuple[Clause, Reading]], kinds: Mapping[str, frozenset[str]]
) -> Iterator[_Grievance]:
    """An apology with no deed, or a best offer that falls short."""

    def harm(missing: float) -> dict[str, float]:
        scale = missing * _WORDS_ONLY / acts()["remedy"].effect
        return {concern: scale * effect_on("remedy", kind) for concern, kind in kinds.items()}

    offers = [(c, own) for c, own in clauses if own.shortfalls or _does(own, "remedy")]
    if offers:
        clause, best = max(offers, key=lambda offer: share_left(offer[1].shortfalls))
        if (share := share_left(best.shortfalls)) < _FAIR_SHARE:
            gravest = min(best.shortfalls, key=lambda kind: share_left([kind]))
            yield _Grievance("shortfall", clause, harm(1 - share), best.shortfalls[gravest])
        return
    strengths = strengths_of([reading for _, reading in clauses])
    sorry = [clause for clause, reading in clauses if _does(reading, "apology")]
    if sorry and all(strengths.get(deed, 0) < CLEAR_ACT for deed in (*GIFTS, "correction")):
        yield _Grievance("words_only", sorry[0], harm(1))


def _does(reading: Reading, act: Act) -> bool:
    return reading.acts.get(act, 0) >= CLEAR_ACT


def _objection(grievance: _Grievance, say: Mapping[str, str], *, has_namesake: bool) -> Objection:
    """The graver the offence, the more readers think of objecting, and the better it lands."""
    name = say[f"objection.{grievance.kind}"]
    if has_namesake:
        clause = grievance.clause
        number = number_of(clause.stem) + number_of(clause.sentence)
        # "(2)" alone recurs in every article.
        is_plain = number[:1].isalnum() and not (clause.stem and number == number_of(clause.stem))
        label = number if is_plain else shortened(grievance.demand, _LONGEST_LABEL)
        name = say["objection.which"].format(name=name, clause=label)
    return Objection(
        sentence=grievance.span or grievance.clause.text,
        name=name,
        text=grievance.wording or say[f"retort.{grievance.kind}"].format(demand=grievance.demand),
        appeal={c: rounded(tanh(1.5 * harm)) for c, harm in grievance.harm.items() if harm},
        familiar=rounded(tanh(1.5 * max(grievance.harm.values()))),
    )
