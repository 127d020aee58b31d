"""The clauses that lay a rule or a cost on someone, found by their words alone."""

from folkmoot.casting import catalogue
from folkmoot.casting.catalogue import GroupEntry
from folkmoot.casting.segments import OWED
from folkmoot.casting.statements.cues import Imposition, impositions_of
from folkmoot.casting.statements.parts import clauses_in, has_articles
from folkmoot.core.statement import Document
from folkmoot.worlds.platforms.scenario import Scenario

# Assumed. A news story also tells of bans and fines, but among much else.
_LEAST_SHARE = 0.4


def makes_rules(scenario: Scenario) -> bool:
    """From an organisation in trouble, "you must not use it" is a warning, and no ban."""
    return not any(concern.id in OWED for concern in scenario.concerns)


def impositions_in(text: str) -> list[Imposition]:
    clauses = (clause for _, own in clauses_in(text) for clause in own)
    return [each for clause in clauses for each in impositions_of(clause)]


def groups_named(subject: str) -> list[list[GroupEntry]]:
    """For each name in it, the groups that it may mean, the likeliest first."""
    named: dict[tuple[int, int], list[GroupEntry]] = {}
    for group in sorted(catalogue.groups().values(), key=lambda group: not group.everyday):
        if not any(concern.id in OWED for concern in group.concerns):
            for match in group.words.find(subject):
                named.setdefault(match.span(), []).append(group)
    # "Delivery riders" are not also the riders of a bus.
    return [
        groups
        for (start, end), groups in named.items()
        if not any(s <= start and end <= e and e - s > end - start for s, e in named)
    ]


def is_policy_draft(document: Document) -> bool:
    """Whether it lays down rules itself, and does not merely report them."""
    texts = [passage.text for passage in document.passages]
    rules = sum(bool(impositions_in(text)) for text in texts)
    if has_articles(texts):
        return rules >= 1
    return rules >= max(2, _LEAST_SHARE * len(texts))
