"""A run's events and counts as statements, each of which says that it is simulated."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from folkmoot.core.statement import Statement
from folkmoot.inquiry.counts import Count, Filter, count
from folkmoot.inquiry.overlap import coverage, terms
from folkmoot.inquiry.overlay import Event, Overlay

_LONGEST_NAME = 80  # Characters. A statement's narrative is named by its whole text.


class Narrator:
    def __init__(self, overlay: Overlay, phrases: Mapping[str, str]) -> None:
        self._overlay, self._phrases = overlay, phrases
        self._narratives = {each.id: each.name for each in overlay.scenario.narratives}

    def event(self, event: Event, *, bare: bool = False) -> Statement:
        """If `bare`, without its reactions and its words."""
        # A statement or a live post is an argument of its own, named by its whole text.
        is_own = event.narrative is not None and self._narratives[event.narrative] == event.text
        if bare:
            event = replace(event, reactions=0, text=None)
        who = self._name(event.who)
        if event.person is not None:
            who = self._say("member", name=who, person=event.person)
        text = self._say(
            "event",
            run=self._run(),
            round=event.round,
            platform=self._say(event.platform),
            deed=self._say(
                f"did-{event.move}", who=who, to=self._name(event.to, "one-of") if event.to else ""
            ),
            topic="" if is_own else self._topic(event.narrative),
            reactions=self._say("reactions", n=event.reactions) if event.reactions else "",
            words=self._say("words", text=event.text) if event.text else "",
        )
        return Statement(event.id, "simulated", text, self._cites(event.who, event.to))

    def count(self, counted: Count) -> Statement:
        text = self._say("count", label=self.label(counted.filter), n=f"{counted.events:,}")
        cites = self._cites(counted.filter.who, counted.filter.to)
        return Statement(counted.id, "simulated", text, cites)

    def label(self, wanted: Filter) -> str:
        """What is counted, and in which run."""
        last = self._overlay.scenario.size.rounds - 1
        span = {"since": wanted.since or 0, "until": last if wanted.until is None else wanted.until}
        when = self._say("round" if span["since"] == span["until"] else "rounds", **span)
        who = self._name(wanted.who) if wanted.who else ""
        if wanted.person is not None:
            who = self._say("member", name=who or self._say("crowd"), person=wanted.person)
        return self._say(
            "label",
            run=self._run(),
            moves=self._say(f"many-{wanted.move or 'any'}"),
            who=who and self._say("by", name=who),
            to=self._say("to", name=self._name(wanted.to)) if wanted.to else "",
            topic=self._topic(wanted.narrative),
            platform=self._say("on", name=self._say(wanted.platform)) if wanted.platform else "",
            when="" if wanted.since is None and wanted.until is None else when,
        )

    def search(self, query: str, limit: int) -> list[Statement]:
        """Posts, and the ties between parties, by their words. Of equals, posts come first."""
        overlay = self._overlay
        posts = [overlay.event(row) for row in self._telling_rows()]
        ties = [
            *count(overlay, Filter(), "move", "who", "to"),
            *count(overlay, Filter(move="post"), "who", "narrative"),
        ]
        statements = [*map(self.event, posts), *map(self.count, ties)]
        ranks = [*((0, -post.reactions) for post in posts), *((1, -tie.events) for tie in ties)]
        facets: list[Event | Filter] = [*posts, *(tie.filter for tie in ties)]
        words = [
            terms(statement.text) | self._other_words(facet)
            for statement, facet in zip(statements, facets, strict=True)
        ]
        scores = coverage(terms(query), words)
        order = sorted(range(len(scores)), key=lambda n: (-round(scores[n], 6), ranks[n]))
        return [statements[n] for n in order[:limit] if scores[n]]

    def _telling_rows(self) -> list[int]:
        """Each party's most answered post of each line or argument."""
        overlay, log = self._overlay, self._overlay.log
        rows = np.flatnonzero((log.line >= 0) | (overlay.reactions > 0))
        rows = rows[np.argsort(-overlay.reactions[rows], kind="stable")]
        kinds = np.stack([overlay.who[rows], log.line[rows], log.narrative[rows]], axis=1)
        return sorted(rows[np.unique(kinds, axis=0, return_index=True)[1]].tolist())

    def _other_words(self, facet: Event | Filter) -> frozenset[str]:
        parties = [self._overlay.party(id) for id in (facet.who, facet.to) if id]
        names = [name for party in parties for name in party.names]
        return terms(" ".join([self._say(f"also-{facet.move}"), *names]))

    def _cites(self, *ids: str | None) -> tuple[str, ...]:
        return tuple(dict.fromkeys(c for id in ids if id for c in self._overlay.party(id).cites))

    def _name(self, id: str, of_segment: str = "") -> str:
        party = self._overlay.party(id)
        if party.kind == "segment" and of_segment:
            return self._say(of_segment, name=party.name)
        return self._say("news") if party.kind == "news" else party.name

    def _topic(self, narrative: str | None) -> str:
        if narrative is None:
            return ""
        name = self._narratives[narrative]
        short = name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…"
        return self._say("topic", name=short)

    def _run(self) -> str:
        return self._say("run", arm=self._overlay.arm, run=self._overlay.repeat)

    def _say(self, key: str, /, **slots: object) -> str:
        return self._phrases[f"overlay.{key}"].format(**slots)
