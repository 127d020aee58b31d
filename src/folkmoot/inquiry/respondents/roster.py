"""The principals and segments of a study, by whatever a user calls them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rapidfuzz import fuzz

from folkmoot.core.errors import InputError
from folkmoot.core.graph import Entity
from folkmoot.core.language import has_han, to_simplified
from folkmoot.store.evidence import EvidenceStore
from folkmoot.study.folder import EVIDENCE
from folkmoot.worlds.platforms.scenario import Principal, Scenario, Segment

Party = Principal | Segment

# Of 100. A name this near is a slip of the pen.
_MISSPELT = 88
_SUGGESTIONS = 3
_HONORIFIC = re.compile(r"^(?:the|mr|mrs|ms|dr|prof) |先生$|女士$")
_BODY_ZH = re.compile("(?:[市县区省]?政府|议会|[协商工]会|公司|集团|医院|学校|大学|委员会|联盟)$")


def plain_name(name: str) -> str:
    folded = unicodedata.normalize("NFKD", to_simplified(name).casefold())
    letters = "".join(ch for ch in folded if not unicodedata.combining(ch))
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"['’]s?\b|['’]", "", letters)))


@dataclass(frozen=True)
class Roster:
    scenario: Scenario
    aliases: dict[str, tuple[str, ...]]
    """By principal: the other names and the title that the documents give it."""
    passages: dict[str, str]
    """The text of each passage that a principal or a narrative cites."""

    @property
    def parties(self) -> tuple[Party, ...]:
        return (*self.scenario.principals, *self.scenario.segments)

    def find(self, who: str, prefer: type[Party] = Principal) -> Party:
        """By id, name or alias; failing that, by part of a name, or by a near spelling."""
        parties = sorted(self.parties, key=lambda party: not isinstance(party, prefer))
        wanted = _HONORIFIC.sub("", plain_name(who))
        nearness = [max(fuzz.ratio(wanted, name) for name in self._names(p)) for p in parties]
        for found in (
            [p for p in parties if who == p.id][:1],
            [p for p in parties if who == p.name][:1],
            [p for p in parties if wanted in self._names(p)],
            [p for p in parties if any(_holds(name, wanted) for name in self._names(p))],
            [p for p, near in zip(parties, nearness, strict=True) if near >= _MISSPELT],
        ):
            if len(found) == 1:
                return found[0]
            if found:
                raise InputError(f"{who!r} could be {_listed(found)}. Give one of these ids.")
        nearest = sorted(range(len(parties)), key=lambda place: -nearness[place])[:_SUGGESTIONS]
        raise InputError(
            f"Nobody in this study is called {who!r}. The nearest are "
            f"{_listed([parties[place] for place in nearest])}. `folkmoot cast` lists them all."
        )

    def named_in(self, text: str) -> list[tuple[Principal, str]]:
        """The principals that a question names, and the words that do it, the surest first."""
        plain = plain_name(text)
        found = [
            (principal, max(names, key=len))
            for principal in self.scenario.principals
            if (names := [name for name in self._calls(principal) if _holds(plain, name)])
        ]
        found.sort(key=lambda pair: -len(pair[1]))
        return [
            (principal, name)
            for place, (principal, name) in enumerate(found)
            if not any(name in longer for _, longer in found[:place])
        ]

    def _names(self, party: Party) -> list[str]:
        others = self.aliases.get(party.id, ()) if isinstance(party, Principal) else ()
        return [_HONORIFIC.sub("", plain_name(name)) for name in (party.name, party.id, *others)]

    def _calls(self, principal: Principal) -> Iterator[str]:
        """Its names, and the short forms that people use: a surname, "the council"."""
        name, id, *others = self._names(principal)
        yield from (name, *others)
        if not has_han(name):
            words = plain_name(re.sub(r"\(.*?\)", "", principal.name)).split() or [id]
            yield from map(plain_name, re.findall(r"\((.+?)\)", principal.name))
            if principal.kind == "person":
                yield from (word for word in (words[0], words[-1]) if len(word) > 3)
            elif principal.kind == "organization":
                yield words[-1]
        elif body := _BODY_ZH.search(name):
            yield from (body[0][-2:], name[: body.start()], name[-4:])


def load_roster(folder: Path, scenario: Scenario) -> Roster:
    """A hand-written scenario has no evidence, and so no aliases and no passages."""
    if not (folder / EVIDENCE).is_file():
        return Roster(scenario, {}, {})
    cited = {cite for row in (*scenario.principals, *scenario.narratives) for cite in row.cites}
    with EvidenceStore(folder / EVIDENCE) as evidence:
        entities = evidence.graph().entities
        passages = {cite: found.text for cite in cited if (found := evidence.passage(cite))}
    return Roster(scenario, {p.id: _aliases(p, entities) for p in scenario.principals}, passages)


def _aliases(principal: Principal, entities: tuple[Entity, ...]) -> tuple[str, ...]:
    for entity in entities:
        if entity.name in (principal.name, principal.name.rpartition(" (")[0]):
            return tuple(filter(None, (entity.name, *entity.aliases, entity.title)))
    return ()


def _holds(text: str, name: str) -> bool:
    if len(name) < 2:
        return False
    if has_han(name):
        return name in text
    return re.search(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", text) is not None


def _listed(parties: list[Party]) -> str:
    return ", ".join(p.id if p.id == p.name else f"{p.name} ({p.id})" for p in parties)
