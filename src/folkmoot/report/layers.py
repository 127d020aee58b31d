"""The layers of a chart, in Vega-Lite's own terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

Channel = dict[str, Any]


def quantity(name: str, scale: dict[str, Any], axis: dict[str, Any] | None) -> Channel:
    """A field of numbers, laid along a scale."""
    return {"field": name, "type": "quantitative", "scale": scale, "axis": axis}


def between(start: float, end: float) -> dict[str, Any]:
    """A scale with exactly these ends."""
    return {"domain": [start, end], "nice": False}


@dataclass(frozen=True)
class Layer:
    """Each method gives a new layer, so that several can grow from one."""

    data: str | Sequence[Mapping[str, Any]] = ({},)
    """The name of a data set, or rows. With neither, one mark is drawn."""
    look: Mapping[str, Any] = field(default_factory=dict)
    channels: Mapping[str, Channel] = field(default_factory=dict)

    def mark(self, kind: str, **style: Any) -> "Layer":
        return replace(self, look={"type": kind, **style})

    def encode(self, **channels: Channel | str | float) -> "Layer":
        """A string names a field, and a number is a fixed place in pixels."""
        added = {name: _channel(given) for name, given in channels.items()}
        return replace(self, channels={**self.channels, **added})

    def spec(self) -> dict[str, Any]:
        data = {"name": self.data} if isinstance(self.data, str) else {"values": list(self.data)}
        return {"data": data, "mark": self.look, "encoding": self.channels}


def _channel(given: Channel | str | float) -> Channel:
    if isinstance(given, dict):
        return given
    return {"field" if isinstance(given, str) else "value": given}
