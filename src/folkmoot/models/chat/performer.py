"""The performer's tasks, by a chat model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, get_args

from folkmoot.core.roles.performer import (
    UNAIMED,
    WORDED,
    Move,
    Persona,
    Public,
    Rating,
    Scene,
    Seen,
    Turn,
    Words,
)
from folkmoot.models.chat import schemas
from folkmoot.models.chat.asking import Asker
from folkmoot.models.chat.exchange import Request, Schema
from folkmoot.models.chat.judge import STANCES
from folkmoot.models.chat.parsing import read_choice
from folkmoot.models.chat.task import Task, clip
from folkmoot.models.chat.wording import checked_wording

_MOVES: dict[str, Move] = {move: move for move in get_args(Move)}
_PLATFORMS = ("microblog", "forum")
_NO_TARGET = "none"
# The model picks a word, and these are the numbers that the words stand for (assumed).
_STEPS = (0.8, 0.4, 0.0, -0.4, -0.8)
_STANCES = dict(zip(STANCES, _STEPS, strict=True))
_APPEALS = dict(zip(("wins", "helps", "neither", "grates", "offends"), _STEPS, strict=True))
_LONGEST = {"en": 280, "zh": 140}
"""Characters in a post or a note."""
_MOST_RATINGS = 80
"""In one answer."""
# Tokens that each part of a prompt may take.
_PROPOSAL, _NAME, _ABOUT, _POST, _STATEMENT, _RECALLED, _CONCERN = 150, 25, 70, 140, 400, 70, 30


@dataclass(frozen=True)
class _Part:
    scene: Scene
    voice: Persona


class _SceneTask(Task[_Part, Turn]):
    """A call holds one scene, or part of one, and draws that scene's sample."""

    def batches(self, items: Sequence[_Part]) -> list[list[_Part]]:
        return [list(parts) for _, parts in groupby(items, key=lambda part: part.scene)]

    def request(self, batch: Sequence[_Part], sample: int) -> Request:
        return replace(super().request(batch, sample), sample=batch[0].scene.sample + sample)


class ChatPerformer:
    def __init__(self, asker: Asker) -> None:
        self._asker = asker

    def take_turns(self, scenes: Sequence[Scene]) -> dict[str, Turn]:
        parts = [_Part(scene, voice) for scene in scenes for voice in scene.voices]
        return {part.voice.id: turn for part, turn in self._asker.attempt(_TURNS, parts).items()}

    def rate_posts(self, posts: Sequence[Words], public: Public) -> dict[Words, Rating]:
        return self._asker.attempt(_rating_task(public), posts)


def _present_scene(parts: Mapping[str, _Part]) -> dict[str, Any]:
    scene = next(iter(parts.values())).scene
    data = {
        "proposal": clip(scene.proposal, _PROPOSAL),
        "hour": scene.hour,
        "earlier": [_present_post(post, _RECALLED) for post in scene.recalled],
        "feed": {label: _present_post(post, _POST) for label, post in _labelled(scene).items()},
        "voices": {
            key: {
                "name": clip(part.voice.name, _NAME),
                "about": clip(part.voice.about, _ABOUT * (3 if scene.secrets else 1)),
                "stance": min(_STANCES, key=lambda word: abs(_STANCES[word] - part.voice.stance)),
            }
            for key, part in parts.items()
        },
    }
    if scene.secrets:
        points = [clip(point, _RECALLED) for point in scene.secrets.points]
        data |= {"points": points, "note": scene.secrets.note}
    return data


def _present_post(post: Seen, tokens: int) -> dict[str, Any]:
    fields = {
        "by": clip(post.author, _NAME) or "news",
        "answers": clip(post.answers, _NAME),
        "reposted": post.is_repost,
        "on": post.platform,
        "votes": post.votes,
        "text": clip(post.text, _STATEMENT if post.is_statement else tokens),
    }
    return {"hour": post.hour} | {name: value for name, value in fields.items() if value}


def _labelled(scene: Scene) -> dict[str, Seen]:
    return {f"p{number}": post for number, post in enumerate(scene.feed, start=1)}


