"""Bring a user's follow graph into a study, which keeps a copy of its own."""

from pathlib import Path

from folkmoot.api.arguments import PathLike
from folkmoot.core.errors import InputError
from folkmoot.core.files import write_whole
from folkmoot.core.progress import Progress
from folkmoot.crowd.follows.edge_list import Direction, read_edge_list
from folkmoot.crowd.follows.own_graph import SUFFIX, own_graph
from folkmoot.study.folder import FOLLOWS
from folkmoot.worlds.platforms.own_network import (
    carrying,
    file_of,
    graph_of,
    packed_of,
    segment_sizes,
    stored_name,
    with_graph,
)
from folkmoot.worlds.platforms.scenario import SMALLEST_CROWD, Network, Scenario
from folkmoot.worlds.platforms.scenario_file import adjust


def given_network(
    follows: PathLike | None, groups: PathLike | None, direction: Direction | None
) -> Network | None:
    """What the options name, read, and with its graph inside it."""
    if follows is None:
        if groups is not None or direction is not None:
            raise InputError("--groups and --direction go with --follows FILE. Give that too.")
        return None
    graph = own_graph(read_edge_list(follows, groups, direction or "forward"))
    if graph.facts.accounts < SMALLEST_CROWD:
        raise InputError(
            f"{follows} has {graph.facts.accounts} accounts, and a crowd needs {SMALLEST_CROWD}. "
            "Give a larger graph, or leave it out."
        )
    packed = graph.packed()
    network = Network(file=f"{FOLLOWS}/{stored_name(packed)}", source=Path(follows).name)
    return carrying(network, packed)


def written_network(scenario: Scenario, home: Path) -> Network | None:
    """What the scenario's `[network]` names, read, and with its graph inside it."""
    if (written := scenario.network) is None:
        return None
    if not written.file.endswith(SUFFIX):
        groups = file_of(written.groups, home) if written.groups else None
        found = given_network(file_of(written.file, home), groups, written.direction)
    elif written.groups or written.direction:
        raise InputError(
            "[network] names a graph that is already read, so its groups and direction are fixed. "
            "Set its file to the edge list again, or remove those two keys."
        )
    else:
        found = with_graph(scenario, home).network
    assert found is not None
    names = {"file": f"{FOLLOWS}/{Path(found.file).name}", "source": written.source or found.source}
    return found.model_copy(update=names)


def by_name(network: Network | None) -> Network | None:
    """As `scenario.toml` has it, without the graph."""
    return network and Network(file=network.file, source=network.source)


def check_crowd(network: Network | None, crowd: int | None) -> None:
    if network and crowd is not None and crowd != (accounts := graph_of(network).facts.accounts):
        raise InputError(
            f"The crowd is set to {crowd:,}, but it is made of the {accounts:,} accounts of "
            f"{network.source}. Leave the crowd as that, or do without the graph."
        )


def fitted_to(network: Network, scenario: Scenario, folder: Path, progress: Progress) -> Scenario:
    """The scenario with the graph's crowd and shares. The folder gets its copy of the graph."""
    graph, segments = graph_of(network), scenario.segments
    if (sizes := segment_sizes(graph, segments)) is not None:
        shares = (float(f"{size / sizes.sum():.4g}") for size in sizes)
        segments = tuple(
            segment.model_copy(update={"share": share})
            for segment, share in zip(segments, shares, strict=True)
        )
    fitted = scenario.model_copy(update={"network": by_name(network), "segments": segments})
    fitted = adjust(fitted, {"crowd": graph.facts.accounts}, {})
    if (fitted.size, fitted.segments) != (scenario.size, scenario.segments):
        progress.note(
            f"The crowd is the {graph.facts.accounts:,} accounts of {network.source}"
            + ("." if sizes is None else ", whose groups set the segments' shares.")
        )
    write_whole(folder / network.file, packed_of(network))
    return fitted
