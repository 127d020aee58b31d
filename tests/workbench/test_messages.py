"""The pages know the server's sentences by their words, so the two must not drift apart."""

import json
import re

from pydantic_core._pydantic_core import list_all_errors

from tests.workbench.pages import ROOT

MESSAGES = json.loads((ROOT / "src/folkmoot/core/messages.json").read_text("utf-8"))
HOLE = re.compile(r"\{\d\}")


def test_the_server_still_says_each_sentence_that_the_pages_reword():
    code = "".join(path.read_text("utf-8") for path in (ROOT / "src/folkmoot").rglob("*.py"))
    said = re.sub(r'"\n +f?"', "", code)  # Joins a text that goes over several lines.
    said += "".join(error["message_template_python"] for error in list_all_errors())
    parts = {
        part.strip(" .")
        for message in MESSAGES
        for stretch in HOLE.split(message["said"])
        for part in stretch.split(". ")
    }
    assert {part for part in parts if part not in said} == set()


def test_a_rewording_fills_only_holes_that_exist_and_names_no_option():
    for message in MESSAGES:
        holes = HOLE.findall(message["said"])
        assert holes == [f"{{{place}}}" for place in range(len(holes))]
        assert set(HOLE.findall(message.get("terminal", ""))) <= set(holes)
        if "zh" not in message:
            continue
        for wording in (message.get("en", message["said"]), message["zh"]):
            assert set(HOLE.findall(wording)) <= set(holes)
            assert "--" not in wording
