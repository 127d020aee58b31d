"""The fitness probes, as a chat model is asked them."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any

from folkmoot.core.language import Language
from folkmoot.core.roles.examinee import ACTIVITY, Question
from folkmoot.core.tasks import Verdict
from folkmoot.models.chat import schemas
from folkmoot.models.chat.asking import Asker
from folkmoot.models.chat.judge import ENTAIL, STANCE, Pair
from folkmoot.models.chat.parsing import read_choice
from folkmoot.models.chat.task import Task

_LONGEST_POST = {"en": 200, "zh": 70}


class ChatExaminee:
    def __init__(self, asker: Asker) -> None:
        self._asker = asker

    def entail(self, pairs: Sequence[Pair]) -> list[float | None]:
        return self._leans(ENTAIL, pairs)

    def judge_stance(self, pairs: Sequence[Pair]) -> list[float | None]:
        return self._leans(STANCE, pairs)

    def choose(self, questions: Sequence[Question], language: Language) -> list[str | None]:
        task: Task[Question, str] = Task(
            name="probe_choices",
            activity=ACTIVITY,
            language=lambda _: language,
            present=lambda asked: {"questions": {key: _show(q) for key, q in asked.items()}},
            schema=lambda question: schemas.choice(_lettered(question)),
            read=_read_option,
            batch_size=len(questions),
            is_choice=True,
        )
        return self._asker.ask_once(task, questions)

    def post(self, scenes: Sequence[str], language: Language) -> list[str | None]:
        task: Task[str, str] = Task(
            name="probe_posts",
            activity=ACTIVITY,
            language=lambda _: language,
            present=lambda asked: {"scenes": dict(asked)},
            schema=lambda _: schemas.string(_LONGEST_POST[language], 6),
            read=lambda _, post: post if isinstance(post, str) and post.strip() else None,
            batch_size=len(scenes),
            temperature=0.7,
        )
        return self._asker.ask_once(task, scenes)

    def _leans(self, task: Task[Pair, Verdict], pairs: Sequence[Pair]) -> list[float | None]:
        return [each.lean if each else None for each in self._asker.ask_once(task, pairs)]


def _lettered(question: Question) -> dict[str, str]:
    return dict(zip(ascii_lowercase, question.options, strict=False))


def _show(question: Question) -> dict[str, Any]:
    return {"situation": question.text, "options": _lettered(question)}


def _read_option(question: Question, answer: object) -> str | None:
    if isinstance(answer, str) and answer in question.options:
        return answer
    options = _lettered(question)
    return options.get(read_choice(answer, list(options)) or "")
