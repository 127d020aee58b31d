"""What the document-level rules do to entity F1, and how their time grows with the text.

    python benchmarks/graph.py LABELLED.jsonl...

A line is {"id", "text", "entities": [{"start", "end", "type": "PER" | "ORG" | "LOC"}]}. Every
twenty lines are read as one document. On data that the taggers were fitted to, only the difference
between the two scores means anything.
"""

import json
import sys
import time
from pathlib import Path

from folkmoot.core.language import detect_language
from folkmoot.core.progress import Silent
from folkmoot.core.statement import Document, Passage
from folkmoot.core.tasks import Backend
from folkmoot.evidence.extraction import build_graph
from folkmoot.models.local.judge import LocalJudge
from folkmoot.store.ledger import Ledger

KINDS = {"PER": "person", "ORG": "organization", "LOC": "place"}
LINES_IN_A_DOCUMENT = 20


def graph_of(rows, judge):
    texts = [row["text"] for row in rows]
    passages = [Passage(str(n), "d", None, 0, len(t), n, "prose", t) for n, t in enumerate(texts)]
    document = Document("d", "", detect_language(texts[0]), tuple(passages))
    return build_graph([document], "", Backend("local", judge), Silent())


def f1(found, gold):
    found = {span for span in found if span[-1] in KINDS.values()}
    return 2 * len(found & gold) / (len(found) + len(gold))


def seconds(rows, judge):
    graph_of(rows, judge)  # The second time, every model reply is in the ledger.
    start = time.process_time()
    graph_of(rows, judge)
    return time.process_time() - start


def measure(path, judge):
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    gold = {
        (number, name["start"], name["end"], KINDS[name["type"]])
        for number, row in enumerate(rows)
        for name in row["entities"]
        if name["type"] in KINDS
    }
    mentions = judge.find_mentions([row["text"] for row in rows])
    alone = {(n, m.start, m.end, m.kind) for n, found in enumerate(mentions) for m in found}
    ruled = {
        (first + int(at.passage), at.start, at.end, entity.kind)
        for first in range(0, len(rows), LINES_IN_A_DOCUMENT)
        for entity in graph_of(rows[first : first + LINES_IN_A_DOCUMENT], judge).entities
        for at in entity.occurrences
    }
    growth = seconds(rows * 10, judge) / seconds(rows, judge)
    print(
        f"{path.stem}: F1 {f1(alone, gold):.3f} from the judge, {f1(ruled, gold):.3f} in the "
        f"graph; 10 times the text takes {growth:.1f} times as long"
    )


if __name__ == "__main__":
    local = LocalJudge(Ledger(None), Silent())
    for argument in sys.argv[1:]:
        measure(Path(argument), local)
