"""How the machinery behind this study did on real outcomes, and what was never checked."""

from folkmoot.backtest.track_record import Check, Line, Part
from folkmoot.report.blocks import Block, Bullets, Fold, Heading, Paragraph, Row, Table
from folkmoot.report.draft import Draft
from folkmoot.report.record import Claim, Phrase, styled
from folkmoot.report.sections.limits import Judge
from folkmoot.report.track_notes import SCOPE, capitalised, note_id, score, worded
from folkmoot.worlds.platforms.scenario import Scenario


def track_record(draft: Draft, judge: Judge) -> list[Block]:
    if (record := draft.facts.track_record) is None:
        return []
    heading = Heading(draft.text("track.heading"))
    if judge.mock:
        return [heading, Paragraph([draft.state("track.mock", SCOPE)])]
    own = _fitted_by_the_user(draft.scenario)
    covered = {part for parts in own.values() for part in parts}
    checks = [c for c in record.checks if c.part not in covered and c.model in (None, judge.kind)]
    head = [draft.text(f"track.head-{each}") for each in ("check", "ours", "theirs", "result")]
    table = Table(head, [_row(draft, each) for each in checks], wordy=True)
    return [
        heading,
        Paragraph([draft.state("track.opening" if checks else "track.nothing", SCOPE)]),
        *([Bullets(_in_short(draft, checks))] if checks else []),
        Paragraph([draft.state(f"track.own-{each}") for each in own]),
        Paragraph(_never(draft, judge)),
        *([Fold(draft.text("track.figures"), [table])] if checks else []),
    ]


def _fitted_by_the_user(scenario: Scenario) -> dict[str, tuple[Part, ...]]:
    """What the scenario brings of its own, with the parts whose record then does not apply."""
    brought: dict[str, tuple[object, tuple[Part, ...]]] = {
        "priors": (scenario.priors, ("spread", "cascades")),
        "follows": (scenario.network, ("network", "cascades")),
        "past-tests": (scenario.past_tests, ("messages",)),
    }
    return {name: parts for name, (given, parts) in brought.items() if given is not None}


def _in_short(draft: Draft, checks: list[Check]) -> list[Paragraph]:
    def outcome(check: Check) -> str:
        alike = [_side(line) == "alike" for line in check.lines]
        return check.lines[0].verdict or (
            "alike" if all(alike) else "partly" if any(alike) else "unlike"
        )

    points = []
    for each in ("better", "worse", "unclear", "alike", "partly", "unlike"):
        if these := [check for check in checks if outcome(check) == each]:
            tasks = dict.fromkeys(worded(draft, check.task) for check in these)
            listed = draft.phrases.join([*tasks], "semicolon")
            claim = draft.state(f"track-short.{each}", *map(note_id, these), all=listed)
            points.append(Paragraph([claim]))
    return points


def _row(draft: Draft, check: Check) -> Row:
    line = check.lines[0]
    task, data, measure, against = (
        worded(draft, each) for each in (check.task, check.data, line.measure, line.against)
    )
    measure = draft.say(f"track.{line.better}", measure=measure)
    ours, theirs = (score(draft, check, 0, side) for side in ("ours", "theirs"))
    result = draft.say(f"track.verdict-{line.verdict}") if line.verdict else _gap(draft, check)
    about = draft.say("track.about", data=data, measure=measure)
    task = capitalised(task)
    cells = [
        (*task, *styled(about, "aside")),
        ours,
        (*theirs, *styled(draft.say("track.beside", against=against), "aside")),
        result,
    ]
    slots = {"ours": ours, "against": against, "theirs": theirs, "result": result}
    return Row(
        cells,
        draft.state("track.row", note_id(check), task=task, data=data, measure=measure, **slots),
    )


def _gap(draft: Draft, check: Check) -> Phrase:
    """Where the aim is to resemble the real thing. The note has the other measures."""
    sides = [_side(line) for line in check.lines]
    tally = draft.say("track.tally", n=str(sides.count("alike")), of=str(len(sides)))
    return (*draft.say(f"track.{sides[0]}"), *(styled(tally, "aside") if sides[1:] else ()))


def _side(line: Line) -> str:
    (low, high), (least, most) = (
        (each.mean, each.mean) if each.low is None or each.high is None else (each.low, each.high)
        for each in (line.ours, line.theirs)
    )
    return "above" if low > most else "below" if high < least else "alike"


def _never(draft: Draft, judge: Judge) -> list[Claim]:
    scenario = draft.scenario
    unchecked = {
        "opinion": True,
        "drafts": bool(scenario.arms),
        "principals": bool(scenario.principals),
        "interviews": True,
        "observed": scenario.observed is not None,
        "chinese": True,
        "chat": judge.kind in ("chat", "several") or scenario.voice == "live",
        "by-hand": judge.kind == "none",
    }
    listed = [draft.say(f"track.never-{name}") for name, holds in unchecked.items() if holds]
    return [draft.state("track.never", SCOPE, all=draft.phrases.join(listed, "semicolon"))]
