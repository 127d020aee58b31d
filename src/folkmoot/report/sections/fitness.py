"""The verdict of the fitness check on the model behind the study."""

from folkmoot.core.fitness import Check, Fitness
from folkmoot.report.blocks import Block, Bullets, Heading, Paragraph, Row, Table
from folkmoot.report.draft import Draft
from folkmoot.report.record import Phrase


def fitness_warning(draft: Draft, fitness: Fitness | None) -> str:
    """For the top of the report; empty unless the model is unfit."""
    if fitness is None or not fitness.faults:
        return ""
    names = [draft.say(f"fitness-name.{check.name}") for check in fitness.faults]
    return draft.text("fitness.warning", model=fitness.model, checks=draft.phrases.listed(names))


def fitness_blocks(draft: Draft, fitness: Fitness | None) -> list[Block]:
    if fitness is None or fitness.verdict == "mock":
        return []
    languages = draft.phrases.listed([draft.say(f"fitness.{each}") for each in fitness.languages])
    claims = [draft.state(f"fitness.{fitness.verdict}", model=fitness.model, languages=languages)]
    checks = [check for check in fitness.checks if check.status != "not_applicable"]
    details: list[Block] = []
    if len(checks) == 1:
        claims.append(draft.claim(_say(draft, "only-accuracy", checks[0])))
    else:
        columns = ("check", "counted", "found", "needed", "result")
        head = [draft.text(f"fitness.{column}") for column in columns]
        details.append(Table(head, [_row(draft, head, check) for check in checks]))
    if len(fitness.languages) > 1:
        claims.append(draft.state("fitness.worse-language"))
    if mends := [draft.state(f"fitness-mend.{check.name}") for check in fitness.faults]:
        details.append(Bullets([Paragraph([mend]) for mend in mends]))
    return [
        Heading(draft.text("fitness.heading"), 3),
        Paragraph([*claims, draft.state("fitness.scope")]),
        *details,
    ]


def _say(draft: Draft, key: str, check: Check) -> Phrase:
    return draft.say(
        f"fitness.{key}",
        count=str(check.count),
        of=str(check.of),
        threshold=f"{100 * check.threshold:.0f}",
    )


def _row(draft: Draft, head: list[str], check: Check) -> Row:
    cells = [
        draft.say(f"fitness-name.{check.name}"),
        draft.say(f"fitness-counts.{check.name}"),
        _say(draft, "share", check) if check.of else (),
        _say(draft, check.bound, check),
        draft.say(f"fitness.{check.status}"),
    ]
    return draft.row(head, cells)
