"""Each option in full: its exact words, what each sentence does, and the objections it draws."""

from collections.abc import Iterator

from folkmoot.core.text import as_sentence
from folkmoot.report.arm_notes import describe_arm, describe_news, effect_of
from folkmoot.report.blocks import Block, Bullets, Heading, Paragraph
from folkmoot.report.draft import Draft, name
from folkmoot.report.record import Claim, Style, Words
from folkmoot.study.ranking import Ranking
from folkmoot.worlds.platforms.arms import STATEMENT, news_id, objection_id
from folkmoot.worlds.platforms.scenario import Arm, Sentence, StatementAppraisal

_MARKS: tuple[Style, ...] = ("helps", "hurts")
_TELLING = 0.05  # The smallest effect that marks a sentence.
_MOST_LISTED = 6  # Of the sentences that help, and of those that hurt but draw no objection.
_MOST_GROUPS = _MOST_CHIEF = 3
_MAIN_SHARE = 0.15  # Of an objection's posts: a group with less is named only if it has the most.


def drafts(draft: Draft, ranking: Ranking) -> list[Block]:
    by_name = {arm.name: arm for arm in draft.scenario.arms}
    arms = [by_name[each] for each in ranking.order if each in by_name]
    spoken = any(arm.text for arm in arms)
    blocks: list[Block] = [Heading(draft.text("drafts.heading" if spoken else "drafts.options"))]
    if any(arm.appraisal and arm.appraisal.sentences for arm in arms):
        marks = {s: (Words(text=draft.text(f"drafts.mark-{s}"), style=s),) for s in _MARKS}
        blocks.append(Paragraph([draft.state("drafts.guide", **marks)], "aside"))
    for place, arm in enumerate(arms):
        blocks.append(Heading(arm.name, 3))
        same = [each for each in arms[:place] if each.model_copy(update={"name": arm.name}) == arm]
        if same:
            copy = draft.state("drafts.same", f"scn-arm.{arm.name}", arm=draft.arm(same[0].name))
            blocks.append(Paragraph([copy]))
        else:
            blocks += _option(draft, arm)
    return blocks


def chief_objections(draft: Draft, ranking: Ranking) -> list[Claim]:
    """Those to the best draft, since it is the one that the reader may publish."""
    spoken = {arm.name: arm.appraisal for arm in draft.scenario.arms if arm.text}
    arm = next((each for each in ranking.order if each in spoken), "")
    if not ((appraisal := spoken.get(arm)) and appraisal.objections):
        return []
    reaches = [
        draft.estimate("reach", objection_id(place), arm=arm)
        for place in range(len(appraisal.objections))
    ]
    widest = sorted(range(len(reaches)), key=lambda place: -reaches[place].mean)[:_MOST_CHIEF]
    told = [
        draft.say(
            "drafts.chief-objection",
            name=draft.narrative(arm, objection_id(place)),
            words=appraisal.objections[place].sentence.rstrip(".。"),
            reach=draft.ranged(reaches[place]),
        )
        for place in widest
    ]
    cites = [f"scn-objection.{arm}.{place}" for place in widest]
    slots = {"arm": draft.arm(arm), "objections": draft.phrases.join(told, "semicolon")}
    return [draft.state("drafts.chief", *cites, n=str(len(reaches)), **slots)]


def _option(draft: Draft, arm: Arm) -> Iterator[Block]:
    source = f"scn-arm.{arm.name}"
    claims = [draft.claim(each, topic="drafts.said") for each in describe_arm(draft, arm)]
    if arm.text:
        yield Paragraph(_marked_lines(draft, arm), "draft")
        met = draft.estimate("reach", STATEMENT, arm=arm.name)
        claims.append(draft.state("drafts.met", reach=draft.ranged(met)))
    for place, news in enumerate(arm.news):
        told = describe_news(draft, f"scn-news.{arm.name}.{place}", news)
        met = draft.estimate("reach", news_id(place), arm=arm.name)
        claims.append(draft.claim(told, topic="drafts.news"))
        claims.append(draft.state("drafts.news-met", reach=draft.ranged(met)))
    yield Paragraph(claims)
    if arm.text and arm.appraisal:
        if items := list(_sentences(draft, arm.name, arm.appraisal)):
            yield Bullets(items)
        if arm.appraisal.sentences and not arm.appraisal.objections:
            key = "drafts.no-objection" if items else "drafts.unmarked"
            yield Paragraph([draft.state(key, source)], "aside")
        if items and any(_is_passed_over(each, arm.appraisal) for each in arm.appraisal.sentences):
            yield Paragraph([draft.state("drafts.passed-over", source)], "aside")


