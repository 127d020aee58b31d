"""Ask a finished study a question, or have a chat model add chapters to its report."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from folkmoot.api.arguments import PathLike, model_spec
from folkmoot.api.asking.inquiries import open_inquiry
from folkmoot.api.budget import checked_budget
from folkmoot.api.making.inputs import hold
from folkmoot.core.errors import InputError
from folkmoot.core.language import Language, is_traditional
from folkmoot.core.progress import Progress, Silent
from folkmoot.core.statement import Origin
from folkmoot.core.tasks import Backend
from folkmoot.inquiry.naming import named_in
from folkmoot.inquiry.respondents.wording import checked_question, language_of
from folkmoot.models.backends import is_chat, open_backend
from folkmoot.report.asking.answering import reply_to
from folkmoot.report.dossier import Dossier, origin_of, sources_of
from folkmoot.report.record import MODEL_TOPIC, Claim, plain
from folkmoot.report.write import write_report
from folkmoot.report.writer.chapters import rewrite_chapter, write_chapters
from folkmoot.report.writer.saved import Turn
from folkmoot.store.ledger import Ledger
from folkmoot.store.usage import Budget, Usage
from folkmoot.study.folder import LEDGER
from folkmoot.study.results import Results


class AnswerClaim(BaseModel, frozen=True):
    text: str
    origin: Origin
    """Only the documents' own words are `source`. A model's reading of them is `inferred`."""
    cites: list[str]
    by: Literal["code", "model"]


class Answer(BaseModel, frozen=True):
    question: str
    answer: str
    cites: list[str]
    answered: bool
    """False where the study does not answer the question, or may not; `answer` says which."""
    claims: list[AnswerClaim]
    language: Language
    model: str
    mock: bool
    tool_calls: list[Turn]
    dropped: int
    """The chat model's sentences that failed the checks."""
    usage: Usage


def ask(
    study: PathLike,
    text: str,
    *,
    model: str | None = None,
    max_calls: int | None = None,
    progress: Progress | None = None,
) -> Answer:
    """A short, cited answer in the question's language, from the study's folder alone."""
    progress, question = progress or Silent(), checked_question(text)
    language = _language_without_names(question, Dossier(Path(study)))
    traditional = language == "zh" and is_traditional(question)
    with open_inquiry(study, model, max_calls, progress) as inquiry:
        dossier = Dossier(Path(study), language, traditional=traditional, writable=inquiry.writable)
        reply = reply_to(dossier, question, inquiry.backend, progress)
    claims = [_answer_claim(claim) for claim in reply.claims if claim.cites]
    return Answer(
        question=question,
        answer=reply.text,
        cites=list(dict.fromkeys(cite for claim in claims for cite in claim.cites)),
        answered=reply.answered,
        claims=claims,
        language=language,
        model=inquiry.backend.spec,
        mock=inquiry.mock,
        tool_calls=list(reply.writing.turns if reply.writing else ()),
        dropped=len(reply.writing.dropped) if reply.writing else 0,
        usage=inquiry.ledger.usage,
    )


def write(
    study: PathLike,
    *,
    model: str | None = None,
    max_calls: int | None = None,
    max_tokens: int | None = None,
    replay: bool = False,
    progress: Progress | None = None,
) -> Results:
    """Add a chat model's checked chapters to a finished study. The same call again resumes."""
    folder, spec, progress = Path(study), model_spec(model), progress or Silent()
    if not is_chat(spec):
        raise InputError(
            f"The model {spec} cannot write. Give a chat model, as in --model ollama:NAME, "
            "openai:NAME or anthropic:NAME."
        )
    budget = checked_budget(spec, max_calls, max_tokens, replay)
    return _written(folder, spec, budget, progress, write_chapters)


def write_again(
    folder: Path,
    chapter: int,
    attempt: int,
    *,
    model: str,
    max_calls: int | None,
    progress: Progress,
) -> Results:
    """One chapter, counted from 0, with fresh answers for each `attempt`."""

    def rewrite(folder: Path, backend: Backend, progress: Progress) -> None:
        rewrite_chapter(folder, backend, chapter, attempt, progress)

    return _written(folder, model, checked_budget(model, max_calls), progress, rewrite)


def _written(
    folder: Path,
    spec: str,
    budget: Budget,
    progress: Progress,
    writer: Callable[[Path, Backend, Progress], None],
) -> Results:
    published = Dossier(folder).results
    with hold(folder), closing(Ledger(folder / LEDGER, budget=budget)) as ledger:
        with open_backend(spec, ledger, progress) as backend, ledger.stage("report"):
            writer(folder, backend, progress)
        return write_report(
            folder,
            model=published.model,
            mock=published.mock,
            usage=replace(ledger.usage, failed_calls=published.usage.failed_calls),
            fitness=published.fitness,
        )


def _answer_claim(claim: Claim) -> AnswerClaim:
    origin, by_model = origin_of(claim), claim.topic.startswith(MODEL_TOPIC)
    return AnswerClaim(
        text=plain(claim.parts),
        origin="inferred" if by_model and origin == "source" else origin,
        cites=list(sources_of(claim)),
        by="model" if by_model else "code",
    )


def _language_without_names(question: str, dossier: Dossier) -> Language:
    own = question
    for naming in reversed(named_in(question, dossier.subjects)):
        own = own[: naming.start] + " " + own[naming.end :]
    return language_of(own.strip() if any(map(str.isalpha, own)) else question)
