"""A finished study, opened for reading: what every id stands for, and the claims to be had."""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from folkmoot.casting.revision.stances import overruling_notes
from folkmoot.core.errors import InputError
from folkmoot.core.graph import Graph
from folkmoot.core.language import Language
from folkmoot.core.phrases import load_phrases
from folkmoot.core.statement import Origin, Statement
from folkmoot.evidence.voices import find_utterances
from folkmoot.inquiry.choosing import choose_arm, choose_repeat
from folkmoot.inquiry.counts import Count, count, read_count_id
from folkmoot.inquiry.naming import Subject, subjects_of
from folkmoot.inquiry.overlap import terms
from folkmoot.inquiry.overlay import Event, Overlay
from folkmoot.inquiry.overlay_wording import Narrator
from folkmoot.report.draft import Draft
from folkmoot.report.notes import note_for
from folkmoot.report.phrasebook import Phrasebook
from folkmoot.report.record import (
    MODEL_TOPIC,
    Claim,
    Figure,
    Note,
    Phrase,
    Quote,
    Words,
    read_record,
    study_key,
)
from folkmoot.report.sources import find_evidence, load_graph, load_sources
from folkmoot.store.study import open_study
from folkmoot.study.folder import RESULTS, existing_study
from folkmoot.study.ranking import Ranking, rank
from folkmoot.study.results import Results
from folkmoot.study.runs import load_study

ACTION_ID = re.compile(r"act-([\w-]+)\.(\d{1,9})\.(\d{1,12})")
_ORIGINS: dict[str, Origin] = {
    "src": "source",
    **dict.fromkeys(("scn", "ent", "rel", "pos", "bkt"), "inferred"),
}


def origin_of(claim: Claim) -> Origin:
    """A claim is no firmer than the least firm thing that it cites."""
    origins = {_ORIGINS.get(cite.partition("-")[0], "simulated") for cite in claim.cites}
    if "simulated" in origins:
        return "simulated"
    return "source" if origins == {"source"} else "inferred"


def sources_of(claim: Claim) -> tuple[str, ...]:
    """Its cites, with each estimate that the report would show under the note of another."""
    figures = (part.source for part in claim.parts if isinstance(part, Figure))
    return tuple(dict.fromkeys([*claim.cites, *(each for each in figures if each != "scn-size")]))


