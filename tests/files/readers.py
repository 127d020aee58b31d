"""Each reader of a user's file, with a small clean file for it."""

import json
from pathlib import Path

from folkmoot.api.social.cases import Text
from folkmoot.backtest.calibration.posts_so_far import read_posts_so_far
from folkmoot.backtest.spread.reading import read_cascades
from folkmoot.backtest.surveys.reading import read_polls
from folkmoot.casting.response.history import read_history
from folkmoot.casting.revision.segment_table import read_segment_table
from folkmoot.cli.json_lines import read_lines
from folkmoot.core.progress import Silent
from folkmoot.crowd.follows.edge_list import read_edge_list
from folkmoot.evidence.reading import read_document
from folkmoot.minds.files.yaml_reader import read_yaml
from folkmoot.panel.request import read_request
from folkmoot.worlds.modules.config.files import read_object
from folkmoot.worlds.modules.config.steps import read_steps
from folkmoot.worlds.platforms.priors import dump_priors, load_priors, shipped_priors
from folkmoot.worlds.platforms.scenario_file import load_scenario

EXAMPLES = Path(__file__).parents[2] / "examples"
WORDS = "WORDS"
"""Stands in each clean file where a test puts a sentence of its own."""


def _document(path):
    return read_document(path).text


def _edges(path):
    edges = read_edge_list(path)
    return edges.followers.tolist(), edges.followed.tolist()


_SCENARIO = (EXAMPLES / "hand_written/scenario.toml").read_text("utf-8")
_HYPOTHESIS = {"assumptions": [WORDS], "constraints": ["No trade"], "goals": ["Feed everyone"]}
READERS = {
    "notice.txt": (_document, "Fares\n\nWORDS.\n\nThey rise by 2.5% on 3 March.\n"),
    "notice.md": (_document, "---\ntitle: Fares\n---\n# Up\n\n*WORDS*[^1].\n\n[^1]: A note.\n"),
    "notice.html": (_document, "<h1>Fares</h1>\n<p>WORDS.<table><tr><td>a<td>1</table>\n"),
    "scenario.toml": (load_scenario, _SCENARIO.replace('"Local trade"', '"WORDS"')),
    "mind.yml": (
        lambda path: [each.plain() for each in read_yaml(path).documents],
        'name: "WORDS"\nneeds: &n [{id: "food", rate: 0.5}]\nagain: *n\n',
    ),
    "steps.yaml": (
        read_steps,
        "start_t: 2026-03-02T09:00:00\nsteps:\n- type: run\n  num_steps: 2\n"
        '- type: ask\n  question: "WORDS"\n',
    ),
    "init_config.json": (read_object, '{\n  "agents": [{"id": 1, "name": "WORDS"}]\n}\n'),
    "panel.json": (
        lambda path: read_request(path, None, Silent()),
        json.dumps({"hypothesis": _HYPOTHESIS}, indent=1),
    ),
    "priors.json": (lambda path: load_priors(path).constants, dump_priors(shipped_priors())),
    "messages.jsonl": (
        lambda path: [line.text for line in read_lines(path, Text)],
        '{"id": "a", "text": "WORDS"}\n{"id": "b", "text": "Hello"}\n',
    ),
    "cascades.jsonl": (read_cascades, '{"id": "WORDS", "times": [0, 2.5], "parents": [-1, 0]}\n'),
    "threads.csv": (read_cascades, "id,parent,time,event\n1,,0,WORDS\n2,1,2.5,\n3,2,9,\n"),
    "follows.csv": (_edges, "follower,followed,weight\nana,WORDS,1\nWORDS,bo,2\nbo,ana,3\n"),
    "tests.csv": (
        lambda path: read_history(path, Silent()).tests,
        "test,text,impressions,clicks\na,WORDS,200,3\na,Hello,300,9\nb,Up,50,1\nb,Down,60,2\n",
    ),
    "polls.csv": (
        lambda path: read_polls(path)[1],
        "question,segment,option,share\nWORDS?,Young,Yes,0.4\n,,No,0.6\n,Total,Yes,0.5\n,,No,0.5\n",
    ),
    "segments.csv": (
        lambda path: read_segment_table(path, Silent()),
        "name,share,leaning\nWORDS,0.4,-0.25\nStudents,0.6,0.5\n",
    ),
    "so_far.csv": (
        lambda path: read_posts_so_far(path, None),
        "text,time\nWORDS,0\nb,2024\nc,30.5\n",
    ),
}


def read(folder, name, content):
    (path := folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return READERS[name][0](path)


def clean(name, words="Fares rise"):
    return READERS[name][1].replace(WORDS, words)
