"""The standard normal law.

The quantile is Moshier's (1989) rational approximation. The numbers that a seed gives rest on its
last bits, so neither a coefficient nor the order of the operations may change.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from folkmoot.core.numerics.arrays import Floats, polynomial
from folkmoot.core.stretches import in_stretches

_TAIL = 0.1353352832366127
"""exp(-2): a chance this near to 0 or 1 lies in a tail."""
_FAR = 8.0
"""The depth, sqrt(-2 log chance), at which the far tail begins."""
_ROOT_OF_TWO_PI = 2.5066282746310007

# Each is a numerator and a denominator.
# fmt: off
_MIDDLE = (
    (-59.96335010141079, 98.00107541859997, -56.67628574690703, 13.931260938727968,
     -1.2391658386738125),
    (1.0, 1.9544885833814176, 4.676279128988815, 86.36024213908905, -225.46268785411937,
     200.26021238006066, -82.03722561683334, 15.90562251262117, -1.1833162112133),
)
_NEAR_TAIL = (
    (4.0554489230596245, 31.525109459989388, 57.16281922464213, 44.08050738932008,
     14.684956192885803, 2.1866330685079025, -0.1402560791713545, -0.03504246268278482,
     -0.0008574567851546854),
    (1.0, 15.779988325646675, 45.39076351288792, 41.3172038254672, 15.04253856929075,
     2.504649462083094, -0.14218292285478779, -0.03808064076915783, -0.0009332594808954574),
)
_FAR_TAIL = (
    (3.2377489177694603, 6.915228890689842, 3.9388102529247444, 1.3330346081580755,
     0.20148538954917908, 0.012371663481782003, 0.00030158155350823543, 2.6580697468673755e-06,
     6.239745391849833e-09),
    (1.0, 6.02427039364742, 3.6798356385616087, 1.3770209948908132, 0.21623699359449663,
     0.013420400608854318, 0.00032801446468212774, 2.8924786474538068e-06, 6.790194080099813e-09),
)
# fmt: on


def normal_below(values: ArrayLike) -> Floats:
    """The chance of a draw below each value."""
    scaled = np.asarray(values, np.float64) * -math.sqrt(0.5)
    doubled = np.fromiter(map(math.erfc, scaled.ravel().tolist()), np.float64, scaled.size)
    return doubled.reshape(scaled.shape) / 2


def normal_quantile(chances: ArrayLike) -> Any:
    """The inverse of `normal_below`: a float for a float, or else an array."""
    if isinstance(chances, float) and 0 < chances < 1:
        return _quantile(float(chances))
    given = np.asarray(chances, np.float64)
    flat, found = given.ravel(), np.empty(given.size)
    with np.errstate(all="ignore"):
        in_stretches(given.size, lambda some: np.copyto(found[some], _quantiles(flat[some])))
    return found.reshape(given.shape)[()]


def _quantile(chance: float) -> float:
    if _TAIL < chance <= 1 - _TAIL:
        return float(_in_middle(chance - 0.5))
    depth = math.sqrt(-2 * math.log(min(chance, 1 - chance)))
    size = _in_tail(depth, math.log(depth), _NEAR_TAIL if depth < _FAR else _FAR_TAIL)
    return math.copysign(size, chance - 0.5)


def _quantiles(chances: Floats) -> Floats:
    found: Floats = _in_middle(chances - 0.5)
    places = np.flatnonzero((chances <= _TAIL) | (chances > 1 - _TAIL))
    outer = chances[places]
    depths = np.sqrt(-2 * np.log(np.minimum(outer, 1 - outer)))
    sizes = _in_tail(depths, np.log(depths), _NEAR_TAIL)
    if (far := depths >= _FAR).any():
        sizes[far] = _in_tail(depths[far], np.log(depths[far]), _FAR_TAIL)
        sizes[depths == np.inf] = np.inf
    found[places] = np.copysign(sizes, outer - 0.5)
    return found


def _in_middle(offset: Any) -> Any:
    found = _scaled_ratio(_MIDDLE, offset * offset)
    found *= offset
    found += offset
    found *= _ROOT_OF_TWO_PI
    return found


def _in_tail(depth: Any, log_depth: Any, ratio: tuple[tuple[float, ...], ...]) -> Any:
    return depth - log_depth / depth - _scaled_ratio(ratio, 1 / depth)


def _scaled_ratio(ratio: tuple[tuple[float, ...], ...], x: Any) -> Any:
    found = polynomial(ratio[0], x)
    found *= x
    found /= polynomial(ratio[1], x)
    return found
