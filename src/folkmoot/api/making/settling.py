"""All that comes before the runs: cast a scenario, then bring it up to date."""

from collections.abc import Callable
from pathlib import Path

from folkmoot.api.making.inputs import Inputs, claim
from folkmoot.api.making.orders import Matter, Order
from folkmoot.api.making.requests import Request
from folkmoot.api.making.revising import revise
from folkmoot.api.making.settled import Settled, finish_commit
from folkmoot.api.making.sitting import Sitting
from folkmoot.casting.compile import compile_scenario
from folkmoot.casting.revision.authorship import digests
from folkmoot.casting.revision.entities import split_graph
from folkmoot.casting.revision.recasting import with_aliases
from folkmoot.core.progress import Began, show
from folkmoot.core.tasks import Backend
from folkmoot.evidence.extraction import build_graph
from folkmoot.store.ledger import Ledger
from folkmoot.study.folder import EVIDENCE, SCENARIO
from folkmoot.worlds.platforms.scenario import Scenario
from folkmoot.worlds.platforms.scenario_file import dump_scenario


def prepare(
    folder: Path, order: Order, ledger: Ledger, backend: Callable[[], Backend]
) -> tuple[Inputs, Scenario]:
    """Leave in the folder a scenario that is ready to run. The caller holds the folder's lock.

    `backend` opens the model, and is called only if there is work for it.
    """
    finish_commit(folder)
    inputs = order.inputs
    if order.source is not None:
        inputs = claim(folder, inputs, replace=order.replace, progress=order.progress)
    sitting = Sitting(folder, order, inputs, ledger, backend)
    try:
        is_cast = (folder / SCENARIO).exists() and (folder / EVIDENCE).exists()
        if isinstance(order.source, Matter) and not is_cast:
            _cast(sitting, order.source)
        scenario = revise(sitting)
    finally:
        finish_commit(folder)
    return sitting.inputs, scenario


def _cast(sitting: Sitting, matter: Matter) -> None:
    """Make the evidence, and the scenario unless the folder has one."""
    outline, documents = matter.outline, matter.documents
    has_scenario = (sitting.folder / SCENARIO).exists()
    last = sitting.settled.scenario() if has_scenario else None
    backend = sitting.backend(outline.language, documents)
    with sitting.ledger.stage("evidence"):
        graph = build_graph(documents, outline.question, backend, sitting.progress)
    show(sitting.progress, graph)
    show(sitting.progress, Began("cast"))
    with sitting.ledger.stage("casting"):
        casting = compile_scenario(
            documents,
            split_graph(graph, documents, last.splits if last else ()),
            backend,
            question=outline.question,
            language=outline.language,
            cast=matter.cast,
            size=outline.size,
        )
    sitting.index(documents, casting.graph, backend)
    if has_scenario:
        sitting.settle(sitting.settled, rewritten=False)
        return
    options = {"settings": outline.settings, "voice": outline.voice}
    scenario = casting.scenario.model_copy(update=options)
    sitting.withdraw_for(scenario)
    settled = Settled(
        text=with_aliases(dump_scenario(scenario), scenario, casting.graph),
        made=tuple(sorted(digests(scenario))),
        request=Request(drop=sitting.order.request.drop),  # A new scenario has nothing to drop.
    )
    sitting.settle(settled, rewritten=True)
