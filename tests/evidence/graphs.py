"""Graphs of small texts, built by the local judge or by one that is told what to find."""

from folkmoot.core.progress import Silent
from folkmoot.core.tasks import Backend, Mention
from folkmoot.evidence.extraction import build_graph
from folkmoot.evidence.reading import read_documents
from folkmoot.models.mock import MockJudge
from folkmoot.store.ledger import Ledger


class ToldJudge(MockJudge):
    """Finds each given spelling once, at its first place, as a poor tagger might."""

    def __init__(self, **spellings):
        super().__init__(Ledger(None))
        self.spellings = [
            (s, kind) for kind, listed in spellings.items() for s in listed.split("|")
        ]
        self.pairs = []

    def find_mentions(self, texts):
        found = [[] for _ in texts]
        for spelling, kind in self.spellings:
            number = next(n for n, text in enumerate(texts) if spelling in text)
            start = texts[number].index(spelling)
            found[number].append(Mention(start, start + len(spelling), kind))
        return found

    def entail(self, pairs):
        self.pairs += pairs
        return [None] * len(pairs)


def read(folder, *texts):
    paths = [folder / f"{number}.txt" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    return read_documents(paths)


def graph_of(folder, judge, *texts, question="", writer=None):
    return build_graph(read(folder, *texts), question, Backend("test", judge, writer), Silent())


def entity(graph, name):
    (found,) = [entity for entity in graph.entities if entity.name == name]
    return found


def spellings(graph, kind):
    """For each entity of the kind, its name and how often it is named."""
    return {e.name: len(e.occurrences) for e in graph.entities if e.kind == kind}


def links(graph):
    names = {entity.id: entity.name for entity in graph.entities}
    return {(names[r.source], r.type, names[r.target]) for r in graph.relations}
