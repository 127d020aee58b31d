"""The stock lines of a mind, in its agent's language."""

from collections.abc import Mapping

from folkmoot.core.language import Language
from folkmoot.core.phrases import load_phrases
from folkmoot.worlds.modules.acting.words import language_of
from folkmoot.worlds.modules.agent import AgentBase


def phrases(language: Language) -> Mapping[str, str]:
    return load_phrases(__package__, language)


def line(agent: AgentBase, key: str, **slots: object) -> str:
    return phrases(language_of(agent.name, agent.get_profile()))[key].format(**slots)


def in_character(agent: AgentBase, table: str, **slots: object) -> str:
    """The line of one of its drives, drawn by their strength."""
    drives = agent.drives()
    drive = max(drives, key=lambda name: drives[name] * agent.random.random())
    return line(agent, f"{table}.{drive}", **slots)
