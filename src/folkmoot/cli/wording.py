"""The language in which the terminal speaks of a study, and its own words in that language."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from folkmoot.cli.terminal import reader
from folkmoot.core.errors import UnreadableError
from folkmoot.core.language import Language, detect_language, is_traditional
from folkmoot.core.opening import read_text
from folkmoot.core.phrases import load_phrases
from folkmoot.study.folder import RESULTS, SCENARIO

Words = Mapping[str, str]

# As TOML or JSON. The file is not parsed, since a fault in it is among the things to be told.
_CHINESE = re.compile(r"""^(?:language|  "language")\s*[=:]\s*["'“]zh""", re.MULTILINE)
_QUESTION = re.compile(r"""^(?:question|  "question")\s*[=:](.{0,1000})""", re.MULTILINE)


def speak_as(text: str = "", language: Language | None = None) -> None:
    """In the script of `text`, and in its language unless another is given."""
    reader.language = language or detect_language(text)
    reader.traditional = reader.language == "zh" and is_traditional(text)


def speak_as_study(place: Path) -> None:
    """In the language of a study's folder, or of a scenario's file."""
    for file in filter(os.path.isfile, (place, place / SCENARIO, place / RESULTS)):
        with suppress(UnreadableError):
            if _CHINESE.search(text := read_text(file, "TOML")):
                speak_as("".join(_QUESTION.findall(text)[:1]), "zh")
            return


def speak_as_asked(study: Path, question: str) -> None:
    """As the answer will be: in the language of the question, if it has any words."""
    from folkmoot.inquiry.respondents.wording import language_of

    if any(map(str.isalpha, question)):
        speak_as(question, language_of(question))
    else:
        speak_as_study(study)


def own_words() -> Words:
    return load_phrases(__package__, reader.language, reader.traditional)


def arm_name(arm: str) -> str:
    return own_words()["world.baseline"] if arm == "baseline" else arm
