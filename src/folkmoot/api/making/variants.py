"""The options to compare, and how they become a scenario's arms."""

import os
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from folkmoot.api.arguments import PathLike, load_documents
from folkmoot.core.errors import InputError
from folkmoot.core.progress import Progress
from folkmoot.worlds.platforms.references import suggestion
from folkmoot.worlds.platforms.scenario import Scenario
from folkmoot.worlds.platforms.scenario_faults import checked, spelled_as_option
from folkmoot.worlds.platforms.scenario_file import typed_settings

Fields = dict[str, Any]
"""What is said of one arm, under the keys of `[[arms]]`. The speaker is as the user wrote it."""


@dataclass(frozen=True)
class Variant:
    """One option to compare with silence. What is left out keeps its value, or its default."""

    text: PathLike | None = None
    """The statement, word for word. A `Path` names a document that holds it."""
    speaker: str | None = None
    """A name, or a principal's id. Usually the organisation that the question is about."""
    platform: Literal["microblog", "forum", "both"] | None = None
    round: int | None = None
    """When the statement and the settings arrive. Usually a twelfth of the way in."""
    reach: float | None = None
    """The share of the crowd that hears the statement off the platforms. Usually 0.3."""
    settings: Mapping[str, str | float] = field(default_factory=dict)
    """The settings that change in this arm."""
    news: Mapping[int, PathLike] = field(default_factory=dict)
    """By round, news that breaks only in this arm."""


def read_variants(
    variants: Mapping[str, PathLike | Variant], speaker: str | None, progress: Progress
) -> dict[str, Fields]:
    if speaker is not None and not variants:
        raise InputError("--speaker says who issues the variants. Add --variant NAME=TEXT.")
    found = {}
    for name, given in variants.items():
        variant = given if isinstance(given, Variant) else Variant(given)
        fields = {key: value for key, value in vars(variant).items() if value not in (None, {})}
        if variant.text is not None:
            fields["text"] = _words(variant.text, f"--variant {name}", progress)
        if speaker is not None:
            fields.setdefault("speaker", speaker)
        if not fields.get("speaker", "usual").strip():
            raise InputError(f"The speaker of {name} is empty. Give a name, or leave it out.")
        if variant.settings:
            fields["settings"] = typed_settings(variant.settings)
        if variant.news:
            fields["news"] = [
                {"round": round, "text": _words(text, f"--arm {name}.news@{round}", progress)}
                for round, text in variant.news.items()
            ]
        found[unicodedata.normalize("NFC", name)] = fields
    return found


def _words(given: PathLike, option: str, progress: Progress) -> str:
    if isinstance(given, os.PathLike):
        return load_documents(Path(given), progress)[0].text.strip()
    if not isinstance(given, str):
        raise InputError(f"{option} is {given!r}. Give its words, a Path or a Variant.")
    if any("\ud800" <= letter <= "\udfff" for letter in given):
        raise InputError(f"{option} is not valid text. Save it in a file, and give that as @FILE.")
    if not any(letter.isalnum() for letter in given):
        raise InputError(
            f"{option} has no words. Write some, or leave it out: the baseline is already silent."
        )
    return given.replace("\r\n", "\n").strip()


def with_arms(scenario: Scenario, changes: Mapping[str, Fields], drop: Iterable[str]) -> Scenario:
    """The scenario with these fields set. Speakers are left for casting to seat."""
    arms = {arm.name: arm.model_dump(exclude_unset=True) for arm in scenario.arms}
    for name in drop:
        if name not in arms:
            mend = suggestion(name, arms) if arms else "it has none"
            raise InputError(f"--drop {name} names no arm of this study; {mend}")
        del arms[name]
    for name, fields in changes.items():
        arm = arms.setdefault(name, {"name": name})
        if fields.get("text", arm.get("text")) != arm.get("text"):
            arm.pop("appraisal", None)  # Even the user's own figures were for other words.
        arm |= {key: value for key, value in fields.items() if key != "speaker"}
    tables = scenario.model_dump(exclude_unset=True) | {"arms": list(arms.values())}
    return checked(tables, "these options", spelled_as_option)