def _targets(part: _Part) -> dict[str, Seen]:
    labelled = _labelled(part.scene).items()
    return {label: post for label, post in labelled if post.principal != part.voice.id}


def _bears(target: Seen, move: str) -> bool:
    """The news has no author to follow or mute."""
    return bool(target.author) or move not in ("follow", "mute")


def _turn_schema(part: _Part) -> Schema:
    targets, words = _targets(part), schemas.string(_LONGEST[part.scene.language], 0)
    possible = [m for m in _MOVES if m in UNAIMED or any(_bears(t, m) for t in targets.values())]
    fields = {
        "move": schemas.choice(possible),
        # Offered "none" beside real targets, a weak model replies to it.
        "target": schemas.choice(targets or [_NO_TARGET]),
        "platform": schemas.choice(_PLATFORMS),
        "text": words,
    }
    return schemas.record(fields | ({"note": words} if part.scene.secrets else {}))


def _read_turn(part: _Part, answer: object) -> Turn | None:
    if not isinstance(answer, dict):
        return None
    move = _MOVES.get(read_choice(answer.get("move"), list(_MOVES)) or "")
    if move is None:
        return None
    targets, target = _targets(part), None
    if move not in UNAIMED:
        target = targets.get(read_choice(answer.get("target"), list(targets)) or "")
        if target is None:
            return None
    # The schema cannot tie a move to its target or its words. A pair that does nothing is a wait.
    written = answer.get("text")
    is_blank = move in WORDED and isinstance(written, str) and not written.strip()
    if is_blank or (target and not _bears(target, move)):
        move, target = "wait", None
    platform = read_choice(answer.get("platform"), _PLATFORMS) or (target and target.platform)
    text = _checked(written, part) if move in WORDED else ""
    if text is None or not (platform or move == "wait"):
        return None
    note = _checked(answer.get("note"), part) if part.scene.secrets else None
    return Turn(move, platform or _PLATFORMS[0], target, text, note or "")


def _checked(written: object, part: _Part) -> str | None:
    scene, voice = part.scene, part.voice
    posts = (*scene.feed, *scene.recalled)
    given = [scene.proposal, voice.name, voice.about, *(post.text for post in posts)]
    given += [post.author for post in posts if post.principal]
    given += scene.secrets.points if scene.secrets else ()
    return checked_wording(written, "\n".join(given), scene.language, _LONGEST[scene.language])


_TURNS = _SceneTask(
    name="take_turns",
    activity="Voicing principals",
    language=lambda part: part.scene.language,
    present=_present_scene,
    schema=_turn_schema,
    read=_read_turn,
    temperature=0.8,
)


def _rating_task(public: Public) -> Task[Words, Rating]:
    concerns = {f"c{number}": each for number, each in enumerate(public.concerns, start=1)}
    scales = {"stance": _STANCES} | dict.fromkeys(concerns, _APPEALS)

    def present(posts: Mapping[str, Words]) -> dict[str, Any]:
        return {
            "proposal": clip(public.proposal, _PROPOSAL),
            "concerns": {
                label: {"want": clip(want, _CONCERN), "fear": clip(fear, _CONCERN)}
                for label, (_, want, fear) in concerns.items()
            },
            "posts": {
                key: ({"answering": clip(post.answering, _RECALLED)} if post.answering else {})
                | {"text": post.text}
                for key, post in posts.items()
            },
        }

    def read(_: Words, answer: object) -> Rating | None:
        if not isinstance(answer, dict):
            return None
        values = {}
        for label, scale in scales.items():
            if (word := read_choice(answer.get(label), list(scale))) is None:
                return None
            values[label] = scale[word]
        appeal = {name: values[label] for label, (name, *_) in concerns.items() if values[label]}
        return Rating(values["stance"], appeal)

    return Task(
        name="rate_posts",
        activity="Rating new posts",
        language=lambda _: public.language,
        present=present,
        schema=lambda _: schemas.record({k: schemas.choice(v) for k, v in scales.items()}),
        read=read,
        batch_size=max(1, _MOST_RATINGS // len(scales)),
    )
