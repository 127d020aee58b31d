"""The terminal's own words about a study, in that study's language."""

from collections.abc import Mapping

from folkmoot.core.language import Language, detect_language, is_traditional
from folkmoot.core.phrases import load_phrases

Words = Mapping[str, str]


def words_for(text: str = "", language: Language | None = None) -> Words:
    """In the script of `text`, and in its language unless another is given."""
    language = language or detect_language(text)
    return load_phrases(__package__, language, language == "zh" and is_traditional(text))
