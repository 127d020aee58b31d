"""The report's own words, from one file for each language."""

from collections.abc import Sequence
from string import Formatter

from folkmoot.core.language import (
    Language,
    is_traditional,
    to_simplified,
    to_traditional,
)
from folkmoot.core.phrases import load_phrases
from folkmoot.report.record import Part, Phrase, Words, plain
from folkmoot.worlds.platforms.scenario import Scenario


class Phrasebook:
    """Only the templates change script, so names and quotes stay as they were written."""

    def __init__(self, language: Language, traditional: bool = False) -> None:
        self.tag = {"en": "en", "zh": "zh-Hant" if traditional else "zh-Hans"}[language]
        self.templates = dict(load_phrases("folkmoot.report", language, traditional))

    def say(self, key: str, /, **slots: Phrase | str) -> Phrase:
        """Fill a template. Where the slot `n` reads 1, its `-one` form is preferred."""
        template = self.templates[key]
        if "n" in slots and plain(_phrase(slots["n"])) == "1":
            template = self.templates.get(f"{key}-one", template)
        parts: list[Part] = []
        for literal, slot, _, _ in Formatter().parse(template):
            parts += _phrase(literal)
            if slot:
                parts += _phrase(slots[slot])
        return tuple(parts)

    def text(self, key: str, /, **slots: Phrase | str) -> str:
        return plain(self.say(key, **slots))

    def join(self, phrases: Sequence[Phrase], separator: str) -> Phrase:
        between = self.say(f"marks.{separator}")
        return tuple(part for phrase in phrases for part in (*between, *phrase))[len(between) :]

    def listed(self, phrases: Sequence[Phrase]) -> Phrase:
        if len(phrases) < 2:
            return self.join(phrases, "comma")
        return self.join([self.join(phrases[:-1], "comma"), phrases[-1]], "and")


def _phrase(slot: Phrase | str) -> Phrase:
    if isinstance(slot, str):
        return (Words(text=slot),) if slot else ()
    return slot


def phrasebook_for(scenario: Scenario) -> Phrasebook:
    if scenario.language != "zh":
        return Phrasebook(scenario.language)
    question = scenario.question
    # A question in English, or in characters that both scripts share, does not tell.
    tells = to_simplified(question) != to_traditional(question)
    return Phrasebook("zh", is_traditional(question if tells else scenario.proposal))
