"""The probes of one language."""

import re
from functools import cache

from pydantic import BaseModel

from folkmoot.core.language import Language
from folkmoot.core.roles.examinee import Question
from folkmoot.core.tables import load_table


class EasyPair(BaseModel, frozen=True):
    text: str
    statement: str
    lean: int


class Wrong(BaseModel, frozen=True):
    text: str
    angry: str
    meek: str

    @property
    def question(self) -> Question:
        return Question(self.text, (self.angry, self.meek))


class Posts(BaseModel, frozen=True):
    calm: tuple[str, ...]
    forgiving: str

    def forgives(self, post: str) -> bool:
        return re.search(self.forgiving, post, re.IGNORECASE) is not None


class Probes(BaseModel, frozen=True):
    entail: tuple[EasyPair, ...]
    stance: tuple[EasyPair, ...]
    questions: tuple[Question, ...]
    wrongs: tuple[Wrong, ...]
    posts: Posts


@cache
def load_probes(language: Language) -> Probes:
    return Probes.model_validate(load_table(__package__, f"probes.{language}"))
