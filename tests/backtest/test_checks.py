"""What every forecast and backtest refuses before it reads anything."""

import pytest

import folkmoot


@pytest.mark.parametrize("kind", ["spread", "messages", "survey"])
def test_stdin_serves_only_one_file(kind):
    with pytest.raises(folkmoot.InputError, match="cannot both be stdin"):
        getattr(folkmoot, f"forecast_{kind}")("-", history="-")


@pytest.mark.parametrize(("name", "out"), [("backtest_spread", "new"), ("calibrate", "new/p.json")])
def test_a_read_only_folder_is_refused_before_the_work(tmp_path, name, out):
    (folder := tmp_path / "closed").mkdir(mode=0o555)
    with pytest.raises(folkmoot.InputError, match="writable folder"):
        getattr(folkmoot, name)("absent.jsonl", out=folder / out)
