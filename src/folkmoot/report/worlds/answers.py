"""The section on what was asked during the runs, and what was answered."""

from itertools import groupby

from folkmoot.core.text import shortened
from folkmoot.report.blocks import Block, Heading, Paragraph, Row, Table
from folkmoot.report.record import Phrase, Words, styled
from folkmoot.report.worlds.draft import WorldDraft
from folkmoot.report.worlds.findings import by_arm
from folkmoot.study.worlds.outcome import Answer
from folkmoot.study.worlds.plan import BASELINE
from folkmoot.study.worlds.quantities import question_of

_MOST_AGENTS = 8  # Under one question.
_LONGEST = 600  # Characters. The note shows the whole answer.


def answers(draft: WorldDraft) -> list[Block]:
    given = list(enumerate(draft.study.arms[BASELINE].outcomes[0].answers))
    if not given:
        return []
    blocks: list[Block] = [
        Heading(draft.text("heading.answers")),
        Paragraph([draft.state("world.first-run")], "aside"),
    ]
    for is_survey, stretch in groupby(given, lambda each: each[1].kind == "questionnaire"):
        if not is_survey:
            head = [draft.text("head.put"), draft.text("head.answer")]
            blocks.append(Table(head, [_request(draft, head, *each) for each in stretch]))
            continue
        questions: dict[object, list[tuple[int, Answer]]] = {}
        for place, answer in stretch:
            questions.setdefault(question_of(answer), []).append((place, answer))
        for replies in questions.values():
            blocks += _question(draft, replies)
    return blocks


def _source(place: int) -> str:
    return f"ans-{BASELINE}.0.{place}"


def _said(draft: WorldDraft, answer: Answer) -> Phrase:
    by = draft.say("world.aside", words=draft.say(f"answered.{answer.by}"))
    return (Words(text=shortened(answer.text, _LONGEST)), *styled(by, "aside"))


def _request(draft: WorldDraft, head: list[str], place: int, answer: Answer) -> Row:
    kind = "not-applied" if answer.kind == "intervene" and not answer.applied else answer.kind
    when = draft.say(f"put.{kind}", step=draft.figure(_source(place), "step"))
    prompt = (Words(text=answer.prompt), *styled(draft.say("world.aside", words=when), "aside"))
    return draft.row(head, [prompt, _said(draft, answer)])


def _question(draft: WorldDraft, replies: list[tuple[int, Answer]]) -> list[Block]:
    place, first = replies[0]
    asked = question_of(first)
    step = draft.figure(_source(place), "step")
    blocks: list[Block] = [
        Heading(first.prompt, 3),
        Paragraph([draft.state("put.questionnaire", name=asked.name, step=step)], "aside"),
    ]
    tallies = [
        (draft.say("world.mean-answer") if each.choice is None else _words(each.choice), slug)
        for slug, each in draft.study.of_kind("answer").items()
        if (each.name, each.step) == (asked.name, asked.step)
    ]
    if tallies:
        return blocks + by_arm(draft, draft.text("head.answer"), tallies)
    head = [draft.text("head.agent"), draft.text("head.answer")]
    rows = [
        draft.row(head, [draft.figure(_source(n), "agent_id", "label"), _said(draft, answer)])
        for n, answer in replies[:_MOST_AGENTS]
    ]
    return [*blocks, Table(head, rows)]


def _words(text: str) -> Phrase:
    return (Words(text=text),)
