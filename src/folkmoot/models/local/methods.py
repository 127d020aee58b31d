"""How each task is answered: by which model and head, and in what stored form."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import astuple, dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

from folkmoot.core.keys import content_key
from folkmoot.core.tasks import Mention
from folkmoot.models.local.checkpoints import (
    CONVERSION_VERSION,
    ENGLISH_NAMES,
    INFERENCE,
    MEANING,
    Checkpoint,
)
from folkmoot.models.local.fitted import Head, head_digest, load_head
from folkmoot.models.local.tagging import Tagger

if TYPE_CHECKING:
    from folkmoot.models.local.encoder import Encoder

Task = Literal[
    "find_mentions", "embed", "entail", "judge_stance", "read_acts", "check_draft", "read_style"
]
Item = tuple[str, ...]
Answerer = Callable[..., bytes]


@dataclass(frozen=True)
class Method:
    task: Task
    label: str
    checkpoint: Checkpoint
    build: Callable[..., Answerer]
    """Takes the encoder, and the head if there is one. Imports the runtime only when called."""
    head: str | None = None
    version: int = 1
    """Raise it when a change of code gives the same item another reply."""

    def key(self, item: Item) -> str:
        model = self.checkpoint.revision, CONVERSION_VERSION, self.head and head_digest(self.head)
        return content_key("local", model, self.task, self.version, item)

    def load(self, encoder: Encoder) -> Answerer:
        return self.build(encoder, load_head(self.head)) if self.head else self.build(encoder)


def _embedding(encoder: Encoder) -> Callable[[str], bytes]:
    from folkmoot.models.local.meaning import embed_text

    return lambda text: embed_text(encoder, text).astype("<f4").tobytes()


def _styling(encoder: Encoder, *, deepest: int) -> Callable[[str], bytes]:
    from folkmoot.models.local.style import pool_layers

    return lambda text: pool_layers(encoder, text, deepest).astype("<f2").tobytes()


def _entailing(encoder: Encoder) -> Callable[[str, str], bytes]:
    from folkmoot.models.local.inference import Inference

    entail = Inference(encoder).entail
    return lambda text, statement: _as_json(astuple(entail(text, statement)))


def _judging(encoder: Encoder, head: Head) -> Callable[[str, str], bytes]:
    from folkmoot.models.local.stance import judge_stance

    return lambda text, claim: _as_json(astuple(judge_stance(encoder, head, text, claim)))


def _reading_acts(encoder: Encoder, head: Head) -> Callable[[str], bytes]:
    from folkmoot.models.local.acts import score_acts

    return lambda text: _as_json(score_acts(encoder, head, text))


def _scoring_pairs(encoder: Encoder, head: Head) -> Callable[[str, str], bytes]:
    from folkmoot.models.local.discretion import score_pair

    return lambda said, sentence: _as_json(score_pair(encoder, head, said, sentence))


def _english_naming(encoder: Encoder, head: Head) -> Callable[[str], bytes]:
    from folkmoot.models.local.english_names import find_english_names

    return _naming(partial(find_english_names, encoder, Tagger(head)))


def _chinese_naming(encoder: Encoder, head: Head) -> Callable[[str], bytes]:
    from folkmoot.models.local.chinese_names import find_chinese_names

    return _naming(partial(find_chinese_names, encoder, Tagger(head)))


def _naming(find: Callable[[str], list[Mention]]) -> Callable[[str], bytes]:
    return lambda text: _as_json([astuple(mention) for mention in find(text)])


def _as_json(reply: object) -> bytes:
    return json.dumps(reply).encode()


EMBED = Method("embed", "Indexing meaning", MEANING, _embedding)
ENTAIL = Method("entail", "Weighing statements", INFERENCE, _entailing)
STANCE = Method("judge_stance", "Judging stances", INFERENCE, _judging, "stance")
ENGLISH = Method("find_mentions", "Finding names", ENGLISH_NAMES, _english_naming, "english_names")
CHINESE = Method("find_mentions", "Finding names", INFERENCE, _chinese_naming, "chinese_names")
ACTS = Method("read_acts", "Reading the statement", INFERENCE, _reading_acts, "acts")
SENSITIVE = Method("check_draft", "Checking the draft", INFERENCE, _scoring_pairs, "sensitive")
DISCLOSURE = Method("check_draft", "Checking the draft", INFERENCE, _scoring_pairs, "disclosure")
OVERREACH = Method("check_draft", "Checking the draft", INFERENCE, _scoring_pairs, "overreach")
STYLE = Method("read_style", "Reading the messages", MEANING, partial(_styling, deepest=12))
FINER_STYLE = Method("read_style", "Reading them closely", INFERENCE, partial(_styling, deepest=10))
METHODS = (
    *(EMBED, ENTAIL, STANCE, ACTS, ENGLISH, CHINESE),
    *(SENSITIVE, DISCLOSURE, OVERREACH, STYLE, FINER_STYLE),
)
