"""A release whose simulation has changed cannot play the stored runs again, and keeps the rest."""

import re
from functools import partial

import pytest

import folkmoot
from folkmoot.api.asking.lookups import unverified
from folkmoot.api.jobs.board import Jobs
from folkmoot.api.projects import timeline
from folkmoot.api.projects.citations import citation
from folkmoot.api.projects.project import StudyProject
from folkmoot.api.projects.status import standing
from folkmoot.core.progress import Silent
from tests.released.stored import cited, still_cites

pytestmark = pytest.mark.usefixtures("later_engine")

ADVICE = "folkmoot simulate DIR/scenario.toml --out DIR"
NEED_A_RUN = {"int", "mem", "why", "act", "cnt"}


def of_runs(known):
    """The other ids need no run, and `verify` finds them in the report's stored notes."""
    return {id: said for id, said in known["cited"].items() if id.partition("-")[0] in NEED_A_RUN}


def numbers(text):
    return set(re.findall(r"\d+(?:[.,]\d+)*", text))


@pytest.mark.parametrize("name", ["study", "live", "world"])
def test_the_report_verifies_and_every_old_citation_says_what_it_said(stored, known, name):
    assert folkmoot.verify(stored / name) == []
    assert "none was played again" in unverified(stored / name)[0]
    found = still_cites(stored / name, of_runs(known[name]))
    for id, (_, text) in of_runs(known[name]).items():
        assert numbers(text) <= numbers(found[id].text), id


def test_those_citations_are_of_every_kind_that_needs_a_run(known):
    kinds = {id.partition("-")[0] for id in known["study"]["cited"]}
    assert kinds >= NEED_A_RUN


@pytest.mark.parametrize("name", ["study", "live"])
def test_a_stored_log_is_read_as_it_was_played(stored, known, name):
    page = folkmoot.actions(stored / name, arm=known[name]["conversation"]["arm"], limit=40)
    for event, was in zip(page.events, known[name]["log"], strict=True):
        assert vars(event).items() >= was.items()


def test_questions_to_the_report_are_answered(stored):
    answer = folkmoot.ask(stored / "live", "Which posts drew the most replies?", model="mock")
    assert any(id.startswith(("act-", "cnt-")) for id in answer.cites)
    assert cited(stored / "live", answer.cites)


def test_the_rest_says_what_to_do_and_that_loses_nothing(stored, known):
    folder, talk = stored / "study", known["study"]["conversation"]
    interview = partial(folkmoot.interview, folder, talk["who"], "Why?", model="mock")
    for refused in (
        interview,
        partial(folkmoot.survey, folder, "Do you support it?", ["Yes", "No"], model="mock"),
        partial(folkmoot.actions, folder, arm=talk["arm"], run=talk["run"]),
    ):
        with pytest.raises(folkmoot.FolkmootError, match=ADVICE):
            refused()

    assert folkmoot.simulate(folder / "scenario.toml", out=folder, workers=1).usage.calls == 0
    assert interview().answer
    assert (folkmoot.verify(folder), unverified(folder)) == ([], [])
    assert folkmoot.verify(folder / "earlier/2") == []
    still_cites(folder / "earlier/2", dict(list(of_runs(known["study"]).items())[:8]))


def test_the_workbench_shows_the_logs_and_offers_to_run_again(stored, known):
    home = stored / "home/server"
    folder = home / "projects" / known["server"]["study"]
    project = StudyProject(folder, Jobs(home / "jobs"), lambda work: work(Silent()))
    status = standing(project)
    assert (status.state, "run" in status.can) == ("done", True)
    run = folkmoot.actions(project.study).run
    assert timeline.summarise(timeline.overlay_of(project, "baseline", run)).total
    assert citation(project, f"act-baseline.{run}.0").action.run == run
