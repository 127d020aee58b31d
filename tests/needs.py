"""What some tests need from outside the project."""

import os
import shutil
from functools import cache
from pathlib import Path

import pytest

from folkmoot.core.errors import ModelError
from folkmoot.core.progress import Silent
from folkmoot.models.local.judge import LocalJudge
from folkmoot.store.ledger import Ledger

_DATA = Path(os.environ.get("FOLKMOOT_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))


def outside_data(relative):
    """A file of the public evaluation data, which the project does not hold."""
    path = _DATA / relative
    if not path.exists():
        pytest.skip(f"{relative} is absent; point FOLKMOOT_TEST_DATA at the evaluation data")
    return path


def missing(reason):
    """Skip for want of a program or a model, except in CI, which must have them all."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@cache
def local_judge():
    """The real local models, downloaded if need be."""
    judge = LocalJudge(Ledger(None), Silent())
    try:
        judge.prepare()
    except ModelError as error:
        missing(str(error))
    return judge


def program(*names):
    for name in names:
        if found := shutil.which(name):
            return found
    return missing(f"{names[0]} is not on PATH")
