"""Action logs, with PyArrow as an independent reader."""

import errno
import io
import random
from dataclasses import asdict

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from folkmoot import FolkmootError
from folkmoot.study import stored_log
from folkmoot.study.actions import LoggedRun, write_log
from folkmoot.study.parquet import reading
from folkmoot.study.parquet.columns import Column
from folkmoot.study.parquet.reading import DamagedError, read_metadata, read_parts
from folkmoot.study.parquet.writing import write_parts
from folkmoot.study.replay import replay
from folkmoot.study.running import run_study
from folkmoot.worlds.platforms import run
from tests.study.cases import scenario

FILE = "actions/baseline-run-0.parquet"
NAMES = pa.dictionary(pa.int32(), pa.string())


@pytest.fixture
def runs(tmp_path):
    return run_study(tmp_path, scenario(repeats=1)).baseline


def written(parts, file=None):
    file = file or io.BytesIO()
    write_parts(file, iter(parts), {"key": "value"})
    return file.getvalue()


def test_the_columns_and_the_metadata_are_those_of_format_1(tmp_path, runs):
    file = pq.ParquetFile(tmp_path / FILE)
    numbers = {"round": pa.int32(), "person": pa.int32(), "item": pa.int64(), "target": pa.int64()}
    order = "round actor person segment principal platform move item target narrative text"
    assert file.schema_arrow == pa.schema((n, numbers.get(n, NAMES)) for n in order.split())
    expected = {"format": "1", "origin": "simulated", "arm": "baseline", "repeat": "0"}
    expected = {f"folkmoot.{key}".encode(): value.encode() for key, value in expected.items()}
    assert file.schema_arrow.metadata == expected
    assert file.metadata.metadata.items() >= expected.items()


def test_a_log_in_many_parts_reads_as_pyarrow_reads_it_whole(tmp_path, runs, monkeypatch):
    rows = pq.read_table(tmp_path / FILE).to_pylist()
    most = LoggedRun(tmp_path, runs, 0).most_answered()
    monkeypatch.setattr(run, "_INSTALMENT", 1)
    monkeypatch.setattr(reading, "_PART_ROWS", 37)
    log = LoggedRun(tmp_path / "not kept", runs, 0)
    assert log.rows == len(rows) > 10 * 37
    assert log.most_answered() == most
    for row in random.Random(0).sample(range(len(rows)), 60):
        found = asdict(log.action(row))
        shared = found.keys() & rows[row].keys()
        assert {key: found[key] for key in shared} == {key: rows[row][key] for key in shared}
    assert [each.text for each in log.worded()] == [row["text"] for row in rows if row["text"]]


def test_a_log_that_cannot_be_played_again_is_read_from_its_file(tmp_path, runs, monkeypatch):
    played, _ = stored_log.whole_log(tmp_path, runs, 0)
    monkeypatch.setattr(stored_log, "can_replay", lambda runs: False)
    monkeypatch.setattr(reading, "_PART_ROWS", 37)
    read, _ = stored_log.whole_log(tmp_path, runs, 0)
    for name in asdict(read).keys() - {"line", "lines"}:
        np.testing.assert_array_equal(getattr(read, name), getattr(played, name), name, strict=True)
    texts = [[log.lines[line] for line in log.line if line >= 0] for log in (read, played)]
    assert texts[0] == texts[1] != []


def test_one_run_always_gives_the_same_bytes(tmp_path, runs):
    path, seen = tmp_path / "again.parquet", set()
    for _ in range(6):
        write_log(path, replay(runs, 0, rounds=0, log=True), "长名" * 30)
        seen.add(path.read_bytes())
    assert len(seen) == 1
    assert pq.read_schema(path).metadata[b"folkmoot.arm"].decode() == "长名" * 30


@pytest.mark.parametrize("seed", range(5))
def test_any_parts_come_back_as_they_were_written(seed, monkeypatch):
    draw, parts = np.random.default_rng(seed), []
    for size in draw.choice([0, 1, 9, 70], 5):
        names = draw.choice(["", "a", "a", "夜", "x\n"], draw.integers(4)).tolist()
        numbers = draw.choice([-1, -2, 0, 2**62], size)
        parts.append(
            {"n": Column(numbers), "s": Column(draw.integers(-1, len(names), size), names)}
        )

    def rows(parts):
        return [{k: p[k][row] for k in p} for p in parts for row in range(len(p["n"].values))]

    content = written(parts)
    monkeypatch.setattr(reading, "_PART_ROWS", 11)
    assert pq.read_table(pa.BufferReader(content)).to_pylist() == rows(parts)
    assert rows(part for _, part in read_parts(content, "ns")) == rows(parts)


@pytest.mark.parametrize("count", [1, 255, 256, 70_000])
@pytest.mark.parametrize("groups", [0, 14, 15, 200])
def test_any_number_of_names_and_of_parts_is_read_by_others(count, groups):
    rows = 3 if groups else 0
    names = [f"名{place}" for place in range(count if groups < 15 else min(count, 256))]
    places = np.array([len(names) - 1, -1, 0][:rows], np.int64)
    part = {"s": Column(places, names), "n": Column(places.astype(np.int32))}
    content = written([part] * max(groups, 1))
    table = pq.read_table(pa.BufferReader(content))
    table.validate(full=True)
    assert table["s"].to_pylist() == [names[-1], None, names[0]] * groups
    assert table["n"].to_pylist() == [len(names) - 1, None, 0] * groups
    read = [part["s"][n] for rows, part in read_parts(content, "s") for n in range(len(rows))]
    assert read == table["s"].to_pylist()


def test_a_changed_byte_is_refused_before_it_is_decoded(tmp_path, runs, capfd):
    whole, draw = (tmp_path / FILE).read_bytes(), random.Random(0)
    for place in draw.sample(range(len(whole)), 30):
        (tmp_path / FILE).write_bytes(
            whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :]
        )
        with pytest.raises(FolkmootError, match=f"{FILE} is damaged"):
            LoggedRun(tmp_path, runs, 0)
    assert capfd.readouterr().err == ""
    with pytest.raises(DamagedError):
        read_metadata(whole[:100])


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), FolkmootError("The model is away.")])
@pytest.mark.parametrize("after", [0, 2])
def test_what_stops_a_run_passes_through_the_writer(fault, after):
    def parts():
        yield from [{"n": Column(np.arange(9))}] * after
        raise fault

    with pytest.raises(type(fault)) as raised:
        written(parts())
    assert raised.value is fault


def test_a_full_disk_is_reported_as_such(capfd):
    class Full(io.BytesIO):
        def write(self, content):
            raise OSError(errno.ENOSPC, "full")

    with pytest.raises(OSError, match="full") as raised:
        written([{"n": Column(np.arange(9))}] * 3, file=Full())
    assert raised.value.errno == errno.ENOSPC
    assert capfd.readouterr().err == ""
