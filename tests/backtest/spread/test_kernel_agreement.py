"""The branching process against the kernel that it stands for, on cascades that the kernel made."""

from functools import cache

import numpy as np
import pytest

from folkmoot.backtest.spread.cascades import Cascade
from folkmoot.backtest.spread.forecasting import Fit, Forecaster
from folkmoot.backtest.spread.luck import Luck
from folkmoot.worlds.builtin.spaces.media.news_days import comparable_threads, news_days
from folkmoot.worlds.platforms.cascades import spreads
from folkmoot.worlds.platforms.kernel.constants import Mechanism
from folkmoot.worlds.platforms.priors import pinned
from folkmoot.worlds.platforms.run import run_once

MECHANISM = Mechanism()
FORECASTER = Forecaster(60, 1440)


@cache
def made():
    """Each with a whole day to run."""
    scenario = news_days().model_copy(update={"priors": pinned(MECHANISM._asdict())})
    found = {"microblog": [], "forum": [], "reposts": []}
    for repeat in range(40):
        log = run_once(scenario, repeat, log=True).log
        passed_on = spreads(log, scenario.clock.minutes_per_round)
        by_outlets = passed_on.where(passed_on.authors >= scenario.size.crowd)
        for kind, trees in zip(
            found, (*comparable_threads(scenario, log), by_outlets), strict=True
        ):
            whole = trees.where(trees.began <= 1440)
            times = (sorted(whole.tree(at)[0].tolist()) for at in range(len(whole)))
            found[kind] += [Cascade(None, tuple(each)) for each in times]
    return found


@cache
def fitted(kind):
    """A fit on the first runs, and the cascades of later ones."""
    cascades = made()[kind][:600]
    half = len(cascades) // 2
    assert half >= 150
    return FORECASTER.fit(cascades[:half]), cascades[half:]


def agreement(fit, cascades):
    """The forecast's growth and spread, over the kernel's; and its intervals' coverage."""
    outlooks = [FORECASTER.outlook(cascade, [fit]) for cascade in cascades]
    seen, truth = np.array([[each.count(60), each.count(1440)] for each in cascades]).T
    centres = np.array([outlook.centre() for outlook in outlooks])
    foreseen = [
        np.diff(outlook.at_most, prepend=0) @ np.log(outlook.counts / centre) ** 2
        for outlook, centre in zip(outlooks, centres, strict=True)
    ]
    low, high = np.transpose([outlook.interval(0.9) for outlook in outlooks])
    return (
        np.log(centres / seen).mean() / np.log(truth / seen).mean(),
        np.sqrt(np.mean(foreseen) / np.mean(np.log(centres / truth) ** 2)),
        np.mean((low <= truth) & (truth <= high)),
    )


@pytest.mark.parametrize("kind", ["microblog", "forum", "reposts"])
def test_the_forecast_has_the_kernels_growth_and_spread_and_covers_it(kind):
    growth, spread, coverage = agreement(*fitted(kind))
    assert 0.8 < growth < 1.2
    assert 0.75 < spread < 1.3
    assert 0.84 < coverage < 0.97


@pytest.mark.parametrize("kind", ["microblog", "forum"])
def test_the_branching_process_alone_carries_the_kernels_threads_forward(kind):
    """With no luck to absorb a misfit."""
    fit, cascades = fitted(kind)
    bare = Luck(log_spread=-9, log_doubt=0, least=fit.luck.least)
    growth, spread, coverage = agreement(Fit(fit.population, bare), cascades)
    assert 0.65 < growth < 1.45
    assert 0.65 < spread < 1.45
    assert 0.8 < coverage < 0.99


@pytest.mark.parametrize("kind", ["microblog", "forum"])
def test_the_fit_finds_the_kernels_reply_delay_from_times_alone(kind):
    fresh, steepness = np.exp(fitted(kind)[0].population.mean[:2])
    median = fresh * (2 ** (1 / steepness) - 1)
    assert 0.5 < median / getattr(MECHANISM, f"{kind}_delay") < 2
