"""The words of the trace."""

from folkmoot.core.language import Language
from folkmoot.core.phrases import load_phrases


def phrase(language: Language, key: str, **fields: object) -> str:
    return load_phrases(__package__, language)[key].format(**fields)
