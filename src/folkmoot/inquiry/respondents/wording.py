"""The words of an answer, in the language and script of the question."""

import re
from collections.abc import Iterable

from folkmoot.core.errors import InputError
from folkmoot.core.language import Language, detect_language, is_traditional
from folkmoot.core.phrases import load_phrases
from folkmoot.core.text import storable

_LONGEST_QUESTION = 1000
_DAY = 24 * 60
_OPENS_IN_ENGLISH = re.compile(
    r"(?:what|why|who|how|which|when|where|do|did|does|have|has|are|is|would|will|should|tell)\b",
    re.IGNORECASE,
)


def checked_question(text: str) -> str:
    question = " ".join(storable(text).split())
    if not any(character.isalpha() for character in question):
        raise InputError('The question is empty. Ask one, as in "Do you support the plan?"')
    if len(question) > _LONGEST_QUESTION:
        raise InputError(
            f"The question has {len(question)} characters. Keep it within {_LONGEST_QUESTION}."
        )
    return question


def language_of(question: str) -> Language:
    """A long name in the other language does not decide it."""
    if _OPENS_IN_ENGLISH.match(question):
        return "en"
    return "zh" if re.search("[你您吗嗎呢]", question) else detect_language(question)


class Wording:
    def __init__(self, text: str, language: Language | None = None) -> None:
        self.language: Language = language or language_of(text)
        self.traditional = self.language == "zh" and is_traditional(text)
        self._templates = load_phrases("folkmoot.inquiry", self.language, self.traditional)

    def __call__(self, key: str, /, **slots: object) -> str:
        return self._templates[key].format(**slots)

    def get(self, key: str) -> str | None:
        return self._templates.get(key)

    def listed(self, items: Iterable[str]) -> str:
        *firsts, last = items
        return self("recall.and").join(filter(None, (self("recall.comma").join(firsts), last)))

    def length(self, minutes: int) -> str:
        """Of time, exactly. Days are counted from two on."""
        days = minutes // _DAY if minutes >= 2 * _DAY else 0
        hours, rest = divmod(minutes - days * _DAY, 60)
        return self("time.and").join(
            self(f"time.{unit}" + "-one" * (n == 1), n=n)
            for unit, n in (("days", days), ("hours", hours), ("minutes", rest))
            if n
        )

    def joined(self, sentences: Iterable[str]) -> str:
        return self("recall.space").join(filter(None, sentences))


def unended(text: str) -> str:
    return text.strip().rstrip(".。")
