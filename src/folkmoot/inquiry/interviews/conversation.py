"""An interview: one more turn in the conversation with one person at one moment."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from folkmoot.core.errors import InputError
from folkmoot.core.keys import content_key
from folkmoot.core.language import Language
from folkmoot.core.tasks import Backend
from folkmoot.inquiry.choosing import choose_repeat
from folkmoot.inquiry.interviews.briefing import voiced_reply
from folkmoot.inquiry.interviews.citations import keep_grounds
from folkmoot.inquiry.interviews.intents import looks_back
from folkmoot.inquiry.interviews.memory import find_account, remember, speaker_name
from folkmoot.inquiry.interviews.replies import reply
from folkmoot.inquiry.interviews.secrets import discreet, told_by
from folkmoot.inquiry.interviews.telling import Telling
from folkmoot.inquiry.respondents.cues import plain
from folkmoot.inquiry.respondents.moment import choose_moment
from folkmoot.inquiry.respondents.roster import load_roster
from folkmoot.inquiry.respondents.wording import Wording, checked_question
from folkmoot.store.inquiry import InquiryStore, Turn
from folkmoot.study.folder import INQUIRY
from folkmoot.study.runs import Study


class Interview(BaseModel, frozen=True):
    question: str
    answer: str
    cites: list[str]
    origin: Literal["simulated"] = "simulated"
    id: str | None
    """Cites this answer. None where nothing was saved."""
    who: str
    """The principal's id or the member's number, by which to ask them again."""
    name: str
    segment: str | None
    """The id of a crowd member's segment."""
    opinion: float
    """From -1, against the proposal, to 1."""
    arm: str
    run: int
    round: int
    """The number of rounds played."""
    turn: int
    """Its place in the conversation, from 1."""
    warnings: list[str]
    """For the interviewer. The person knows nothing of other arms."""
    heading: str
    """Who speaks and when, in the answer's language."""
    language: Language
    model: str
    mock: bool


def interview(
    folder: Path,
    study: Study,
    who: str,
    question: str,
    backend: Backend,
    *,
    arm: str | None = None,
    run: int | None = None,
    rounds: int | None = None,
    fresh: bool = False,
    keep: bool = True,
    aside: bool = False,
) -> Interview:
    """An `aside` can be cited, but neither reads the conversation nor joins it."""
    question, moment = checked_question(question), choose_moment(study, arm, rounds)
    repeat, roster = choose_repeat(moment.runs, run), load_roster(folder, moment.scenario)
    memory = remember(moment, repeat, find_account(moment, repeat, roster, who))
    telling = Telling(memory, discreet(roster, memory.minds, backend.judge), Wording(question))
    slips = [
        telling.say("secret.in-question", secret=x.narrative)
        for x in told_by(question, memory.minds)
    ]
    if slips and aside:
        # A model that writes the report has read the secret, and must not pass it on.
        raise InputError(slips[0])
    model = answerer(backend)
    # The series stands for all that decides the run, so an edited scenario starts afresh.
    sitting = content_key(moment.runs.series, memory.id)
    name = speaker_name(memory, telling.say)
    heading = telling.say(
        "testimony.sitting", name=name, run=repeat, **moment.described(telling.say)
    )
    path = folder / INQUIRY
    with closing(InquiryStore(path if keep or path.is_file() else None)) as store:
        history = [] if fresh or aside else store.conversation(sitting)
        turn = _given_before(question, model, history) or respond(
            telling, question, history, backend
        ).by(model)
        if history and history[-1] == turn:
            history.pop()
        id = "int-" + content_key(sitting, question, turn.answer, turn.cites)[:12]
        if keep:
            key = "testimony.mock-answer" if backend.mock else "testimony.answer"
            text = telling.say(key, heading=heading, question=question, answer=turn.answer)
            keep_grounds(folder, store, memory, turn.cites)
            store.add_answer(id, text, turn.cites)
            if not aside:
                store.add_turn(sitting, len(history), turn)
    return Interview(
        question=question,
        answer=turn.answer,
        cites=list(turn.cites),
        id=id if keep else None,
        who=memory.who,
        name=name,
        segment=None if memory.principal else memory.party.id,
        opinion=memory.opinions[-1],
        arm=moment.arm,
        run=repeat,
        round=moment.rounds,
        turn=len(history) + 1,
        warnings=[*moment.missing_statement(question, telling.say), *slips],
        heading=heading,
        language=telling.say.language,
        model=model,
        mock=backend.mock,
    )


def answerer(backend: Backend) -> str:
    """Its name, without the folder that local models may have come from."""
    return "local" if backend.spec.startswith("local") else backend.spec


def respond(telling: Telling, question: str, history: Sequence[Turn], backend: Backend) -> Turn:
    if backend.respondent:
        return voiced_reply(telling, question, history, backend.respondent, backend.judge)
    return reply(telling, question, history, backend.judge)


def _given_before(question: str, model: str, history: Sequence[Turn]) -> Turn | None:
    """A question that refers to the last answer is the same only after the same answer."""
    for place, turn in reversed(list(enumerate(history))):
        same_ground = place == len(history) - 1 or (
            place > 0 and history[place - 1].answer == history[-1].answer
        )
        same_words = plain(turn.question).strip("?.!。 ") == plain(question).strip("?.!。 ")
        if same_words and turn.model == model and (same_ground or not looks_back(question)):
            return turn
    return None