def _is_passed_over(sentence: Sentence, appraisal: StatementAppraisal) -> bool:
    objected_to = any(objection.sentence in sentence.text for objection in appraisal.objections)
    return _mark(sentence) == "plain" and not objected_to


def _mark(sentence: Sentence) -> Style:
    if abs(sentence.effect) < _TELLING:
        return "plain"
    return "helps" if sentence.effect > 0 else "hurts"


def _marked_parts(appraisal: StatementAppraisal) -> Iterator[tuple[str, Style]]:
    """A cost that is objected to is marked, though it be small or a benefit cancel it."""
    for sentence in appraisal.sentences:
        clauses = [o.sentence for o in appraisal.objections if o.sentence in sentence.text]
        offends = clauses and (clauses[0] != sentence.text or sentence.effect < 0)
        if _mark(sentence) == "plain" and offends:
            yield clauses[0], "hurts"
        else:
            yield sentence.text, _mark(sentence)


def _marked_lines(draft: Draft, arm: Arm) -> list[Claim]:
    """All of the text, in order, whether or not the appraisal covers it."""
    pieces: list[tuple[str, Style]] = []
    rest = arm.text
    for marked, mark in _marked_parts(arm.appraisal) if arm.appraisal else ():
        before, found, after = rest.partition(marked)
        if found:
            pieces += [(before, "plain"), (found, mark)]
            rest = after
    lines: list[list[Words]] = [[]]
    for text, style in [*pieces, (rest, "plain")]:
        for place, part in enumerate(text.split("\n")):
            if place:
                lines.append([])
            lines[-1].append(Words(text=part, style=style))
    kept = [tuple(line) for line in lines if any(words.text.strip() for words in line)] or [()]
    last = draft.claim(kept[-1], f"scn-arm.{arm.name}", topic="drafts.words")
    return [*(Claim(parts=line) for line in kept[:-1]), last]


def _sentences(draft: Draft, arm: str, appraisal: StatementAppraisal) -> Iterator[Paragraph]:
    """In the draft's order: each that draws an objection, and the strongest of the others."""
    sentences = appraisal.sentences
    drawn: dict[int | None, list[int]] = {}
    for place, objection in enumerate(appraisal.objections):
        holds = (n for n, each in enumerate(sentences) if objection.sentence in each.text)
        drawn.setdefault(next(holds, None), []).append(place)
    strongest = sorted(range(len(sentences)), key=lambda n: -abs(sentences[n].effect))
    listed = {n for n in drawn if n is not None}
    for mark in _MARKS:
        listed.update([n for n in strongest if _mark(sentences[n]) == mark][:_MOST_LISTED])

    for n in sorted(listed):
        source, mark = f"scn-sentence.{arm}.{n}", _mark(sentences[n])
        said = draft.state(
            f"drafts.sentence-{mark}",
            text=(Words(text=sentences[n].text, style=mark),),
            effect=effect_of(draft, source, sentences[n]),
        )
        answers = [_objection(draft, arm, appraisal, place) for place in drawn.get(n, [])]
        yield Paragraph([said, *(claim for answer in answers for claim in answer)])
    for place in drawn.get(None, []):
        words = (Words(text=appraisal.objections[place].sentence, style="hurts"),)
        said = draft.claim(words, f"scn-arm.{arm}", topic="drafts.sentence-plain")
        yield Paragraph([said, *_objection(draft, arm, appraisal, place)])


def _objection(draft: Draft, arm: str, appraisal: StatementAppraisal, place: int) -> list[Claim]:
    narrative = objection_id(place)
    drawn = draft.state(
        "drafts.objection",
        f"scn-objection.{arm}.{place}",
        name=draft.narrative(arm, narrative),
        text=as_sentence(appraisal.objections[place].text),
    )
    reach, carried = (draft.estimate(each, narrative, arm=arm) for each in ("reach", "carried"))
    if carried.mean < 1:
        return [drawn, draft.state("drafts.unraised", reach.id, carried.id)]
    segments = draft.scenario.segments
    shares = [draft.estimate("carrier-share", narrative, each.id, arm=arm) for each in segments]
    first, *others = sorted(range(len(shares)), key=lambda n: -shares[n].mean)[:_MOST_GROUPS]
    top = [first, *(n for n in others if shares[n].mean >= _MAIN_SHARE)]
    raisers = [
        draft.say("drafts.raiser", name=name(segments[n]), share=draft.ranged(shares[n]))
        for n in top
    ]
    key = "drafts.raised" if sum(shares[n].mean for n in top) > 0.5 else "drafts.raised-widely"
    slots = {"reach": draft.ranged(reach), "groups": draft.phrases.join(raisers, "pause")}
    return [drawn, draft.state(key, **slots)]
