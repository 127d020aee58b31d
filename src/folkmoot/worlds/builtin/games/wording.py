"""The games' rules and a player's account of itself, in English or Chinese."""

from collections.abc import Mapping
from typing import Any

from folkmoot.core.language import Language, has_han
from folkmoot.core.phrases import load_phrases


def phrase(language: Language, key: str, /, **values: object) -> str:
    return load_phrases(__package__, language)[key].format_map(values)


def language_of(profile: Mapping[str, Any]) -> Language:
    """The profile's `language`, or else Chinese if any of it is written so."""
    if given := profile.get("language"):
        return "zh" if str(given).lower().startswith(("zh", "chinese", "中")) else "en"
    return "zh" if has_han(str(profile)) else "en"
