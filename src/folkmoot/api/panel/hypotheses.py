"""Experts turn a hypothesis about a society into a model of it, and its claims are tested."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

from folkmoot.api.arguments import PathLike, at_least
from folkmoot.api.budget import checked_budget
from folkmoot.api.making.inputs import hold
from folkmoot.api.panel.environment import experts_folder, panel_environment
from folkmoot.core.errors import InputError
from folkmoot.core.files import write_whole
from folkmoot.core.language import Language, detect_language, is_traditional
from folkmoot.core.progress import Progress, Silent
from folkmoot.models.backends import is_chat, open_backend
from folkmoot.panel.experts.prompts import expert_names
from folkmoot.panel.model import ExpertOutput, Hypothesis, ModelValidation, PanelModel
from folkmoot.panel.reading.situation import Situation
from folkmoot.panel.request import checked_request, read_request, rules_in
from folkmoot.panel.sitting import Setting, Sitting
from folkmoot.panel.validation import validate
from folkmoot.panel.words import Words
from folkmoot.store.ledger import Ledger
from folkmoot.study.folder import LEDGER
from folkmoot.worlds.modules.registry.names import suggestion

MODEL_FILE = "panel.json"


def run_panel(
    request: PathLike | Mapping[str, object],
    *,
    max_iterations: int | None = None,
    out: PathLike | None = None,
    experts: PathLike | None = None,
    lang: Language | None = None,
    seed: int = 0,
    model: str | None = None,
    max_calls: int | None = None,
    progress: Progress | None = None,
) -> PanelModel:
    """`request` is `{"hypothesis": {...}, "maxIterations": 3}`, or the path of such a file.

    `experts` is a folder of your own prompts. `out` gets `panel.json`, and keeps a chat model's
    replies, so that the same call again pays for none twice.
    """
    progress, folder = progress or Silent(), None if out is None else Path(out)
    if isinstance(request, Mapping):
        asked = checked_request(request, max_iterations, progress)
    else:
        if folder and (folder / MODEL_FILE).resolve() == Path(request).resolve():
            raise InputError(f"--out {out} would overwrite {request}. Name another folder.")
        asked = read_request(Path(request), max_iterations, progress)
    own = experts_folder(experts)
    rules, situation = [*asked.rules, *rules_in(own)], _situation(asked.hypothesis, lang)
    with (
        hold(folder) if folder else nullcontext(),
        _setting(own, model, at_least("seed", seed, 0), progress, folder, max_calls) as setting,
    ):
        result = Sitting(situation, setting).run(asked.max_iterations, asked.claims, rules)
        if folder:
            _publish(folder, result)
    return result


def query_expert(
    agent_type: str,
    hypothesis: Mapping[str, object] | Hypothesis,
    *,
    experts: PathLike | None = None,
    lang: Language | None = None,
    model: str | None = None,
    progress: Progress | None = None,
) -> ExpertOutput:
    """One expert's first opinion. Its claims are not run."""
    progress, own = progress or Silent(), experts_folder(experts)
    if agent_type not in (names := expert_names(own)):
        raise InputError(f"There is no expert {agent_type!r}. {suggestion(str(agent_type), names)}")
    given = hypothesis.model_dump() if isinstance(hypothesis, Hypothesis) else hypothesis
    situation = _situation(checked_request({"hypothesis": given}, None, progress).hypothesis, lang)
    with _setting(own, model, 0, progress) as setting:
        return Sitting(situation, setting).query(agent_type)


def validate_model(model_json: str, *, experts: PathLike | None = None) -> ModelValidation:
    """Text that is no JSON is an invalid model, and no error."""
    return validate(model_json, list_experts(experts))


def list_experts(experts: PathLike | None = None) -> list[str]:
    return expert_names(experts_folder(experts))


def _publish(folder: Path, result: PanelModel) -> None:
    from folkmoot.panel.report.writing import write_pages  # Charts are slow to import.

    write_whole(folder / MODEL_FILE, result.model_dump_json(indent=2) + "\n")
    write_pages(folder, result)


def _situation(hypothesis: Hypothesis, lang: Language | None) -> Situation:
    if lang not in (None, "en", "zh"):
        raise InputError(f"--lang is {lang!r}. Give en or zh.")
    text = " ".join([*hypothesis.assumptions, *hypothesis.constraints, *hypothesis.goals])
    return Situation(hypothesis, Words(lang or detect_language(text), is_traditional(text)))


@contextmanager
def _setting(
    experts: Path | None,
    model: str | None,
    seed: int,
    progress: Progress,
    folder: Path | None = None,
    max_calls: int | None = None,
) -> Iterator[Setting]:
    given, names = panel_environment(model), expert_names(experts)
    for name in given.critical:
        if name not in names:
            raise InputError(f"CRITICAL_AGENTS names {name!r}. {suggestion(name, names)}")
    chats, budget = is_chat(given.spec), checked_budget(given.spec, max_calls)
    kept = folder / LEDGER if folder and chats else None
    with (
        closing(Ledger(kept, budget=budget if chats else None)) as ledger,
        open_backend(
            given.spec, ledger, progress, eager=False, sent="the hypothesis", limits=given.limits
        ) as backend,
    ):
        yield Setting(
            backend, experts, given.critical, seed, progress, lambda: ledger.usage.calls * chats
        )
