"""A principal under attack, through whole studies."""

import pytest

import folkmoot
from folkmoot.cli import main
from folkmoot.minds.files.loading import load_society
from folkmoot.minds.mind import Mind
from folkmoot.store.study import open_study
from folkmoot.study.actions import LoggedRun
from folkmoot.study.folder import STUDY
from folkmoot.study.replay import competition
from folkmoot.study.runs import load_runs
from tests.platforms.scenarios import ROOT

TEXT = (ROOT / "examples" / "under_attack" / "scenario.toml").read_text(encoding="utf-8")
REPEATS = 3


class Harbour:
    def __init__(self, folder, *edits):
        text = TEXT
        for old, new in edits:
            assert old in text
            text = text.replace(old, new)
        (folder / "given.toml").write_text(text, encoding="utf-8")
        self.folder = folder / "study"
        folkmoot.simulate(
            folder / "given.toml", out=self.folder, crowd=500, repeats=REPEATS, workers=1
        )
        with open_study(self.folder / STUDY) as store:
            self.runs = load_runs(store)

    def replies(self, repeat):
        """The rounds of its replies, from the action log."""
        log = LoggedRun(self.folder, self.runs, repeat)
        actions = map(log.action, range(log.rows))
        return [a.round for a in actions if (a.principal, a.move) == ("harbour", "reply")]

    def moments(self, repeat):
        return competition(self.runs, repeat, "harbour").moments


@pytest.fixture(scope="module")
def attacked(tmp_path_factory):
    return Harbour(tmp_path_factory.mktemp("attacked"))


@pytest.mark.parametrize("repeat", range(REPEATS))
def test_silence_ends_in_a_reply_as_the_suppressed_drive_grows(attacked, repeat):
    first, moments = attacked.replies(repeat)[0], attacked.moments(repeat)
    passed = [m for m in moments[:first] if m.signals["turn"] and m.signals["foes"]]
    assert len(passed) >= 2
    assert {moment.tick.action for moment in passed} == {"wait"}

    standings = [moment.tick.standings["defend"] for moment in (*passed, moments[first])]
    assert all(each.by["suppresses"] == ("caution",) for each in standings)
    assert standings[-1].pent_up > standings[0].pent_up + 1
    strengths = moments[first].tick.strengths
    assert strengths["defend"] > strengths["caution"] > strengths["defend"] - standings[-1].pent_up
    assert moments[first + 1].tick.standings["defend"].pent_up == 0
    action = LoggedRun(attacked.folder, attacked.runs, repeat).action(moments[first].row)
    assert (action.principal, action.move, action.round) == ("harbour", "reply", first)


@pytest.mark.parametrize(
    "edit",
    [("growth = 0.02", "growth = 0"), ("familiar = 0.6", "familiar = 0")],
    ids=["no growth", "no attack"],
)
def test_it_stays_silent_without_growth_or_without_attack(tmp_path, edit):
    study = Harbour(tmp_path, edit)
    assert not any(study.replies(repeat) for repeat in range(REPEATS))
    standings = [moment.tick.standings.get("defend") for moment in study.moments(0)]
    assert not any(each and each.pent_up for each in standings)


def test_a_b_brain_holds_the_reply_back(tmp_path):
    study = Harbour(tmp_path, ("restraint = 0\n", "restraint = 0.6\n"))
    assert not any(study.replies(repeat) for repeat in range(REPEATS))
    last = study.moments(0)[-1].tick
    assert last.watchers == ("second_thoughts",)
    assert last.strengths["defend"] - last.standings["defend"].watched > last.strengths["caution"]


def test_growth_and_restraint_count_in_the_standard_society_too(tmp_path_factory):
    def replies(*edits):
        study = Harbour(tmp_path_factory.mktemp("standard"), *edits)
        return sum(len(study.replies(repeat)) for repeat in range(REPEATS))

    unedited = (TEXT[TEXT.index("[principals.mind]") :], "")
    standard = replies(unedited)
    assert replies(unedited, ("restraint = 0\n", "restraint = 0.6\n")) < standard
    assert replies(("chance = 0\n", ""), ("growth = 0.02", "growth = 0")) < standard


def test_the_printed_society_runs_alone_and_makes_the_same_choices(attacked, tmp_path, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["cast", str(attacked.folder), "--mind", "the harbour authority"])
    printed = capsys.readouterr().out
    (tmp_path / "harbour.yml").write_text(printed, encoding="utf-8")
    loaded = load_society(tmp_path / "harbour.yml")
    assert loaded.society.chance == 0
    assert loaded.society == folkmoot.principal_mind(attacked.folder, "harbour")
    actions = [tick.action for tick in Mind(loaded.society).run().ticks]
    assert actions == [moment.tick.action for moment in attacked.moments(0)]
    assert "reply" in actions


def test_an_unknown_principal_is_refused(attacked):
    with pytest.raises(folkmoot.InputError, match='did you mean "harbour"'):
        folkmoot.principal_mind(attacked.folder, "harbor")
