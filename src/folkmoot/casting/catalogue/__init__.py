"""General knowledge of who cares about what, kept as data in both languages."""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from folkmoot.core.language import HAN, Language, to_simplified
from folkmoot.core.tables import load_table
from folkmoot.worlds.platforms.scenario import Rhythm


@dataclass(frozen=True)
class Words:
    """A pattern that matches from the start of a word, in any case and either script."""

    pattern: str = ""

    def find(self, text: str) -> list[re.Match[str]]:
        if not self.pattern:
            return []
        start = f"(?:(?<![a-z])|(?=[{HAN}]))"
        return list(re.finditer(f"{start}(?:{self.pattern})", to_simplified(text), re.I))


class ConcernWording(NamedTuple):
    name: str
    want: str
    fear: str
    argument_for: str = ""
    argument_against: str = ""


@dataclass(frozen=True)
class ConcernEntry:
    id: str
    words: Words
    wording: dict[Language, ConcernWording]


class GroupWording(NamedTuple):
    name: str
    stake: str


@dataclass(frozen=True)
class GroupEntry:
    id: str
    size: float
    engagement: float
    rhythm: Rhythm
    concerns: tuple[ConcernEntry, ...]
    words: Words
    needs: Words
    wording: dict[Language, GroupWording]
    everyday: bool = False


@dataclass(frozen=True)
class TopicEntry:
    id: str
    words: Words
    ties: dict[str, float]
    thing: dict[Language, str]


@dataclass(frozen=True)
class TroubleEntry:
    words: Words
    bodies: Words
    ties: dict[str, float]
    matter: dict[Language, str]
    unnamed: dict[Language, str]
    """What the organisation is called where the documents give it no name."""


@cache
def concerns() -> dict[str, ConcernEntry]:
    return {
        key: ConcernEntry(
            key,
            Words(table["words"]),
            {"en": ConcernWording(*table["en"]), "zh": ConcernWording(*table["zh"])},
        )
        for key, table in load_table(__name__, "concerns").items()
    }


@cache
def groups() -> dict[str, GroupEntry]:
    return {
        key: GroupEntry(
            key,
            table["size"],
            table["engagement"],
            table["rhythm"],
            tuple(concerns()[concern] for concern in table["concerns"]),
            Words(table.get("words", "")),
            Words(table.get("needs", "")),
            {"en": GroupWording(*table["en"]), "zh": GroupWording(*table["zh"])},
            table.get("everyday", False),
        )
        for key, table in load_table(__name__, "groups").items()
    }


@cache
def topics() -> dict[str, TopicEntry]:
    entries = {}
    for key, table in load_table(__name__, "topics").items():
        english, chinese = table.get("thing", ("", ""))
        thing: dict[Language, str] = {"en": english, "zh": chinese}
        entries[key] = TopicEntry(key, Words(table["words"]), table["ties"], thing)
    return entries


@cache
def troubles() -> dict[str, TroubleEntry]:
    return {
        key: TroubleEntry(
            Words(table["words"]),
            Words(table["bodies"]),
            table["ties"],
            {"en": table["en"][0], "zh": table["zh"][0]},
            {"en": table["en"][1], "zh": table["zh"][1]},
        )
        for key, table in load_table(__name__, "troubles").items()
    }
