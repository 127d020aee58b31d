"""A crowd that is made of the accounts of the user's own follow graph."""

import base64
import hashlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.errors import InputError, UnreadableError
from folkmoot.core.opening import read_bytes
from folkmoot.core.sizes import TABLE_BYTES
from folkmoot.core.text import fold
from folkmoot.crowd.follows.own_graph import SUFFIX, OwnGraph, unpack_graph
from folkmoot.worlds.platforms.references import suggestion
from folkmoot.worlds.platforms.scenario import Network, Scenario, Segment

_AGAIN = "Give the edge list again with --follows, or delete [network] from the scenario."


def stored_name(packed: bytes) -> str:
    """From its content, so that a scenario which names the file names one graph."""
    return hashlib.sha256(packed).hexdigest()[:16] + SUFFIX


def read_stored(path: Path) -> bytes:
    try:
        packed = read_bytes(path, TABLE_BYTES)
    except UnreadableError as error:
        raise InputError(f"{path} {str(error).partition('. ')[0]}. {_AGAIN}") from None
    if stored_name(packed) != path.name:
        raise InputError(f"{path} has been altered. {_AGAIN}")
    return packed


def file_of(name: str, home: Path) -> Path:
    """A scenario may come from anyone, so it reaches no file outside its own folder."""
    if "\0" in name or not (home / name).resolve().is_relative_to(home.resolve()):
        raise InputError(
            f"[network] names {name!r}, which is outside the scenario's folder. Move the file "
            "there, or give it with --follows."
        )
    return home / name


def carrying(network: Network, packed: bytes) -> Network:
    return network.model_copy(update={"packed": base64.b64encode(packed).decode()})


def packed_of(network: Network) -> bytes:
    return base64.b64decode(network.packed or "")


def with_graph(scenario: Scenario, home: Path) -> Scenario:
    """The scenario with its graph inside it, as runs need it: they read no file."""
    if scenario.network is None:
        return scenario
    if not scenario.network.file.endswith(SUFFIX):
        raise InputError("The edge list that [network] names is not read yet. Run the study first.")
    network = carrying(scenario.network, read_stored(file_of(scenario.network.file, home)))
    return scenario.model_copy(update={"network": network})


@lru_cache(maxsize=1)
def graph_of(network: Network) -> OwnGraph:
    try:
        return unpack_graph(packed_of(network))
    except ValueError as error:
        raise InputError(
            f"The graph of {network.source or network.file} is missing, damaged or from a newer "
            f"Folkmoot. {_AGAIN}"
        ) from error


def segments_of(graph: OwnGraph, segments: Sequence[Segment]) -> NDArray[np.int64] | None:
    """For each of the graph's groups, if it has any, the place of its segment."""
    if not (groups := graph.facts.group_names):
        return None
    places = {fold(s.name): at for at, s in enumerate(segments)}
    places |= {fold(s.id): at for at, s in enumerate(segments)}
    if unknown := [group for group in groups if fold(group) not in places]:
        raise InputError(
            f'The follow graph has the group "{unknown[0]}", which names no segment; '
            f"{suggestion(unknown[0], [s.id for s in segments])}. Rename the group, or give "
            "--segments a table of your groups."
        )
    found = [places[fold(group)] for group in groups]
    if empty := [s.id for at, s in enumerate(segments) if at not in found]:
        raise InputError(
            f'No account of the follow graph is in the segment "{empty[0]}". Put some in it, or '
            "give --segments a table of your groups."
        )
    return np.array(found)


def segment_sizes(graph: OwnGraph, segments: Sequence[Segment]) -> NDArray[np.int64] | None:
    """`None` if the graph has no groups to fix them."""
    places = segments_of(graph, segments)
    return None if places is None else np.bincount(places[graph.groups], minlength=len(segments))
