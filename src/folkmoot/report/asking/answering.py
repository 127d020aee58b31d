"""One question to a finished study: by rules and retrieval, or by a chat model with tools."""

from dataclasses import dataclass
from itertools import groupby

from folkmoot.core.markup import one_line
from folkmoot.core.progress import Progress
from folkmoot.core.statement import MEASURED
from folkmoot.core.tasks import Backend
from folkmoot.core.text import as_sentence
from folkmoot.report.asking.question import read_question
from folkmoot.report.asking.retrieval import Retriever
from folkmoot.report.asking.rules import answer_by_rules
from folkmoot.report.asking.usual import readings
from folkmoot.report.dossier import Dossier, origin_of
from folkmoot.report.record import MODEL_TOPIC, Claim, plain
from folkmoot.report.writer.joining import passages_behind
from folkmoot.report.writer.research import Research
from folkmoot.report.writer.saved import Writing


@dataclass(frozen=True)
class Reply:
    text: str
    answered: bool
    claims: list[Claim]
    writing: Writing | None
    """What the chat model did, if one was asked."""


def reply_to(dossier: Dossier, question: str, backend: Backend, progress: Progress) -> Reply:
    draft, writing = dossier.draft, None
    claims: list[Claim] = []
    sure = True
    if backend.analyst:
        research = Research(dossier, backend, backend.analyst, question, progress)
        research.explore()
        writing = research.write()
        for claim in writing.claims:
            claims += [claim, *map(draft.claim, passages_behind(draft, claim))]
    remarks = [draft.text("ask.mock")] if dossier.results.mock else []
    if writing is None or not (claims or writing.declined):
        claims, sure = _without_writing(dossier, question, backend)
        remarks += [draft.text("ask.by-rules", model=backend.spec)] if writing else []
    elif writing.dropped:
        remarks.append(draft.text("ask.dropped", n=str(len(writing.dropped))))
    claims = list(dict.fromkeys(claims))
    lines = _lines(dossier, claims) or [draft.text("ask.unanswered")]
    doubt = [draft.text("ask.closest")] if claims and not sure else []
    return Reply("\n".join([*doubt, *lines, *remarks]), bool(claims) and sure, claims, writing)


def _without_writing(dossier: Dossier, text: str, backend: Backend) -> tuple[list[Claim], bool]:
    """The claims, and whether they surely answer the question."""
    question, retriever = read_question(dossier, text), Retriever(dossier, backend)
    if claims := answer_by_rules(dossier, question):
        return claims, True
    nearest, sure = retriever.answer(question)
    if sure:
        return nearest, True
    guesses = [
        (reading, claims)
        for reading in readings(dossier, question, retriever.nearness)
        if (claims := answer_by_rules(dossier, reading.question))
    ]
    for reading, claims in sorted(guesses, key=lambda guess: not guess[0].sure):
        if reading.sure or not nearest:
            said = [dossier.draft.state("ask.taken-as", text=reading.taken_as)]
            return (said + claims if reading.taken_as else claims), reading.sure
    return nearest, False


def _lines(dossier: Dossier, claims: list[Claim]) -> list[str]:
    """A new line, under its own label, wherever the origin changes."""
    say, lines = dossier.draft.text, []
    for origin, group in groupby(claims, _label):
        text = say("marks.space").join(map(_sentence, group))
        lines.append(say(f"ask.from-{origin}", text=text) if origin else text)
    return lines


def _label(claim: Claim) -> str:
    if not claim.cites:
        return ""
    if claim.topic.startswith(MODEL_TOPIC):
        return f"model-{origin_of(claim)}"
    if all(cite.startswith(MEASURED) for cite in claim.cites):
        return "measured"
    given = all(cite.startswith(("scn-arm.", "scn-size")) for cite in claim.cites)
    return "given" if given and claim.topic != "ask.no-objection" else origin_of(claim)


def _sentence(claim: Claim) -> str:
    text = one_line(plain(claim.parts)).strip()
    text = text if text.endswith(("›", "〉", "]")) else as_sentence(text)
    return text[:1].upper() + text[1:] if claim.topic.startswith("ask.") else text
