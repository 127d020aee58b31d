"""Carry out a command's new options and the user's edits, and write the result back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from folkmoot.api.making.capacity import check_capacity
from folkmoot.api.making.inputs import model_name
from folkmoot.api.making.networks import by_name, check_crowd, fitted_to, written_network
from folkmoot.api.making.orders import Config, check_cites
from folkmoot.api.making.requests import Request, carry_out
from folkmoot.api.making.settled import Settled, next_evidence, read_settled
from folkmoot.api.making.sitting import Sitting
from folkmoot.api.making.voices import check_voice
from folkmoot.backtest.calibration.first_hours import narrowed
from folkmoot.casting.revision.arms import revise_arms, seat_speakers
from folkmoot.casting.revision.authorship import digests
from folkmoot.casting.revision.bound import unjudged_drafts, with_the_bound
from folkmoot.casting.revision.draws import revise_draws
from folkmoot.casting.revision.narratives import revise_narratives
from folkmoot.casting.revision.recasting import recast, with_aliases
from folkmoot.casting.revision.revision import Revision
from folkmoot.casting.revision.segments import revise_segments
from folkmoot.casting.revision.stances import contradictions, revise_stances
from folkmoot.core.errors import FolkmootError, InputError
from folkmoot.core.files import copy_whole
from folkmoot.core.graph import Graph
from folkmoot.core.keys import content_key
from folkmoot.core.statement import Document
from folkmoot.store.evidence import EvidenceStore
from folkmoot.study.folder import EVIDENCE, SCENARIO
from folkmoot.study.stopping import check_stopping
from folkmoot.worlds.platforms.own_network import with_graph
from folkmoot.worlds.platforms.scenario import Scenario
from folkmoot.worlds.platforms.scenario_edits import rewrite
from folkmoot.worlds.platforms.scenario_file import parse_scenario, read_scenario_text


@dataclass(frozen=True)
class _Start:
    """The folder's own scenario, or the file given to `simulate` if that is new or has changed."""

    file: Path
    text: str
    edited: Scenario
    settled: Settled
    """How a command last left that file."""


def revise(sitting: Sitting) -> Scenario:
    file, order = sitting.folder / SCENARIO, sitting.order
    found = _text_of(file)
    start = _start(sitting, file, found)
    check_voice(start.edited.voice, order.spec)
    check_cites(start.edited, start.file)
    last = start.settled.scenario()
    request = order.request.after(sitting.settled.request)
    if start.file == file:
        new = order.request.beyond(sitting.settled.request, start.edited)
        asked = carry_out(new, start.edited, last)
    else:  # A new copy needs the earlier options again.
        known = (*sitting.settled.request.drop, *sitting.settled.request.arms)
        new = request.beyond(Request(arms={name: {} for name in known}), start.edited)
        asked = carry_out(new, start.edited, None)
    check_stopping(asked)

    asked = _on_own_network(sitting, asked, last)
    check_capacity(asked, on_cluster=order.ray is not None)

    documents, graph = _evidence(start.file.parent)
    revision = Revision(
        last=last or start.edited.model_copy(update={"splits": ()}),
        made=frozenset(start.settled.made),
        documents=documents,
        graph=graph,
        backend=partial(sitting.backend, asked.language, documents),
    )
    speakers, own_crowd = request.speakers(new, asked), bool(request.segments)
    scenario, split = _revised(sitting, asked, revision, speakers, own_crowd=own_crowd)
    revision.notes.extend(unjudged_drafts(scenario, documents))
    with sitting.ledger.stage("casting"):
        past = request.past_tests or start.settled.request.past_tests
        scenario = revise_draws(scenario, past, revision)
    observed = narrowed(with_graph(scenario, sitting.folder), sitting.progress).observed
    scenario = scenario.model_copy(update={"observed": observed})
    text = rewrite(start.text, scenario)
    if split:
        text = with_aliases(text, scenario, split)
    elif graph and start.file != file:
        copy_whole(start.file.parent / EVIDENCE, next_evidence(sitting.folder))
    scenario = parse_scenario(text, str(file))

    for note in (*revision.notes, *_cautions(order.request, revision.last, scenario)):
        sitting.progress.note(note)
    sitting.withdraw_for(scenario)
    if _text_of(file) != found:
        raise FolkmootError(
            f"{file} was saved while this command was at work, and is left as you saved it. Run "
            "the same command again; the model's answers are kept."
        )
    made = {*start.settled.made, *(digests(scenario) - digests(asked))}
    changes = {"text": text, "made": tuple(sorted(made)), "request": request}
    sitting.settle(start.settled.model_copy(update=changes), rewritten=text != found)
    return scenario


