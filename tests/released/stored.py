"""What the maker of the released files and their tests share."""

import json
from datetime import UTC, datetime

import folkmoot

ARCHIVE = "stored.tar.xz"
KNOWN = "known.json"
"""What the version that stored the files made of them."""
THEN = datetime(2026, 3, 2, 9, 0, tzinfo=UTC)


def claimed(folder):
    """The ids that the report's claims cite."""
    claims = json.loads((folder / "results.json").read_bytes())["claims"]
    return [id for claim in claims for id in claim["cites"]]


def cited(folder, ids):
    """All that these ids lead to, step by step."""
    waiting, found = list(ids), {}
    while waiting:
        if (id := waiting.pop()) not in found:
            found[id] = folkmoot.cite(folder, id)
            waiting += found[id].cites
    return found


def still_cites(folder, known):
    """What is worded afresh may be reworded. All else is as it was."""
    found = cited(folder, known)
    for id, (origin, text) in known.items():
        assert found[id].origin == origin, id
        assert found[id].text == text or not id.startswith(("src-", "int-")), id
    return found
