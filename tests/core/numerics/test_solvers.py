"""Each solver against SciPy's."""

from math import atan, exp, inf, nan

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import linalg, optimize, sparse

from folkmoot.core.numerics.cholesky import Cholesky
from folkmoot.core.numerics.components import components
from folkmoot.core.numerics.descent import minimise, with_slope
from folkmoot.core.numerics.roots import find_root

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(("kind", "within"), [(np.float64, 1e-11), (np.float32, 2e-4)])
@pytest.mark.parametrize("size", [1, 2, 32, 33, 100, 513, 640])
def test_a_covariance_is_solved_in_its_own_precision(size, kind, within):
    random = np.random.default_rng(size)
    loads, values = random.normal(size=(size, 20)), random.normal(size=(size, 3))
    covariance = loads @ loads.T / 20 + np.eye(size)
    ours, root = Cholesky(covariance.astype(kind)), linalg.cholesky(covariance, lower=True)
    for each in (values, values[:, 0]):
        whitened = linalg.solve_triangular(root, each, lower=True)
        assert_allclose(ours.whiten(each), whitened, atol=within)
        assert_allclose(ours.solve(each), linalg.cho_solve((root, True), each), atol=within)
    assert_allclose(ours.inverse(), linalg.inv(covariance), atol=within)
    assert ours.log_determinant == pytest.approx(np.linalg.slogdet(covariance)[1], abs=within)
    assert ours.solve(values).dtype == kind


def test_what_is_no_covariance_is_refused():
    with pytest.raises(np.linalg.LinAlgError):
        Cholesky(np.array([[1.0, 2], [2, 1]]))


@pytest.mark.parametrize("seed", range(60))
def test_the_lowest_point_is_found_within_bounds(seed):
    """Counts with a log link: steep on one side, flat on the other, and often least at a bound."""
    random = np.random.default_rng(seed)
    size, reach = random.integers(1, 15), random.choice([0.3, 1, 6])
    design = random.normal(size=(random.choice([1, 3, 50, 500]), size))
    design[:, -1] = design[:, 0] + random.normal(0, 0.01, len(design))
    counts = random.poisson(np.exp(np.minimum(design @ random.normal(size=size), 6)))
    start = random.normal(0, 0.2, size)

    def cost(point):
        assert (abs(point - start) <= reach + 1e-12).all()
        logs = design @ point
        value = np.exp(logs).sum() - counts @ logs + point @ point / 2
        return value, (np.exp(logs) - counts) @ design + point

    bounds = [(each - reach, each + reach) for each in start]
    theirs = optimize.minimize(cost, start, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-13)
    assert cost(minimise(cost, start, reach=reach))[0] < theirs.fun + 1e-3


@pytest.mark.parametrize("size", [2, 6])
def test_a_curved_valley_is_followed_by_differences(size):
    found = minimise(with_slope(optimize.rosen), np.zeros(size), reach=6)
    assert_allclose(found, 1, atol=0.02)


@pytest.mark.parametrize("seed", range(10))
def test_the_rounding_of_a_large_cost_is_not_chased(seed):
    lowest, asked = np.random.default_rng(seed).normal(size=6), []

    def cost(point):
        asked.append(point)
        return sum((point - lowest) ** 2 * np.arange(1, 7) + 3e7) - 18e7

    assert_allclose(minimise(with_slope(cost), np.zeros(6), reach=6), lowest, atol=0.1)
    assert len(asked) < 400


@pytest.mark.parametrize("beyond", [inf, nan, 1e300])
def test_a_step_to_where_the_cost_breaks_is_taken_back(beyond):
    def cost(point):
        return (beyond if point[0] > 0.6 else 9 * (point[0] - 0.5) ** 2), 18 * (point - 0.5)

    assert minimise(cost, np.zeros(1), reach=6) == pytest.approx(0.5, abs=1e-3)


@pytest.mark.parametrize("value", [0.0, nan])
def test_a_cost_that_tells_nothing_leaves_the_start(value):
    assert minimise(with_slope(lambda _: value), np.ones(3), reach=6).tolist() == [1, 1, 1]


@pytest.mark.parametrize("within", [1e-2, 1e-12])
@pytest.mark.parametrize(
    "shape", [atan, np.sign, np.cbrt, lambda x: x, lambda x: exp(x) - 1, lambda x: -(x**3) - x]
)
def test_a_root_is_found_in_about_as_few_steps(shape, within):
    for root in [-3, 9, *np.random.default_rng(0).uniform(-3, 9, 20)]:
        asked = []

        def function(x, root=root, asked=asked):
            asked.append(x)
            return shape(x - root)

        assert find_root(function, -3, 9, within) == pytest.approx(root, abs=1.01 * within)
        ours = len(asked)
        optimize.brentq(function, -3, 9, xtol=within)
        assert ours <= 1.2 * (len(asked) - ours) + 2


@pytest.mark.parametrize("value", [1.0, nan])
def test_a_root_must_be_bracketed(value):
    with pytest.raises(ValueError, match="does not change its sign"):
        find_root(lambda _: value, 0, 1, 1e-3)


@pytest.mark.parametrize("ties", [0, 20, 40, 200])
def test_the_parts_of_a_graph(ties):
    ends = np.random.default_rng(ties).integers(60, size=(ties, 2))
    graph = sparse.coo_array((np.ones(ties), tuple(ends.T)), shape=(60, 60))
    labels = sparse.csgraph.connected_components(graph, directed=False)[1].tolist()
    assert [*map(components(ends.tolist()), range(60))] == [*map(labels.index, labels)]
