"""Store one of everything, as this version does, for all later versions to open.

    python -m tests.released.making tests/released/formatN

Run it once, when a release brings a new format. What it has made is never made again.
"""

import json
import os
import sys
import tarfile
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import yaml

import folkmoot
from folkmoot.social import Circle, Message
from folkmoot.social.roster import Roster
from folkmoot.store.accounts import Quota
from folkmoot.web.accounts import Accounts
from tests.chat.server import ScriptedServer
from tests.released.stored import ARCHIVE, KNOWN, THEN, cited, claimed
from tests.web.hosting import Server, finished
from tests.web.studies.driving import APOLOGY, Study, body

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
SMALL = {"crowd": 200, "rounds": 12, "repeats": 6, "workers": 1}


def study(folder):
    """By the local models, retested with a second draft, with a chat model's chapters."""
    recall, variants = EXAMPLES / "recall", {}
    for name in ("apology", "denial"):
        variants[name] = (recall / f"{name}.txt").read_text("utf-8")
        ask = "Which statement should Brindle publish?"
        folkmoot.run(
            [recall / "article.md"], ask=ask, out=folder, variants=variants, model="local", **SMALL
        )
    with ScriptedServer() as scripted, patch.dict(os.environ, scripted.environment):
        folkmoot.write(folder, model="openai:scripted")
    return questioned(folder, "local", "denial", "Why did you post?", "What did you read?")


def live_study(folder):
    """In Chinese and by hand, with a secret, live voices and a follow graph."""
    config, follows = EXAMPLES / "secret/scenario.zh.toml", EXAMPLES / "forecasts/follows.csv"
    small = {"rounds": 26, "repeats": 4, "workers": 1}
    folkmoot.simulate(config, out=folder, voice="live", follows=follows, model="mock", **small)
    return questioned(folder, "mock", "baseline", "你为什么发帖？", "你看到了什么？")


def questioned(folder, model, arm, why, what):
    """Interviews in a run that has a log, and in one that has none."""
    cast, results = folkmoot.cast(folder), json.loads((folder / "results.json").read_bytes())
    logged = {run["repeat"] for run in results["notable_runs"] if run["arm"] == arm}
    unlogged = min(set(range(results["settings"]["repeats"])) - logged)
    answers = [
        folkmoot.interview(folder, who.id, question, arm=arm, run=run, model=model)
        for run in (min(logged), unlogged)
        for who in (*cast.principals[:3], cast.segments[0])
        for question in (why, what)
    ]
    counts = folkmoot.actions(folder, arm=arm, by="move")
    ids = [*(each.id for each in answers), *(each.id for each in counts.counts)]
    last = answers[-1]
    return {
        "cast": [each.id for each in (*cast.principals, *cast.segments)],
        "cited": described(folder, ids),
        "conversation": {"who": last.who, "arm": arm, "run": last.run, "turns": last.turn},
        "log": [vars(each) for each in folkmoot.actions(folder, arm=arm, limit=40).events],
    }


def described(folder, ids=()):
    return {
        id: [each.origin, each.text] for id, each in cited(folder, [*ids, *claimed(folder)]).items()
    }


def world(folder):
    config = EXAMPLES / "worlds/prisoners_dilemma/init_config.json"
    arms = {"careless": {"error": 0.2}}
    folkmoot.simulate_world(config, out=folder, steps=10, repeats=4, arms=arms, workers=1)
    return {"cited": described(folder)}


def circle(folder):
    said = [
        ("Ines", ("assistant",), "Between us, I'm leaving the company in March."),
        ("Ines", ("Tom", "assistant"), "I'll send you the report by Friday."),
        ("Tom", ("assistant",), "I prefer meetings in the morning."),
        ("小林", ("assistant",), "别告诉别人，我下个月要搬去成都。"),
    ]
    with Circle(path=folder / "social.db", clock=lambda: THEN) as kept:
        for place, message in enumerate(said, start=1):
            kept.observe(Message(*message, time=THEN - timedelta(minutes=10 - place)))
        known = {"all": kept.export().as_dict(), "Tom": kept.export(["Tom"]).as_dict()}
    roster = Roster(folder / "social.roster.json")
    roster.enrol("chat:1", "Ines")
    roster.meet("office", "chat:1", "main", True, THEN.date())
    return known


def server(home):
    accounts = Accounts(home / "server")
    with closing(accounts.store), patch("secrets.token_urlsafe", return_value="invented"):
        token = accounts.new_token(accounts.add("mei", False, Quota(projects=7)))
    with Server(home) as serving:
        client = serving.client(token)
        project = Study(client).cast()
        project.edit(arms=[{"name": "sorry", "text": APOLOGY}])
        project.run()
        who = project.get("/scenario")["scenario"]["segments"][0]["id"]
        project.post("/ask", question="Who is most opposed?")
        project.post("/interviews", who=who, question="What did you read?")
        project.post("/surveys", question="Do you support the ban?", options=["Yes", "No"])
        request = json.loads((EXAMPLES / "panel/water.en.json").read_bytes())
        panel = body(client.post("/panels", json=request | {"maxIterations": 1}), 202)["id"]
        assert finished(client, f"/panels/{panel}")["state"] == "done"
        known = {"token": token, "study": project.id, "panel": panel}
        known |= {"answer": project.get()["answer"], "log": project.get("/log")}
    serving.log.unlink()
    return known


def priors(folder):
    posts = EXAMPLES / "forecasts/past_posts.csv"
    folkmoot.calibrate(posts, out=folder / "priors.json", trials=150, workers=1)
    (folder / "priors.html").unlink()


def minds(folder):
    folkmoot.mind_debate(
        EXAMPLES / "minds/committee/library.yml", out=folder / "minutes.json", model="mock"
    )
    society = folkmoot.principal_mind(
        folder / "study", folkmoot.cast(folder / "study").principals[0].id
    )
    tables = {"format": society.format} | society.model_dump(mode="json", exclude_defaults=True)
    (folder / "society.yml").write_text(yaml.safe_dump(tables, sort_keys=False), "utf-8")


def pack(folder, archive):
    """Packed, so that no checkout changes a line end and no test migrates a database in place."""
    private = [os.fsencode(each) for each in (folder, ROOT, Path.home())]
    with tarfile.open(archive, "w:xz") as packed:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            assert not any(each in path.read_bytes() for each in private), (
                f"{path} names this machine"
            )
            entry = tarfile.TarInfo(path.relative_to(folder).as_posix())
            entry.size = path.stat().st_size
            with path.open("rb") as file:
                packed.addfile(entry, file)


def main(target):
    if target.exists():
        sys.exit(f"{target} exists. Released files are never made again.")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        known = {
            "study": study(folder / "study"),
            "live": live_study(folder / "live"),
            "world": world(folder / "world"),
            "server": server(folder / "home"),
            "circle": circle(folder / "home"),
        }
        priors(folder)
        minds(folder)
        target.mkdir(parents=True)
        pack(folder, target / ARCHIVE)
    (target / KNOWN).write_text(json.dumps(known, ensure_ascii=False, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
