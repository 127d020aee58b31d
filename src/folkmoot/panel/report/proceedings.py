"""What the panel made, and how: layers, conflicts, each expert, gaps and the library."""

from collections.abc import Iterator

from folkmoot.panel.model import EXPERT_LISTS, Conflict, EntryUse, ExpertOutput, Roll
from folkmoot.panel.report.draft import Draft, bullets, entry_note, plain_words, trial_note
from folkmoot.panel.words import number
from folkmoot.report.blocks import Block, Bullets, Fold, Heading, Paragraph
from folkmoot.report.record import Claim, Phrase, named, styled

_LINES_OPEN = 6


def layers(draft: Draft) -> Iterator[Block]:
    yield Heading(draft.text("section.layers"))
    figures = tuple(each.label.lower() for each in draft.model.reading.figures)
    for name, every in draft.model.structure:
        # The figures have just been shown, in a table.
        lines = [
            each for each in every if name != "overall" or not each.lower().startswith(figures)
        ]
        lines = lines or every
        shown = len(lines) if len(lines) <= _LINES_OPEN + 2 else _LINES_OPEN
        yield Heading(draft.text(f"stratum.{name}"), 3)
        yield draft.lines(lines[:shown])
        if rest := lines[shown:]:
            yield Fold(draft.text("panel.more", n=str(len(rest))), [draft.lines(rest)])


def conflicts(draft: Draft) -> Iterator[Block]:
    yield Heading(draft.text("section.conflicts"))
    if not draft.model.conflicts:
        yield Paragraph([draft.state("clash.none")])
    gravest = ("high", "medium", "low")
    for each in sorted(
        draft.model.conflicts, key=lambda c: (not c.open, gravest.index(c.severity))
    ):
        yield from _conflict(draft, each)


def _conflict(draft: Draft, conflict: Conflict) -> Iterator[Block]:
    title = draft.text(
        "clash.title",
        kind=draft.phrases.templates.get(f"clash-kind.{conflict.type}", conflict.type),
        severity=draft.say(f"severity.{conflict.severity}"),
        state=draft.say("clash.open" if conflict.open else "clash.settled"),
    )
    yield Heading(title, 3)
    tests = (trial_note(conflict.claim),) if conflict.claim else ()
    yield Paragraph([Claim(parts=plain_words(conflict.description), cites=tests)])
    label = named(draft.text("clash.resolution"))
    yield Paragraph([draft.state("marks.labelled", label=label, value=conflict.resolution)])
    involved = draft.experts(conflict.involved_agents)
    about = [draft.state("clash.about", experts=involved, n=str(conflict.iteration))]
    yield Paragraph([*about, *(_roll(draft, conflict.vote) if conflict.vote else ())], "aside")


def _roll(draft: Draft, vote: Roll) -> Iterator[Claim]:
    yield draft.state("clash.motion", motion=vote.motion)
    for side in ("aye", "nay", "abstain"):
        voters = [
            draft.say("clash.voter", expert=draft.expert(name), n=number(vote.weights[name]))
            for name, ballot in vote.ballots.items()
            if ballot == side
        ]
        if voters:
            yield draft.state(f"clash.{side}", voters=draft.phrases.join(voters, "comma"))


def experts(draft: Draft) -> Iterator[Block]:
    yield Heading(draft.text("section.experts"))
    for output in draft.model.agent_outputs:
        yield Heading(draft.expert(output.agent_type), 3)
        yield bullets(list(_findings(draft, output)))
        detail: list[Block] = []
        for field in EXPERT_LISTS:
            if lines := getattr(output, field):
                label = Paragraph([Claim(parts=named(draft.text(f"field.{field}")))])
                detail += [label, draft.lines(lines)]
        if detail:
            yield Fold(draft.text("panel.detail"), detail)


def _findings(draft: Draft, output: ExpertOutput) -> Iterator[Claim]:
    """The conclusion, word for word, with a new line after each entry's finding."""
    rest, untagged = output.conclusion, []
    for use in (draft.entries[each] for each in output.entries):
        before, finding, after = rest.partition(use.finding)
        lead, name, given = before.partition(use.name)
        if finding and name:
            parts = (*plain_words(lead), *named(name), *plain_words(given + finding))
            yield Claim(parts=parts, cites=(entry_note(use.id),))
            rest = after
        else:
            untagged.append(entry_note(use.id))
    if rest.strip():
        yield Claim(parts=plain_words(rest), cites=tuple(untagged))


def gaps(draft: Draft) -> Iterator[Block]:
    model = draft.model
    found = [
        draft.state("gap.failed", expert=named(draft.expert(each.agent_type)), reason=each.reason)
        for each in model.metadata.gaps
    ]
    silent = [e.agent_type for e in model.agent_outputs if e.by != "model" and not e.entries]
    if silent:
        found.append(draft.state("gap.silent", experts=draft.experts(silent)))
    if model.reading.unmatched:
        found.append(
            draft.state("gap.unmatched", quotes=draft.words.quotes(model.reading.unmatched))
        )
    told = {
        draft.words("notes.gap", expert=draft.expert(g.agent_type)) for g in model.metadata.gaps
    }
    notes = [*model.reading.missing, *(each for each in model.metadata.notes if each not in told)]
    yield Heading(draft.text("section.gaps"))
    yield bullets([*found, *(Claim(parts=plain_words(each)) for each in notes)])
    yield draft.aside("track.panel")


def library(draft: Draft) -> Iterator[Block]:
    uses = draft.entries.values()
    yield Heading(draft.text("section.library"))
    if not uses:
        yield Paragraph([draft.state("entry.none")])
        return
    sourced = [
        draft.state("marks.labelled", entry_note(u.id), label=_used(draft, u), value=u.source.title)
        for u in uses
        if u.source
    ]
    yield Heading(draft.text("entry.sourced", n=str(len(sourced)), all=str(len(uses))), 3)
    if sourced:
        yield bullets(sourced)
    general: dict[str, list[Claim]] = {}
    for use in (each for each in uses if each.source is None):
        label = draft.state("marks.labelled", label=named(draft.expert(use.agent_type)), value="")
        line = Claim(parts=_used(draft, use), cites=(entry_note(use.id),))
        general.setdefault(use.agent_type, [label]).append(line)
    if general:
        count = str(len(uses) - len(sourced))
        yield Heading(draft.text("entry.general", n=count, all=str(len(uses))), 3)
        yield Bullets([Paragraph(each) for each in general.values()])


def _used(draft: Draft, use: EntryUse) -> Phrase:
    return (*plain_words(use.name), *styled(draft.say(f"entry.{use.status}"), "aside"))
