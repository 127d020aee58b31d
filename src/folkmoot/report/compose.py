"""Put the sections in order, and number their notes."""

from folkmoot.report.blocks import Block, Paragraph, Report, claims_in
from folkmoot.report.draft import Draft
from folkmoot.report.notes import footnotes
from folkmoot.report.record import Claim, Words
from folkmoot.report.sections.answer import answer, backdrop
from folkmoot.report.sections.decision import decision
from folkmoot.report.sections.drafts import chief_objections, drafts
from folkmoot.report.sections.fitness import fitness_blocks, fitness_warning
from folkmoot.report.sections.groups import dissent, groups
from folkmoot.report.sections.hangs_on import firmness, hangs_on
from folkmoot.report.sections.limits import Judge, limits
from folkmoot.report.sections.live_posts import live_posts
from folkmoot.report.sections.narratives import narratives
from folkmoot.report.sections.posters import posters
from folkmoot.report.sections.principals import principals
from folkmoot.report.sections.secrets import secrets
from folkmoot.report.sections.segments import segments
from folkmoot.report.sections.stopping import why_it_stopped
from folkmoot.report.sections.track_record import track_record
from folkmoot.report.sections.unusual import unusual
from folkmoot.report.sections.voices import failures
from folkmoot.study.ranking import rank, rank_by_segment


def compose(draft: Draft, judge: Judge) -> Report:
    verdict, lead, *findings = _comparison(draft) if draft.scenario.arms else _one_story(draft)
    blocks = [
        verdict,
        lead,
        *why_it_stopped(draft),
        *findings,
        *limits(draft, judge),
        *fitness_blocks(draft, judge.fitness),
        *track_record(draft, judge),
    ]
    return Report(
        title=draft.scenario.question,
        warning=draft.text("page.mock") if judge.mock else fitness_warning(draft, judge.fitness),
        mock=judge.mock,
        byline=_byline(draft),
        blocks=[block for block in blocks if block != Paragraph([])],
        footnotes=footnotes(draft, claims_in(blocks)),
    )


def _one_story(draft: Draft) -> list[Block]:
    return [
        *answer(draft),
        *secrets(draft),
        *principals(draft),
        *segments(draft),
        *narratives(draft),
        *live_posts(draft),
        *posters(draft),
        *unusual(draft),
        *hangs_on(draft),
    ]


def _comparison(draft: Draft) -> list[Block]:
    overall, by_segment = rank(draft.study), rank_by_segment(draft.study)
    caveats = [*failures(draft), *firmness(draft, overall), *dissent(draft, overall, by_segment)]
    caveats += chief_objections(draft, overall)
    return [
        *decision(draft, overall, caveats),
        *groups(draft, overall, by_segment),
        *drafts(draft, overall),
        *secrets(draft),
        *hangs_on(draft),
        *posters(draft, [overall.leader, *overall.rivals]),
        *backdrop(draft),
        *principals(draft),
        *segments(draft, brief=True),
        *narratives(draft),
        *live_posts(draft),
    ]


def _byline(draft: Draft) -> Claim:
    documents = draft.sources.documents
    size = draft.say(
        "page.size",
        crowd=draft.figure("scn-size", "crowd"),
        duration=draft.duration(),
        n=draft.figure("scn-size", "repeats"),
    )
    names = draft.phrases.listed([(Words(text=document.name),) for document in documents])
    sentences = [size]
    if draft.scenario.arms:
        sentences.append(draft.say("baseline.byline"))
    if draft.scenario.voice == "live":
        sentences.append(draft.say("live.byline"))
    sentences.append(draft.say("page.documents" if documents else "page.by-hand", names=names))
    if any(document.language != draft.scenario.language for document in documents):
        sentences.append(draft.say("page.untranslated"))
    return Claim(parts=draft.phrases.join(sentences, "space"))
