"""Fit the kinds of cascade that `forecast spread` knows with no history, and write them down.

    python benchmarks/fit_spread.py $DATA/cascades

With --check it writes nothing, and scores the mixture by cross-validation. It also scores each
set with its own kind left out, as for a platform that Folkmoot has never seen.
"""

import argparse
from dataclasses import asdict
from pathlib import Path

import numpy as np
import tomlkit

from folkmoot.backtest import spread
from folkmoot.backtest.folds import grouped_folds, held_out
from folkmoot.backtest.spread.forecasting import Forecaster
from folkmoot.backtest.spread.reading import read_cascades

OBSERVED, HORIZON = 60, 1440
CREDITS = {
    "twitter_pheme": "PHEME, Zubiaga et al. 2016; CC BY",
    "reddit_ireland": "Meagher and Friel; MIT",
    "twitter_seismic": "Zhao et al. 2015, through Kobayashi and Lambiotte's TiDeH; MIT",
}
PORTABLE = ("drift", "log_spread", "log_burst", "log_doubt")


def write(sets, fits):
    document = tomlkit.document()
    document.add(tomlkit.comment("Written by benchmarks/fit_spread.py. It holds no cascade."))
    document.update(format=1, observed=OBSERVED, horizon=HORIZON)
    document["kinds"] = {
        name: {
            "source": CREDITS[name],
            "cascades": len(sets[name]),
            "mean": fit.population.mean.round(3).tolist(),
            "covariance": fit.population.covariance.round(3).tolist(),
            "luck": {key: round(asdict(fit.luck)[key], 3) for key in PORTABLE},
        }
        for name, fit in fits.items()
    }
    Path(spread.__file__).with_name("kinds.toml").write_text(tomlkit.dumps(document), "utf-8")


def check(forecaster, sets, fits):
    for name, cascades in sets.items():
        others = [fit for other, fit in fits.items() if other != name]

        def mixed(train, test, others=others):
            kinds = [forecaster.fit(train, portable=True), *others]
            return [forecaster.outlook(case, kinds) for case in test]

        truth = np.array([case.count(HORIZON) for case in cascades])
        for label, outlooks in {
            "all kinds": held_out(cascades, grouped_folds(case.id for case in cascades), mixed),
            "other kinds": [forecaster.outlook(case, others) for case in cascades],
        }.items():
            error = np.mean(np.log([outlook.centre() for outlook in outlooks] / truth) ** 2)
            low, high = np.transpose([outlook.interval(0.9) for outlook in outlooks])
            inside = np.mean((low <= truth) & (truth <= high))
            print(f"{name:16} {label:12} MSLE {error:.3f}, inside the 90% interval {inside:.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    forecaster = Forecaster(OBSERVED, HORIZON)
    sets = {name: read_cascades(options.folder / f"{name}.jsonl") for name in CREDITS}
    fits = {name: forecaster.fit(cascades, portable=True) for name, cascades in sets.items()}
    if options.check:
        check(forecaster, sets, fits)
    else:
        write(sets, fits)
