"""The labelled cases: public sets from a data folder, and this project's model-labelled ones."""

import json
import random
import re
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from folkmoot.core.language import to_simplified

_OWN = Path(__file__).parents[1] / "labelled"
_SWAPPABLE = re.compile(r"\[[^|]+\|([OL])\]")
_KINDS = {"P": "person", "O": "organization", "L": "place"}


@dataclass(frozen=True)
class NameCase:
    source: str
    story: str
    text: str
    names: frozenset[tuple[int, int, str]]


@dataclass(frozen=True)
class StanceCase:
    source: str
    story: str
    text: str
    claim: str
    side: int
    """1 for, -1 against, 0 neither."""


def _rows(folder, source):
    lines = (folder / f"{source}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def _own_stories(name):
    _, *stories = (_OWN / name).read_text(encoding="utf-8").strip().split("\n\n")
    return [to_simplified(story).splitlines() for story in stories]


def public_names(folder, source):
    """People, organizations and places; wikigold's MISC is left out."""
    return [
        NameCase(
            source,
            re.sub(r"[-#]\d+$", "", row["id"]),
            to_simplified(row["text"]),
            frozenset(
                (name["start"], name["end"], _KINDS[name["type"][0]])
                for name in row["entities"]
                if name["type"] != "MISC"
            ),
        )
        for row in _rows(folder, source)
    ]


def own_names():
    return [
        _marked_case("model-labelled", story[0], line)
        for story in _own_stories("chinese_names.txt")
        for line in story
    ]


def swapped_names(copies=3):
    """The model-labelled sentences again, about other organizations and places."""
    spares = {"O": [], "L": []}
    for line in chain(*_own_stories("spare_names.txt")):
        spares[line[0]] += line.split()[1:]
    choose = random.Random(0).choice
    return [
        _marked_case("swapped", story[0], swapped)
        for story in _own_stories("chinese_names.txt")
        for line in story * copies
        if (swapped := _SWAPPABLE.sub(lambda m: f"[{choose(spares[m[1]])}|{m[1]}]", line)) != line
    ]


def _marked_case(source, story, line):
    text, names = "", set()
    for plain, name, kind in re.findall(r"([^\[]+)|\[(.+?)\|(.)\]", line):
        if name:
            names.add((len(text), len(text) + len(name), _KINDS[kind]))
        text += plain or name
    return NameCase(source, story, text, frozenset(names))


def public_stances(folder, source="perspectrum_stance"):
    sides = {"favor": 1, "against": -1}
    return [
        StanceCase(source, row["id"].split("#")[0], row["text"], row["target"], sides[row["label"]])
        for row in _rows(folder, source)
    ]


def own_stances(file="stances.txt", source="model-labelled"):
    """A claim and its opposite share texts, and so count as one story."""
    cases, story_of_text = [], {}
    for claim, *lines in _own_stories(file):
        texts = [line[2:] for line in lines]
        story = next((story_of_text[text] for text in texts if text in story_of_text), claim)
        story_of_text |= dict.fromkeys(texts, story)
        for line, text in zip(lines, texts, strict=True):
            cases.append(StanceCase(source, story, text, claim, "-=+".index(line[0]) - 1))
    return cases


def folds(cases, count):
    """For each case, its fold. A story is never split."""
    stories = {story: n for n, story in enumerate(sorted({case.story for case in cases}))}
    return [stories[case.story] % count for case in cases]


def name_f1(cases, found):
    """Exact span and type."""
    guesses = [{(m.start, m.end, m.kind) for m in mentions} for mentions in found]
    hits = sum(len(case.names & guess) for case, guess in zip(cases, guesses, strict=True))
    return 2 * hits / (sum(len(case.names) for case in cases) + sum(map(len, guesses)))
