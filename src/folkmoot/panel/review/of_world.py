"""What each expert sees in the study of a world, and the arm that would follow it up."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from math import prod
from pathlib import Path

from folkmoot.core.language import Language
from folkmoot.core.progress import Progress
from folkmoot.panel.library.entries import Entry, Value, load_library
from folkmoot.panel.model import EXPERTS
from folkmoot.panel.report.phrasebook import add_phrases
from folkmoot.panel.review.pilots import Pilot, Pilots
from folkmoot.panel.review.remarks import Findings, Proposal, Remark, free_name
from folkmoot.panel.sums import is_sum, worked_out
from folkmoot.report.blocks import claims_in
from folkmoot.report.notes import numbered_notes
from folkmoot.report.record import Claim, Phrase, named
from folkmoot.report.worlds.draft import WorldDraft
from folkmoot.report.worlds.facts import SIZE
from folkmoot.report.worlds.findings import verdict
from folkmoot.report.worlds.notes import PARAMETERS, changes, note_for
from folkmoot.study.contrasts import FALSE_ALARM
from folkmoot.study.worlds.plan import BASELINE, Plan
from folkmoot.study.worlds.runs import WorldStudy
from folkmoot.study.worlds.sweeps import MOST_POINTS, as_number, as_text

_CONFIG, _STEPS = "init_config.json", "steps.yaml"
_MOST_NAMED = 5


def review_world(
    folder: Path,
    study: WorldStudy,
    out: Path,
    workspace: Path | None,
    language: Language | None,
    progress: Progress,
) -> Findings:
    plan = study.plan
    worded = plan.model_copy(update={"language": language or plan.language})
    draft = WorldDraft(WorldStudy(worded, study.arms))
    answer = next(claims_in(verdict(draft)))
    add_phrases(draft.phrases, __package__)
    pilots = Pilots(study, workspace, progress)
    remarks = list(_Experts(draft, pilots).remarks()) if draft.metrics else []
    cited = [*answer.cites, *(id_ for r in remarks for claim in r.claims for id_ in claim.cites)]
    notes = [draft.text("caution.piloted", n=str(pilots.steps))]
    if plan.model not in ("none", "mock"):
        notes.append(draft.text("caution.chat-world", model=plan.model))
    if plan.sweep:
        notes.append(draft.text("caution.swept"))
    files = {_CONFIG: plan.config, _STEPS: plan.schedule}  # JSON is YAML too.
    return Findings(
        "world",
        plan.heading,
        answer,
        plan.model == "mock",
        remarks,
        numbered_notes(draft, [note_for(draft, id_) for id_ in dict.fromkeys(cited)]),
        draft.phrases,
        _command(plan, folder, out, workspace),
        {
            name: json.dumps(each, ensure_ascii=False, indent=2) + "\n"
            for name, each in files.items()
        },
        notes,
    )


def _command(plan: Plan, folder: Path, out: Path, workspace: Path | None) -> list[str]:
    """A world's command names every arm, so it must repeat those that have run."""
    options = [
        ("--out", str(folder)),
        *([("--workspace", str(workspace))] if workspace else []),
        *([("--model", plan.model)] if plan.model != "none" else []),
        ("--repeats", str(plan.repeats)),
        *([("--seed", str(plan.seed))] if plan.seed else []),
        ("--lang", plan.language),
        *(("--metric", name) for name in plan.shown),
        *(("--set", f"{key}={value}") for key, value in plan.settings.items()),
        *(("--sweep", f"{key}={_listed(values)}") for key, values in plan.sweep.items()),
        *(
            ("--arm", f"{arm.name}.{key}={value}")
            for arm in plan.arms
            if not arm.point
            for key, value in arm.changes.items()
        ),
    ]
    return [
        "folkmoot",
        "simulate",
        str(out / _CONFIG),
        *(word for each in options for word in each),
    ]


def _listed(values: Sequence[str]) -> str:
    is_plain = all(re.fullmatch(r"[\w.+-]+", each) for each in values)
    return ",".join(values) if is_plain else json.dumps(values, ensure_ascii=False)


