"""One question to a finished study: by rules and retrieval, or by a chat model with tools."""

from dataclasses import dataclass
from itertools import groupby

from folkmoot.core.progress import Progress
from folkmoot.core.tasks import Backend
from folkmoot.report.asking.retrieval import Retriever
from folkmoot.report.asking.rules import answer_by_rules
from folkmoot.report.dossier import Dossier, origin_of
from folkmoot.report.phrasebook import as_sentence
from folkmoot.report.record import Claim, plain
from folkmoot.report.typesetting import one_line
from folkmoot.report.writer.research import Research
from folkmoot.report.writer.saved import Writing


@dataclass(frozen=True)
class Reply:
    text: str
    claims: list[Claim]
    writing: Writing | None
    """What the chat model did, if one was asked."""


def reply_to(dossier: Dossier, question: str, backend: Backend, progress: Progress) -> Reply:
    draft, writing = dossier.draft, None
    claims: list[Claim] = []
    if backend.analyst:
        research = Research(dossier, backend, backend.analyst, question, progress)
        research.explore()
        writing = research.write()
        claims = list(writing.claims)
    remarks = [draft.text("ask.mock")] if dossier.results.mock else []
    if writing is None or not (claims or writing.declined):
        claims = answer_by_rules(dossier, question) or Retriever(dossier, backend).answer(question)
        remarks += [draft.text("ask.by-rules", model=backend.spec)] if writing else []
    elif writing.dropped:
        remarks.append(draft.text("ask.dropped", n=str(len(writing.dropped))))
    claims = list(dict.fromkeys(claims))
    lines = _lines(dossier, claims) or [draft.text("ask.unanswered")]
    return Reply("\n".join([*lines, *remarks]), claims, writing)


def _lines(dossier: Dossier, claims: list[Claim]) -> list[str]:
    """A new line, under its own label, wherever the origin changes."""
    say, lines = dossier.draft.text, []
    for origin, group in groupby(claims, lambda claim: origin_of(claim) if claim.cites else ""):
        text = say("marks.space").join(as_sentence(one_line(plain(c.parts))) for c in group)
        lines.append(say(f"ask.from-{origin}", text=text) if origin else text)
    return lines
