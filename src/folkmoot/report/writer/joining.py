"""Set a model's chapters into the report that code wrote, marked as the model's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from folkmoot.report.blocks import Block, Footnote, Heading, Paragraph, Report, claims_in, mark_of
from folkmoot.report.draft import Draft
from folkmoot.report.notes import note_for
from folkmoot.report.record import MODEL_TOPIC, Claim, Phrase, Quote, study_key
from folkmoot.report.writer.saved import Chapter, Manuscript


def with_chapters(report: Report, manuscript: Manuscript, draft: Draft) -> Report:
    """They go before the limits. Notes that the report already has keep their labels."""
    chapters = [each for each in manuscript.chapters if each.study == manuscript.finished]
    added: list[Block]
    if manuscript.is_outdated(study_key(draft.study)):
        notice = draft.state(f"{MODEL_TOPIC}outdated", model=manuscript.model)
        added = [Paragraph([notice], "aside")]
    else:
        added = _blocks(draft, manuscript, chapters)
    added.insert(0, Heading(draft.text(f"{MODEL_TOPIC}heading")))
    limits = Heading(draft.text("limits.heading"))
    place = report.blocks.index(limits) if limits in report.blocks else len(report.blocks)
    written = {note.id: note for chapter in chapters for note in chapter.notes}
    footnotes = dict(report.footnotes)
    counts = Counter(footnote.mark for footnote in footnotes.values())
    for cite in (cite for claim in claims_in(added) for cite in claim.cites):
        if cite not in footnotes:
            note = written.get(cite) or note_for(draft, cite)
            counts[mark := mark_of(note)] += 1
            footnotes[cite] = Footnote(note, mark, draft.text(f"label.{mark}", n=str(counts[mark])))
    blocks = [*report.blocks[:place], *added, *report.blocks[place:]]
    return replace(report, blocks=blocks, footnotes=footnotes)


def passages_behind(draft: Draft, claim: Claim) -> list[Phrase]:
    """Each passage that a model's sentence cites and does not hold whole, as it is written."""
    passages = draft.sources.passages
    cited = (Quote(text=passages[id].text, passage=id) for id in claim.cites if id in passages)
    return [draft.in_quotes(quote) for quote in cited if quote not in claim.parts]


def _beside_their_passages(draft: Draft, claims: Sequence[Claim]) -> Iterator[Block]:
    """A paragraph ends at each sentence that cites the documents, and their words follow it."""
    start = 0
    for end, claim in enumerate(claims, start=1):
        quotes = passages_behind(draft, claim)
        if quotes or end == len(claims):
            yield Paragraph(claims[start:end])
            start = end
        for quote in quotes:
            yield Paragraph([draft.state(f"{MODEL_TOPIC}passage", words=quote)], "aside")


def _blocks(draft: Draft, manuscript: Manuscript, chapters: list[Chapter]) -> list[Block]:
    def remark(key: str, **slots: Phrase | str) -> Claim:
        return draft.state(f"{MODEL_TOPIC}{key}", **slots)

    def tally(table: str, names: list[str]) -> Phrase:
        tallies = [
            draft.say(f"{MODEL_TOPIC}tally", name=draft.say(f"{table}.{name}"), n=str(n))
            for name, n in Counter(names).items()
        ]
        return draft.phrases.join(tallies, "comma")

    kept = [chapter for chapter in chapters if chapter.claims]
    dropped: list[str] = [kind for chapter in chapters for kind in chapter.dropped]
    account = [remark("by-model" if kept else "none", model=manuscript.model)]
    if kept and (missing := len(manuscript.outline) - len(kept)):
        account.append(remark("missing", n=str(missing)))
    if mended := sum(chapter.mended for chapter in chapters):
        account.append(remark("mended", n=str(mended)))
    if dropped:
        account.append(remark("dropped", n=str(len(dropped)), faults=tally("faulted", dropped)))
    blocks: list[Block] = [Paragraph(account, "aside")]
    for number, chapter in enumerate(kept, start=1):
        tools = tally("tool", [turn.call.tool for turn in chapter.turns if not turn.error])
        blocks += [
            Heading(chapter.title or draft.text(f"{MODEL_TOPIC}untitled", n=str(number)), 3),
            *_beside_their_passages(draft, chapter.claims),
            Paragraph([remark("tools", tools=tools)], "aside"),
        ]
    return blocks
