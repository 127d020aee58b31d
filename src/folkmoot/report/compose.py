"""Put the sections in order, and number their notes."""

from folkmoot.report.blocks import Paragraph, Report, claims_in
from folkmoot.report.draft import Draft
from folkmoot.report.notes import footnotes
from folkmoot.report.record import Claim, Words
from folkmoot.report.sections.answer import answer
from folkmoot.report.sections.limits import Judge, limits
from folkmoot.report.sections.narratives import narratives
from folkmoot.report.sections.principals import principals
from folkmoot.report.sections.segments import segments
from folkmoot.report.sections.unusual import unusual


def compose(draft: Draft, judge: Judge) -> Report:
    blocks = [
        *answer(draft),
        *principals(draft),
        *segments(draft),
        *narratives(draft),
        *unusual(draft),
        *limits(draft, judge),
    ]
    return Report(
        title=draft.scenario.question,
        warning=draft.text("page.mock") if judge.mock else "",
        byline=_byline(draft),
        blocks=[block for block in blocks if block != Paragraph([])],
        footnotes=footnotes(draft, claims_in(blocks)),
    )


def _byline(draft: Draft) -> Claim:
    documents = draft.sources.documents
    size = draft.say(
        "page.size",
        crowd=draft.figure("scn-size", "crowd"),
        duration=draft.duration(),
        n=draft.figure("scn-size", "repeats"),
    )
    names = draft.phrases.listed([(Words(text=document.name),) for document in documents])
    sentences = [size, draft.say("page.documents" if documents else "page.by-hand", names=names)]
    if any(document.language != draft.scenario.language for document in documents):
        sentences.append(draft.say("page.untranslated"))
    return Claim(parts=draft.phrases.join(sentences, "space"))
