"""A small invented dispute to ask about, and a way to ask."""

from contextlib import contextmanager
from dataclasses import dataclass, field

from folkmoot.core.tasks import LineBrief, NamedText
from folkmoot.models.chat.backend import open_chat
from folkmoot.models.mock import MockJudge
from folkmoot.store.ledger import Ledger

QUESTION = "How will people react to the bridge toll?"
PROPOSAL = "The council charges a toll on the bridge."
PASSAGES = [
    "The Harbour Council will charge a toll of 3 pounds on the bridge in Port Ansley.",
    "Dana Okafor of the Drivers Union opposed the toll as unfair to night workers.",
    "The engineer Ravi Menon welcomed the toll, which will pay for repairs.",
]
NAMED = [NamedText(PASSAGES[1], ("Dana Okafor", "Drivers Union"))]
TYPES = ["member_of", "opposes"]
BRIEFS = [
    LineBrief(
        "Dana Okafor", "Speaks for drivers.", PROPOSAL, -0.9, "post", "A toll hurts drivers."
    ),
    LineBrief("Ravi Menon", "An engineer.", PROPOSAL, 0.7, "reply", "The toll pays for repairs."),
]


def pairs(count):
    """Distinct pairs, six to a text, whose verdicts differ."""
    statements = ["The toll is fair.", "The toll is not fair.", "Ferries run late."]
    statements += ["Repairs are paid for.", "The toll pays for repairs.", "Repairs are not paid."]
    text = "On street {:03}, the toll is fair and pays for repairs."
    return [(text.format(number // 6), statements[number % 6]) for number in range(count)]


@dataclass
class Notes:
    notes: list = field(default_factory=list)
    steps: list = field(default_factory=list)

    def advance(self, task, done, total):
        self.steps.append((task, done, total))

    def note(self, message):
        self.notes.append(message)


@contextmanager
def chat(spec="openai:scripted", ledger=None, progress=None):
    """The chat back end without its download: the vectors are the mock's."""
    provider, _, model = spec.partition(":")
    embed = MockJudge(Ledger(None)).embed
    with open_chat(provider, model, ledger or Ledger(None), progress or Notes(), embed) as backend:
        yield backend


def entail(count, spec="openai:scripted", ledger=None, progress=None):
    with chat(spec, ledger, progress) as backend:
        return backend.judge.entail(pairs(count))


def every_task(backend):
    judge, writer = backend.judge, backend.writer
    return {
        "mentions": judge.find_mentions(PASSAGES),
        "entail": judge.entail(pairs(6)),
        "stance": judge.judge_stance([(passage, PROPOSAL) for passage in PASSAGES]),
        "proposal": writer.state_proposal(QUESTION, PASSAGES, "en"),
        "types": writer.suggest_types(QUESTION, PASSAGES),
        "links": writer.find_links(NAMED, TYPES),
        "groups": writer.suggest_groups(PROPOSAL, PASSAGES, "en"),
        "lines": writer.word_lines(BRIEFS, "en"),
    }
