import pytest

import folkmoot
from tests.needs import outside_data


def test_the_generated_graph_resembles_lastfm_asia_and_a_random_one_does_not():
    edges, groups = (outside_data(f"networks/lastfm_asia.{n}.csv") for n in ("edges", "groups"))
    result = folkmoot.backtest_network(edges, groups=groups, repeats=10)
    for key, published in (("gini", 0.58), ("clustering", 0.22), ("homophily", 0.87)):
        scores = result.measure(key).scores
        assert scores["real"].mean == pytest.approx(published, abs=0.005)
        assert scores["generated"].mean == pytest.approx(published, abs=0.03)
        assert scores["random"].mean < published - 0.2


def test_a_graph_of_another_shape_is_shown_to_differ(tmp_path):
    ring = tmp_path / "ring.txt"
    ring.write_text("".join(f"{a} {(a + k) % 300}\n" for a in range(300) for k in (1, 2)))
    result = folkmoot.backtest_network(ring, repeats=5, out=tmp_path / "out", lang="zh")
    real = {measure.key: measure.scores["real"].mean for measure in result.measures}
    assert real == pytest.approx({"gini": 0, "clustering": 0.5, "mean_degree": 4})
    assert result.measure("gini").scores["generated"].low > 0.4
    assert result.charts[0].series[1].points[-1] == (4, 1)
    assert "<svg" in (tmp_path / "out" / "degrees.svg").read_text(encoding="utf-8")
    assert "聚类系数" in (tmp_path / "out" / "backtest.html").read_text(encoding="utf-8")


def test_too_small_a_graph_is_refused(tmp_path):
    (tmp_path / "few.csv").write_text("a,b\nb,c\n")
    with pytest.raises(folkmoot.InputError, match="at least 50 accounts"):
        folkmoot.backtest_network(tmp_path / "few.csv")
