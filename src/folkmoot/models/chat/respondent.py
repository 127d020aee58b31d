"""The respondent's tasks, by a chat model."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from typing import Any

from folkmoot.core.roles.respondent import Ballot, Briefing, Said
from folkmoot.models.chat import schemas
from folkmoot.models.chat.asking import Asker
from folkmoot.models.chat.exchange import Schema
from folkmoot.models.chat.parsing import read_choice
from folkmoot.models.chat.task import Task, clip
from folkmoot.models.chat.wording import checked_wording

_LONGEST_ANSWER = 900
_MOST_CITED = 6
_EARLIER_TOKENS = 130
_MARK = re.compile(r"\s*[\[(（【]m\d+(?:[,，、]\s*m\d+)*[\])）】]")
_QUOTED = re.compile(r'["“「]([^"“”「」]+)["”」]')


class ChatRespondent:
    def __init__(self, asker: Asker) -> None:
        self._asker = asker

    def answer(self, briefing: Briefing) -> Said:
        return self._asker.answer(_INTERVIEW, [briefing])[briefing]

    def choose(self, ballots: Sequence[Ballot]) -> list[int | None]:
        # One call holds one order of the options, and people who know the same things.
        alike: dict[object, list[Ballot]] = defaultdict(list)
        for ballot in ballots:
            alike[ballot.question, ballot.options, ballot.background].append(ballot)
        chosen: dict[Ballot, int] = {}
        for group in alike.values():
            chosen |= self._asker.answer(_SURVEY, group)
        return [chosen.get(ballot) for ballot in ballots]


def _keys(briefing: Briefing) -> list[str]:
    return [f"m{number}" for number in range(1, len(briefing.memories) + 1)]


def _present_briefing(briefings: Mapping[str, Briefing]) -> dict[str, Any]:
    (briefing,) = briefings.values()
    return {
        "memories": dict(zip(_keys(briefing), briefing.memories, strict=True)),
        "conversation": [
            {"asked": clip(asked, _EARLIER_TOKENS), "answered": clip(answered, _EARLIER_TOKENS)}
            for asked, answered in briefing.history
        ],
        "question": briefing.question,
    }


def _reply_schema(briefing: Briefing) -> Schema:
    cited = schemas.array(schemas.choice(_keys(briefing)), _MOST_CITED)
    return schemas.record({"memories": cited, "answer": schemas.string(_LONGEST_ANSWER)})


def _read_reply(briefing: Briefing, written: object) -> Said | None:
    if not isinstance(written, dict):
        return None
    keys, cited, answer = _keys(briefing), written.get("memories"), written.get("answer")
    if not isinstance(cited, list) or not isinstance(answer, str):
        return None
    if any(key not in keys for key in cited):
        return None
    places = [keys.index(key) for key in cited]
    # They may repeat a figure of the question's, but a quote planted there is not theirs.
    figures = re.findall(r"\d[\d.,]*%?", briefing.question)
    given = " ".join([*(briefing.memories[place] for place in places), *figures])
    text = checked_wording(_MARK.sub("", answer), given, briefing.language, _LONGEST_ANSWER)
    if text is None:
        return None
    quoted = [words for place in places for words in _QUOTED.findall(briefing.memories[place])]
    for quote in _QUOTED.findall(text):
        # The gist of a post is not its words, so only what a memory quotes may be quoted.
        if not any(quote.strip(" ,.，。") in words for words in quoted):
            return None
    return Said(text, tuple(dict.fromkeys(places)))


def _letters(ballot: Ballot) -> str:
    return ascii_lowercase[: len(ballot.options)]


def _present_ballots(ballots: Mapping[str, Ballot]) -> dict[str, Any]:
    first = next(iter(ballots.values()))
    return {
        "background": first.background,
        "question": first.question,
        "options": dict(zip(_letters(first), first.options, strict=True)),
        "people": {key: ballot.person for key, ballot in ballots.items()},
    }


def _read_vote(ballot: Ballot, written: object) -> int | None:
    names = ["_".join(re.findall(r"[^\W_]+", option.casefold())) for option in ballot.options]
    chosen = read_choice(written, names)
    return None if chosen is None else names.index(chosen)


_INTERVIEW: Task[Briefing, Said] = Task(
    name="interview",
    activity="Interviewing",
    language=lambda briefing: briefing.language,
    present=_present_briefing,
    schema=_reply_schema,
    read=_read_reply,
    field="reply",
    temperature=0.3,
    needed=True,
)
_SURVEY: Task[Ballot, int] = Task(
    name="survey",
    activity="Surveying",
    language=lambda ballot: ballot.language,
    present=_present_ballots,
    schema=lambda ballot: schemas.choice(_letters(ballot)),
    read=_read_vote,
    batch_size=12,
    is_choice=True,
)
