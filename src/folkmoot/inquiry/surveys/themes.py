"""Free text: each person's answer is filed under the theme that it would lead with."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.tasks import Backend
from folkmoot.inquiry.choosing import choose_repeat
from folkmoot.inquiry.interviews.conversation import respond
from folkmoot.inquiry.interviews.memory import remember, speaker_name
from folkmoot.inquiry.interviews.secrets import discreet
from folkmoot.inquiry.interviews.telling import Telling
from folkmoot.inquiry.respondents.minds import (
    CONVINCING,
    NOTICEABLE,
    Minds,
    crowd_minds,
    principal_minds,
    statement_place,
)
from folkmoot.inquiry.respondents.question import Question
from folkmoot.inquiry.respondents.roster import Party
from folkmoot.inquiry.respondents.topics import Bearing
from folkmoot.inquiry.respondents.wording import Wording
from folkmoot.inquiry.surveys.gauges import Reading, Sorting
from folkmoot.inquiry.surveys.groups import members_of
from folkmoot.inquiry.surveys.result import Example
from folkmoot.study.replay import replay
from folkmoot.worlds.platforms.scenario import Segment

Kinds = NDArray[np.int64]


def read_themes(question: Question, say: Wording) -> Reading:
    """Its `read_as` names the themes."""
    if question.has("words.statement") and question.moment.arms_with_statements:
        return _by_statement(question, say)
    bearing: Bearing = (
        "none" if not question.on_matter else "indirect" if question.others else "direct"
    )
    wants = question.has("words.worry") or question.has("intents.persuade")
    if wants and question.moment.scenario.concerns:
        return _by_concern(question, bearing, say)
    return _by_argument(question, bearing, say)


def _by_statement(question: Question, say: Wording) -> Reading:
    place = statement_place(question.moment.scenario)

    def theme(minds: Minds) -> Kinds:
        appeal = minds.appeal[:, place or 0]
        taken = 2 + np.sign(appeal) * (np.abs(appeal) > CONVINCING)
        return np.asarray(taken * minds.met_statement, np.int64)

    keys = ("unseen", "statement-low", "unmoved", "statement-high")
    names = tuple(say(f"reading.{key}") for key in keys)
    return Reading(Sorting(theme, len(names)), "direct", say("reading.by-statement"), names)


def _by_concern(question: Question, bearing: Bearing, say: Wording) -> Reading:
    rows = question.moment.scenario.concerns

    def theme(minds: Minds) -> Kinds:
        mine = np.where(minds.weights > 0, minds.worry, 0)
        return np.where(mine.any(axis=1), mine.argmax(axis=1), len(rows))

    names = (*(row.name for row in rows), say("reading.no-worry"))
    cites = tuple(f"scn-concern.{row.id}" for row in rows)
    return Reading(Sorting(theme, len(names)), bearing, say("reading.by-concern"), names, cites)


def _by_argument(question: Question, bearing: Bearing, say: Wording) -> Reading:
    moment, by_change = question.moment, question.has("words.changed")
    rows, statement = moment.scenario.narratives, statement_place(moment.scenario)
    count = len(rows)

    def theme(minds: Minds) -> Kinds:
        """For each argument, those whom it pulled for; then those whom it pulled against."""
        shift = minds.opinion - minds.first
        sides = (np.sign(shift) * (np.abs(shift) >= NOTICEABLE)) if by_change else minds.sides
        pulls = minds.pulls * sides[:, np.newaxis]
        # What live voices said differs from run to run, so it is one theme.
        best = np.minimum(pulls.argmax(axis=1), count)
        reason = np.where(pulls.max(axis=1) > 0, best, count + 1)
        return np.where(sides == 0, 2 * (count + 2), reason + (count + 2) * (sides < 0))

    reasons = [
        say("reading.the-statement") if i == statement else r.name for i, r in enumerate(rows)
    ]
    reasons += [say("reading.live"), say("reading.own-leaning")]
    family = "shift" if by_change else "side"
    names = [
        say("reading.theme", side=say(f"reading.{family}-{end}"), reason=reason)
        for end in ("high", "low")
        for reason in reasons
    ]
    names.append(say("reading.changed-low" if by_change else "reading.undecided"))
    cites = tuple(cite for row in rows for cite in moment.narrative_cites(row.id))
    gauge = Sorting(theme, len(names))
    return Reading(gauge, bearing, say("reading.by-argument"), tuple(names), cites)


def examples(
    question: Question,
    groups: Sequence[Party],
    gauge: Sorting,
    themes: dict[int, str],
    backend: Backend,
    say: Wording,
) -> list[Example]:
    """For each theme, the answer of its best-read member in the typical run."""
    moment, repeat = question.moment, choose_repeat(question.moment.runs, None)
    run = replay(moment.runs, repeat, rounds=moment.rounds)
    speakers: dict[int, tuple[int, int]] = {}
    for group in groups:
        if isinstance(group, Segment):
            accounts = members_of(run, group)
            minds = crowd_minds(run, accounts)
        else:
            place = run.scenario.principals.index(group)
            accounts, minds = (
                np.array([run.scenario.size.crowd + place]),
                principal_minds(run, place),
            )
        rows = zip(gauge.kind(minds), minds.met.sum(axis=1), accounts, strict=True)
        for theme, known, account in rows:
            speakers[theme] = max(speakers.get(theme, (-1, 0)), (int(known), int(account)))
    found = []
    for theme, name in themes.items():
        if theme in speakers:
            memory = remember(moment, repeat, speakers[theme][1])
            roster = discreet(question.roster, memory.minds, backend.judge)
            turn = respond(Telling(memory, roster, say), question.asked, (), backend)
            found.append(
                Example(
                    theme=name,
                    who=memory.who,
                    name=speaker_name(memory, say),
                    run=repeat,
                    answer=turn.answer,
                    cites=turn.cites,
                )
            )
    return found
