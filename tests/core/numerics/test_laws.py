"""Each function against SciPy's."""

import hashlib
from math import exp, inf, isnan, nan

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special

from folkmoot.core.numerics.beta import beta_below
from folkmoot.core.numerics.gamma import log_gamma
from folkmoot.core.numerics.normal import normal_below, normal_quantile
from folkmoot.core.numerics.odds import log_odds, log_of_sum, logistic, softmax
from folkmoot.core.numerics.student import critical_t, t_beyond

pytestmark = pytest.mark.filterwarnings("error")
FREEDOMS = (1, 2, 3, 4, 7, 19, 30, 199, 1000, 20_000)


@pytest.fixture
def random():
    return np.random.default_rng(0)


def test_normal_quantiles_in_the_middle_the_tails_and_beyond(random):
    edges = [0, 1, 0.5, exp(-2), 1 - exp(-2), exp(-32), 5e-324, -1, 2, inf, -inf, nan]
    tails = [*10 ** -random.uniform(0, 320, 2000), *1 - 10 ** -random.uniform(0, 17, 2000)]
    chances = np.array([*edges, *tails, *random.random(70_000)])
    # Some processors have their own logarithm, which may differ in the last bit.
    assert_allclose(normal_quantile(chances), special.ndtri(chances), rtol=4e-15)
    some = chances[:6000].tolist()
    assert_allclose([*map(normal_quantile, some)], special.ndtri(some), rtol=4e-15)


def test_the_middle_of_the_normal_law_keeps_its_last_bits():
    quantiles = normal_quantile(np.arange(140, 860) / 1000)
    assert hashlib.sha256(quantiles.tobytes()).hexdigest()[:12] == "e31e82c3eb8d"


def test_chances_below_a_normal_value(random):
    values = [0, inf, -inf, nan, 40, *random.uniform(-37, 9, 2000)]
    assert_allclose(normal_below(values), special.ndtr(values), rtol=1e-12)


@pytest.mark.parametrize("shape", [(), (0,), (3, 0), (2, 3, 4)])
def test_a_shape_is_kept(random, shape):
    chances = random.random(shape).T
    assert normal_below(normal_quantile(chances)).shape == chances.shape
    assert_allclose(normal_below(normal_quantile(chances)), chances)
    assert_allclose(beta_below(1, 1, chances), chances)


def test_log_gamma(random):
    values = [1, 2, 8, 1e-300, 1e300, nan, *10 ** random.uniform(-15, 15, 3000), *range(1, 30)]
    assert_allclose(log_gamma(values), special.gammaln(values), rtol=1e-14, atol=3e-14)


def test_the_beta_law_across_its_bulk_and_tails(random):
    a, b = 10 ** random.uniform(-2, 4, (2, 4000))
    for x in (random.beta(a, b), random.random(4000), 10 ** -random.uniform(0, 30, 4000)):
        assert_allclose(beta_below(a, b, x), special.betainc(a, b, x), rtol=1e-7, atol=1e-250)
    assert_allclose(beta_below(2, 3, [0, 1, nan, -1, 2]), [0, 1, nan, nan, nan])


def test_the_beta_law_at_the_counts_of_a_large_cascade(random):
    count, size = np.round(10 ** random.uniform(0, 8, 2000)), 10 ** random.uniform(-12, 4, 2000)
    x = 1 - 1 / (1 + 1e-3 + count / size * random.lognormal(0, 0.5, 2000))
    assert_allclose(beta_below(count, size, x), special.betainc(count, size, x), atol=2e-6)


@pytest.mark.parametrize("freedom", FREEDOMS)
def test_students_law_both_ways(random, freedom):
    ts = np.array([0, -2.0, inf, -inf, nan, *10 ** random.uniform(-4, 6, 200)])
    expected = 2 * special.stdtr(freedom, -abs(ts))
    assert_allclose([t_beyond(freedom, t) for t in ts], expected, rtol=1e-10, atol=1e-300)
    alarms = np.array([0.05, 0.01, 0.9, *10 ** -random.uniform(0.1, 12, 15)])
    expected = -special.stdtrit(freedom, alarms / 2)
    assert_allclose([critical_t(freedom, alarm) for alarm in alarms], expected, rtol=1e-10)
    assert (critical_t(freedom, 0), critical_t(freedom, 1)) == (inf, 0)
    assert all(isnan(critical_t(freedom, alarm)) for alarm in (nan, -0.1, 1.1))


@pytest.mark.parametrize("freedom", [0, -1])
def test_students_law_needs_a_degree_of_freedom(freedom):
    assert isnan(t_beyond(freedom, 2.0))
    assert isnan(critical_t(freedom, 0.05))


def test_odds_do_not_overflow(random):
    scores = np.array([0, 1e4, -1e4, inf, -inf, nan, *random.normal(0, 30, 200)])
    assert_allclose(logistic(scores), special.expit(scores), rtol=1e-14)
    assert logistic(scores.astype(np.float32)).dtype == np.float32
    chances = random.random(200)
    assert_allclose(log_odds(chances), special.logit(chances), atol=1e-14)
    logs = random.normal(0, 3, (50, 6)) + random.normal(0, 2000, (50, 1))
    logs[::2, 0] = -inf
    assert_allclose(softmax(logs), special.softmax(logs, axis=1), rtol=1e-14)
    assert_allclose(log_of_sum(logs), special.logsumexp(logs, axis=1), rtol=1e-14)