class Dossier:
    def __init__(
        self,
        folder: Path,
        language: Language | None = None,
        *,
        traditional: bool = False,
        writable: bool = False,
    ) -> None:
        with open_study(existing_study(folder)) as store:
            self.study, self._edition = load_study(store), store.edition()
        self.folder = folder
        self.writable = writable
        """Whether an interview may be saved, so that it can be cited."""
        self.language = language or self.study.scenario.language
        self.draft = Draft(folder, self.study, load_sources(folder), self.language)
        self._reworded = self.language != self.study.scenario.language
        if traditional and self.draft.phrases.tag != "zh-Hant":
            self._reworded, self.draft.phrases.tag = True, "zh-Hant"
            self.draft.phrases.templates = Phrasebook("zh", traditional).templates
        script = self.draft.phrases.tag == "zh-Hant"
        self._phrases = load_phrases("folkmoot.inquiry", self.language, script)

    @cached_property
    def results(self) -> Results:
        if self._edition is None or read_record(self._edition.record).study != study_key(
            self.study
        ):
            raise InputError(
                f"The runs in {self.folder} have no report yet. Run the same command again."
            )
        return Results.model_validate_json(self._edition.renditions[RESULTS])

    @cached_property
    def claims(self) -> list[Claim]:
        """What code wrote in the report, in the dossier's language. The verdict comes first."""
        results = self.results
        if self._edition and not self._reworded:
            published = read_record(self._edition.record).claims[1:]
            return [claim for claim in published if not claim.topic.startswith(MODEL_TOPIC)]
        from folkmoot.report.blocks import claims_in
        from folkmoot.report.compose import compose
        from folkmoot.report.sections.limits import Judge

        judge = Judge(results.model, results.mock, results.usage.failed_calls, results.fitness)
        return list(claims_in(compose(self.draft, judge).blocks))

    @cached_property
    def graph(self) -> Graph:
        return load_graph(self.folder)

    @cached_property
    def subjects(self) -> list[Subject]:
        return subjects_of(self.study.scenario, self.graph)

    @cached_property
    def ranking(self) -> Ranking | None:
        return rank(self.study) if self.study.scenario.arms else None

    @cached_property
    def speakers(self) -> dict[str, set[str]]:
        """For each passage in which someone speaks, their entities and the bodies of those."""
        entities = {entity.id: entity for entity in self.graph.entities}
        found: dict[str, set[str]] = {}
        for said in find_utterances(self.graph, self.draft.sources.documents):
            bodies = self.graph.bodies_of(entities[said.entity])
            found.setdefault(said.passage.id, set()).update({said.entity, *bodies})
        return found

    @cached_property
    def vocabulary(self) -> Counter[str]:
        """How many passages hold each term."""
        return Counter(t for each in self.draft.sources.passages.values() for t in terms(each.text))

    def about(self, *topics: str) -> list[Claim]:
        """The report's claims whose topic begins with one of these, in the report's order."""
        return [claim for claim in self.claims if claim.topic.startswith(topics)]

    def overlay(self, arm: str | None = None, run: int | None = None) -> Overlay:
        runs = choose_arm(self.study, arm)
        return self.draft.facts.overlay(runs.arm, choose_repeat(runs, run))

    def narrator(self, overlay: Overlay) -> Narrator:
        return Narrator(overlay, self._phrases)

    def counted(self, found: Count) -> Claim:
        label = self.narrator(self.overlay(found.arm, found.repeat)).label(found.filter)
        return self.draft.state("found.count", label=label, n=self.draft.figure(found.id, "events"))

    def happened(self, overlay: Overlay, event: Event) -> Claim:
        bare = self.narrator(overlay).event(event, bare=True)
        return self.draft.state(
            "found.event",
            event=bare.text,
            n=self.draft.figure(event.id, "reactions"),
            words=self.draft.say("found.words", words=self.uttered(event.text, event.id))
            if event.text
            else "",
        )

    def uttered(self, words: str, source: str) -> Phrase:
        """Simulated words. Quotation marks are kept for the documents."""
        return self.draft.say("found.uttered", words=(Quote(text=words, passage=source),))

    def stated(self, statement: Statement) -> Claim:
        """A match of a search, in typed parts."""
        if statement.origin == "source":
            quote = Quote(text=statement.text, passage=statement.id)
            return self.draft.claim(self.draft.in_quotes(quote))
        if statement.id.startswith("act-"):
            return self.happened(*self._event(statement.id))
        if statement.id.startswith("cnt-"):
            return self.counted(self._count(statement.id))
        remark = overruling_notes(self.study.scenario, self.graph).get(statement.id, "")
        text = f"{statement.text} {remark}".strip()
        return Claim(parts=(Words(text=text),), cites=(statement.id,))

    def note(self, id: str) -> Note:
        """Raises `LookupError`, `ValueError` or `InputError` for an id that names nothing."""
        if id.startswith("cnt-"):
            return Note(id=id, origin="simulated", parts=self.counted(self._count(id)).parts)
        if id.startswith("act-"):
            return Note(id=id, origin="simulated", parts=self.happened(*self._event(id)).parts)
        if id not in self.draft.sources.passages and (found := self.statement(id)):
            parts = (Words(text=found.text),)
            passages = tuple(cite for cite in found.cites if cite in self.draft.sources.passages)
            return Note(id=id, origin=found.origin, parts=parts, cites=passages)
        return note_for(self.draft, id)

    def statement(self, id: str) -> Statement | None:
        """For the ids that the report's own notes do not cover."""
        from folkmoot.inquiry.interviews.citations import find_testimony, kept_ground

        if kept := kept_ground(self.folder, self.study, id):
            return kept
        if id.startswith("act-"):
            overlay, event = self._event(id)
            return self.narrator(overlay).event(event)
        if id.startswith("cnt-"):
            found = self._count(id)
            return replace(self.narrator(self.overlay(found.arm, found.repeat)).count(found), id=id)
        if id.startswith("scn-"):
            return self._row(id)
        return find_evidence(self.folder, id) or find_testimony(self.folder, id)

    def _row(self, id: str) -> Statement | None:
        scenario, say = self.study.scenario, self.draft.text
        rows = {
            f"scn-concern.{each.id}": (say("found.concern", **each.model_dump()), ())
            for each in scenario.concerns
        } | {
            f"scn-post.{n}": (
                say("found.post", author=post.author, round=str(post.round), name=post.narrative),
                post.cites,
            )
            for n, post in enumerate(scenario.posts)
        }
        size = {key: f"{value:,}" for key, value in scenario.size if key != "until"}
        rows["scn-size"] = say("found.size", **size), ()
        return Statement(id, "inferred", *rows[id]) if id in rows else None

    def _event(self, id: str) -> tuple[Overlay, Event]:
        if not (match := ACTION_ID.fullmatch(id)):
            raise ValueError(id)
        overlay = self.overlay(match[1], int(match[2]))
        return overlay, overlay.event(int(match[3]))

    def _count(self, id: str) -> Count:
        arm, repeat, wanted = read_count_id(id)
        return count(self.overlay(arm, repeat), wanted)[0]