class _Experts:
    def __init__(self, draft: WorldDraft, pilots: Pilots) -> None:
        self._draft, self._pilots, self._plan = draft, pilots, draft.plan
        self._say, self._state = draft.say, draft.state
        self._tried = pilots.screen()
        self._proposed: dict[str, Mapping[str, str]] = {}
        moved = {metric for each in self._tried for metric in each.shifts}
        self._slug = next((m for m in draft.metrics if draft.name(m) in moved), draft.metrics[0])
        self._metric = draft.name(self._slug)
        """The study's leading metric, or the first that any change moves."""
        self._moving = sorted(
            (each for each in self._tried if self._metric in each.shifts),
            key=lambda each: -abs(each.shifts[self._metric]),
        )

    def remarks(self) -> Iterator[Remark]:
        yield Remark("systems", *self._lever())
        if follow_up := self._largest_gap():
            yield Remark("governance", *follow_up)
        for expert in EXPERTS:
            entries = (each for each in load_library() if each.expert == expert)
            if found := next(filter(None, map(self._from_library, entries)), None):
                yield found
        yield Remark("risk", *self._spread())
        yield Remark("validation", *self._unvaried())

    def _lever(self) -> tuple[list[Claim], Proposal | None]:
        metric = named(self._metric)
        value = self._draft.value(BASELINE, self._slug)
        claims = [self._state("systems.level", SIZE, metric=metric, value=value)]
        count = str(len(self._tried))
        if not self._moving:
            return [*claims, self._state("systems.inert", PARAMETERS, n=count)], None
        (key,) = (pilot := self._moving[0]).changes
        now = self._now(key)
        claims.append(self._state("systems.lever", PARAMETERS, n=count, key=named(key), now=now))
        return claims, self._propose(pilot, "why.lever", metric=metric)

    def _largest_gap(self) -> tuple[list[Claim], Proposal | None] | None:
        draft, study = self._draft, self._draft.study
        arms = {study.slug[arm.name]: arm for arm in self._plan.arms[1:] if not arm.point}
        compared = [
            each
            for each in study.compare(self._slug)
            if each.contrast.arm in arms and each.contrast.against == BASELINE
        ]
        if not compared:
            return None
        largest = max(compared, key=lambda each: abs(each.contrast.mean))
        arm, is_clear = arms[largest.contrast.arm], largest.p_holm < FALSE_ALARM
        claim = self._state(
            "governance.gap" if is_clear else "governance.no-gap",
            f"cfg-arm.{largest.contrast.arm}",
            arm=named(arm.name),
            metric=named(self._metric),
            gap=draft.ranged(largest.contrast),
        )
        pilot = self._scaled(arm.changes, 0.5 if is_clear else 2)
        why = "why.halfway" if is_clear else "why.further"
        return [claim], self._propose(pilot, why, arm=named(arm.name))

    def _scaled(self, made: Mapping[str, str], times: float) -> Pilot | None:
        """The same changes, with each number that many times as far from the baseline's."""
        free = {self._pilots.full(key): each.value for key, each in self._pilots.free.items()}
        scaled = dict(made)
        for key, written in made.items():
            was, value = free.get(self._pilots.full(key)), as_number(written)
            if type(was) in (int, float) and isinstance(was, int | float) and value is not None:
                moved = was + times * (value - was)
                is_whole = isinstance(was, int) and float(value).is_integer()
                scaled[key] = f"{round(moved) if is_whole else round(moved, 6)}"
        return self._pilots.attempt(scaled)

    def _from_library(self, entry: Entry) -> Remark | None:
        """An entry whose claim is about this very world, and that its parameters can stage."""
        draft, claim = self._draft, entry.claim
        worlds = {each.module for each in self._plan.parameters}
        slugs = {draft.name(each): each for each in draft.metrics}
        if not (claim and claim.treatment and claim.world in worlds and claim.metric in slugs):
            return None
        control, treatment = (
            self._staged(claim.world, v) for v in (claim.control, claim.treatment)
        )
        if not treatment or control is None or any(v != self._now(k) for k, v in control.items()):
            return None
        pilot = self._pilots.attempt(treatment)
        if pilot is None or claim.metric not in pilot.shifts:
            return None
        title = named(entry.wording(self._plan.language).name)
        source = entry.source.title if entry.source else ""
        basis = self._say("library.source" if source else "library.general", title=source)
        if not (proposal := self._propose(pilot, "why.library", metric=named(claim.metric))):
            return None
        point = self._state(
            "library.bears",
            PARAMETERS,
            name=title,
            basis=basis,
            now=changes(draft, {key: self._now(key) for key in treatment}),
            metric=named(claim.metric),
            value=draft.value(BASELINE, slugs[claim.metric]),
        )
        return Remark(entry.expert, [point], proposal)

    def _staged(self, world: str, values: Mapping[str, Value]) -> dict[str, str] | None:
        own = {key: each for key, each in self._pilots.free.items() if each.module == world}
        keys = {each.name.rpartition(".")[2]: key for key, each in own.items()}
        known = {name: own[key].value for name, key in keys.items()}
        if values.keys() <= known.keys():
            with suppress(ValueError):  # The sum needs a figure that only a hypothesis has.
                return {
                    keys[name]: as_text(worked_out(str(value), known) if is_sum(value) else value)
                    for name, value in values.items()
                }
        return None

    def _spread(self) -> tuple[list[Claim], Proposal | None]:
        draft, metric = self._draft, named(self._metric)
        found = draft.study.estimate(BASELINE, self._slug)
        claim = self._state("risk.one-run", SIZE)
        if found and len(found.values) > 1:
            ends = {end: draft.figure(found.id, end, "number") for end in ("low", "high")}
            key = "risk.range" if found.low < found.high else "risk.steady"
            claim = self._state(key, metric=metric, **ends)
        together: dict[str, str] = {}
        for each in self._moving:
            agrees = each.shifts[self._metric] * self._moving[0].shifts[self._metric] > 0
            if agrees and len(together) < 2:
                together = dict(each.changes) | together
        pilot = self._pilots.attempt(together) if len(together) > 1 else None
        return [claim], self._propose(pilot, "why.stacked", metric=metric)

    def _unvaried(self) -> tuple[list[Claim], Proposal | None]:
        pilots = self._pilots
        fixed = [key for key in pilots.free if pilots.full(key) not in pilots.varied]
        defaults = [key for key in fixed if pilots.free[key].origin == "default"]
        total = str(len(self._plan.parameters))
        claims = [self._state("validation.fixed", PARAMETERS, n=str(len(fixed)), all=total)]
        telling = dict.fromkeys(k for p in self._moving for k in p.changes if k in defaults)
        if telling:
            keys = self._draft.phrases.listed([named(key) for key in telling][:_MOST_NAMED])
            claims.append(self._state("validation.defaults", PARAMETERS, keys=keys))
        touched = {key for each in self._proposed.values() for key in each}
        pilots_left = sorted(
            (each for each in self._moving if each.changes not in self._proposed.values()),
            key=lambda p: (not touched.isdisjoint(p.changes), telling.keys().isdisjoint(p.changes)),
        )
        return claims, self._propose(next(iter(pilots_left), None), "why.unvaried")

    def _now(self, key: str) -> str:
        return as_text(self._pilots.free[key].value)

    def _propose(self, pilot: Pilot | None, key: str, **slots: Phrase) -> Proposal | None:
        taken = [*self._plan.named, *self._proposed]
        points = prod(map(len, self._plan.sweep.values())) * (len(taken) + 1)
        if not (pilot and pilot.shifts) or points > MOST_POINTS:
            return None
        if pilot.changes in self._proposed.values():
            return None
        words = "-".join(f"{k.rpartition('.')[2]}-{v}" for k, v in pilot.changes.items())
        name = free_name(re.sub(r"[^\w-]+", "_", words), taken)
        self._proposed[name] = pilot.changes
        why = self._say(key, changes=changes(self._draft, dict(pilot.changes)), **slots)
        options = [word for k, v in pilot.changes.items() for word in ("--arm", f"{name}.{k}={v}")]
        return Proposal(name, BASELINE, why, options)
