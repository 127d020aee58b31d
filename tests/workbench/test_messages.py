"""The pages and the terminal know messages by their words, so the two must not drift apart."""

import json
import re
import tomllib

import pytest
from pydantic_core._pydantic_core import list_all_errors

from folkmoot.cli.messages import in_chinese
from tests.workbench.pages import ROOT

MESSAGES = json.loads((ROOT / "src/folkmoot/core/messages.json").read_text("utf-8"))
HOLE = re.compile(r"\{(\d)(?::said|:words)?\}")
RUN = ("run", "a.md", "--ask", "Why?", "--out", "out")
MISUSES = (
    RUN[:4],
    (*RUN, "--crowed"),
    (*RUN, "--crowd", "x"),
    (*RUN, "--price-input", "x"),
    (*RUN, "--lang", "x"),
    ("cite", "out", "a", "b"),
)


def test_each_catalogued_sentence_is_still_said(cli):
    code = "".join(path.read_text("utf-8") for path in (ROOT / "src/folkmoot").rglob("*.py"))
    said = re.sub(r"""["']\n +f?["']""", "", code)  # Joins a text that goes over several lines.
    said += "".join(error["message_template_python"] for error in list_all_errors())
    said += "".join(cli(*words, status=2).err for words in MISUSES)
    with pytest.raises(tomllib.TOMLDecodeError) as fault:
        tomllib.loads("a = b\n")
    said += str(fault.value)
    parts = {
        part.strip(" .")
        for message in MESSAGES
        for stretch in (*re.split(r"\{\d\}", message["said"]), *message.get("words", ()))
        for part in stretch.split(". ")
    }
    assert {part for part in parts if part not in said} == set()


def test_a_rewording_fills_only_holes_that_exist_and_a_page_names_no_option():
    for message in MESSAGES:
        holes = HOLE.findall(message["said"])
        assert holes == [str(place) for place in range(len(holes))]
        for key in message.keys() & {"en", "zh", "terminal"}:
            assert set(HOLE.findall(message[key])) <= set(holes)
        if "zh" in message:
            assert "--" not in message.get("en", message["said"]) + message["zh"]


def test_the_terminal_finds_each_message_and_keeps_its_options():
    for message in MESSAGES:
        said, chinese = message["said"], message.get("terminal") or message["zh"]
        given, wanted = (HOLE.sub(r"<\1>", text) for text in (said, chinese))

        assert in_chinese(given) == wanted
        assert all(option in chinese for option in re.findall(r"--[a-z]+", said)), said