def _on_own_network(sitting: Sitting, scenario: Scenario, last: Scenario | None) -> Scenario:
    read = (each for each in sitting.order.networks if by_name(each) == scenario.network)
    if (network := next(read, None) or written_network(scenario, sitting.folder)) is None:
        return scenario
    if last and last.network == scenario.network and last.size.crowd != scenario.size.crowd:
        check_crowd(network, scenario.size.crowd)
    return fitted_to(network, scenario, sitting.folder, sitting.progress)


def _text_of(file: Path) -> str | None:
    return read_scenario_text(file) if file.exists() else None


def _start(sitting: Sitting, file: Path, found: str | None) -> _Start:
    own = _Start(file, found, parse_scenario(found, str(file)), sitting.settled) if found else None
    config = sitting.order.source
    if not isinstance(config, Config):
        if own is None:
            raise InputError(f"{file} is empty. Restore it, or delete it to have it cast again.")
        return own
    key = content_key(config.scenario.model_dump(mode="json"))
    if own and key == own.settled.config:
        return own
    if own and own.edited != own.settled.scenario():
        raise InputError(
            f"Both {config.path} and its copy, {file}, have been edited. Give the copy to "
            "`simulate`, or delete it, or choose another --out."
        )
    home = config.path.parent
    origin = read_settled(home) if (home / EVIDENCE).exists() else Settled()
    settled = origin.model_copy(update={"config": key})
    return _Start(config.path, config.text, config.scenario, settled)


def _evidence(folder: Path) -> tuple[Sequence[Document], Graph | None]:
    if not (folder / EVIDENCE).is_file():
        return (), None
    with EvidenceStore(folder / EVIDENCE) as store:
        return store.documents(), store.graph()


def _revised(
    sitting: Sitting,
    scenario: Scenario,
    revision: Revision,
    speakers: dict[str, str],
    *,
    own_crowd: bool,
) -> tuple[Scenario, Graph | None]:
    """Also the graph, if a split has changed it."""
    graph = None
    if scenario.splits == revision.last.splits:
        seat_speakers(scenario, speakers, replace(revision, notes=[]))  # Refuse a wrong name first.
    with sitting.ledger.stage("casting"):
        scenario = revise_narratives(scenario, revision)
        scenario = revise_segments(scenario, revision)
        scenario = revise_stances(scenario, revision)
        if scenario.splits != revision.last.splits:
            casting = recast(scenario, revision, sitting.progress)
            scenario, graph = casting.scenario, casting.graph
            sitting.index(revision.documents, graph, revision.backend())
            revision = replace(revision, graph=graph)
    with sitting.ledger.stage("statements"):
        scenario = seat_speakers(scenario, speakers, revision)
        if not own_crowd:
            scenario = with_the_bound(scenario, revision)
        scenario = revise_arms(scenario, revision)
    if scenario.voice == "live" and model_name(sitting.order.spec) not in sitting.inputs.models:
        revision.backend()  # It will voice the principals, so it goes on record.
    return scenario, graph


def _cautions(request: Request, last: Scenario, scenario: Scenario) -> Iterator[str]:
    texts = {arm.name: arm.text for arm in scenario.arms}
    for name, arm in request.arms.items():
        if name not in texts:
            yield f"{name}: stays out, since you deleted it from {SCENARIO}."
        elif arm.get("text", texts[name]) != texts[name]:
            yield f"{name}: your wording in {SCENARIO} stands, since --variant has not changed."
    if request.past_tests and not scenario.past_tests:
        yield f"{request.past_tests.name}: stays out, since you deleted it from {SCENARIO}."
    if last.proposal != scenario.proposal:
        yield (
            "The proposal is reworded, but the stances and leanings are as they were. If it now "
            "means something else, ask the new question in a study of its own."
        )
    yield from contradictions(scenario)
    for principal in scenario.principals if scenario.voice == "live" else ():
        if principal.mind:
            yield (
                f"{principal.name}: its mind table does nothing, since with live voices the model "
                "picks the moves. Use --voice playbook to have it count."
            )
