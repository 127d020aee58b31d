"""What one call of `run` or `simulate` asks for: checked, with its files read, and not begun."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

from folkmoot.api.arguments import (
    PathLike,
    at_least,
    cluster_address,
    load_documents,
    model_spec,
    until_of,
    worker_count,
)
from folkmoot.api.budget import BudgetOptions, budget_of
from folkmoot.api.making.capacity import MOST_PRINCIPALS, at_most, check_capacity
from folkmoot.api.making.inputs import NO_MODEL, Inputs, model_name, read_inputs
from folkmoot.api.making.networks import by_name, check_crowd, given_network, written_network
from folkmoot.api.making.requests import Request, carry_out
from folkmoot.api.making.variants import Variant, read_variants
from folkmoot.api.making.voices import check_voice, live_size
from folkmoot.casting.response.history import read_history
from folkmoot.casting.revision.segment_table import read_segment_table
from folkmoot.core.errors import InputError
from folkmoot.core.keys import content_key
from folkmoot.core.language import Language, detect_language
from folkmoot.core.progress import Progress, Silent
from folkmoot.core.statement import Document
from folkmoot.crowd.follows.edge_list import Direction
from folkmoot.report.sources import load_sources
from folkmoot.store.usage import Budget
from folkmoot.study.cluster import check_cluster
from folkmoot.study.folder import EVIDENCE, SCENARIO
from folkmoot.study.stopping import check_stopping
from folkmoot.worlds.platforms.priors import ASSUMED, load_priors
from folkmoot.worlds.platforms.scenario import (
    Narrative,
    Network,
    Observed,
    Priors,
    Scenario,
    Segment,
    Size,
    Voice,
)
from folkmoot.worlds.platforms.scenario_file import adjust, parse_scenario, read_scenario_text

USUAL_CAST = 12


class Options(BudgetOptions, total=False):
    """The keywords that `run` and `simulate` share. `None` is the same as leaving one out."""

    variants: Mapping[str, PathLike | Variant] | None
    """By name, the options to compare with a silent baseline: words, a `Path` or a `Variant`."""
    speaker: str | None
    """Who issues the variants that name nobody."""
    drop: Iterable[str] | None
    """The names of arms to take out of the study."""
    segments: PathLike | None
    """A CSV file, whose rows take the place of the crowd's segments."""
    follows: PathLike | None
    """An edge list, whose accounts become the crowd."""
    groups: PathLike | None
    """With `follows`: a file of accounts and their segments."""
    direction: Direction | None
    """With `follows`: "forward" if the first account of a row follows the second, as is usual."""
    priors: PathLike | None
    """A file that `calibrate` wrote, or "assumed" for constants that no data has touched."""
    observed: PathLike | None
    """The times of the real event's posts so far, by which the assumptions are weighed."""
    audience: int | None
    """With `observed`: the real people for whom the crowd stands."""
    past_tests: PathLike | None
    """Tests of messages, which set how much response each narrative and draft draws."""
    crowd: int | None
    rounds: int | None
    repeats: int | None
    until: str | float | None
    """Stop before `repeats`: once `"decided"`, or within a margin such as `0.01`."""
    seed: int | None
    settings: Mapping[str, str | float] | None
    voice: Voice | None
    workers: int | None
    ray: str | None
    """The HOST:PORT of a Ray cluster, to make the runs there."""
    model: str | None
    replace: bool
    progress: Progress | None


@dataclass(frozen=True)
class Matter:
    """What `run` casts a scenario from."""

    documents: Sequence[Document]
    outline: Scenario
    cast: int


@dataclass(frozen=True)
class Config:
    """The file that `simulate` was given."""

    path: Path
    text: str
    scenario: Scenario
    """With the options that would make it another study."""


@dataclass(frozen=True)
class Order:
    folder: Path
    source: Matter | Config | None
    """`None` where the scenario is the folder's own."""
    inputs: Inputs
    request: Request
    spec: str
    budget: Budget
    workers: int
    replace: bool
    progress: Progress
    networks: Sequence[Network] = ()
    """Those that the request and the config name, with their graphs inside them."""
    ray: str | None = None


def take_order(
    files: PathLike | Iterable[PathLike],
    *,
    ask: str,
    out: PathLike,
    lang: Language | None = None,
    cast: int = USUAL_CAST,
    **options: Unpack[Options],
) -> Order:
    spec = model_spec(options.get("model"))
    at_most("principals", at_least("cast", cast, 1), MOST_PRINCIPALS)
    size = live_size(_size(options)) if options.get("voice") == "live" else _size(options)
    outline = _adjusted(_outline(ask, lang), size, options)
    check_voice(outline.voice, spec)
    documents = load_documents(files, options.get("progress") or Silent())
    given = {
        "documents": [content_key(document.text) for document in documents],
        "question": outline.question,
        "language": outline.language,
        "cast": cast,
        "voice": outline.voice,
        **outline.size.model_dump(exclude={"repeats", "until"}),
        **outline.settings.model_dump(),
    }
    inputs = Inputs(model=model_name(spec), given=given)
    options["repeats"] = outline.size.repeats  # Left out, it is the usual number.
    options["until"] = outline.size.until or "cap"
    return _order(Path(out), Matter(documents, outline, cast), outline, inputs, spec, options)


def take_config(config: PathLike, *, out: PathLike, **options: Unpack[Options]) -> Order:
    path, folder = Path(config), Path(out)
    text = read_scenario_text(path)
    written = parse_scenario(text, str(path))
    check_cites(written, path)
    size = _size(options)
    if options.get("voice") == "live" and written.voice != "live":
        # The file's number was chosen for runs that cost no calls.
        size.setdefault("repeats", min(written.size.repeats, live_size({})["repeats"]))
    asked = _adjusted(written, size, options)
    # How many repeats to make is a request.
    scenario = adjust(asked, {"repeats": written.size.repeats, "until": written.size.until}, {})
    in_place = (folder / SCENARIO).exists() and path.samefile(folder / SCENARIO)
    if in_place and scenario != written:
        raise InputError(
            f"These options would rewrite {path}. Edit the file, or choose another --out."
        )
    origin = read_inputs(path.parent) if in_place or (path.parent / EVIDENCE).exists() else None
    origin = origin or Inputs(model=NO_MODEL, given={})
    given = {
        "documents": origin.given.get("documents"),
        "question": written.question,
        "cast": None,  # Never that of a study made by `run`.
        "voice": options.get("voice"),
        **{key: size.get(key) for key in ("crowd", "rounds", "seed")},
        "settings": {k: v for k, v in scenario.settings if k in (options.get("settings") or {})},
    }
    inputs = origin if in_place and origin.given else origin.model_copy(update={"given": given})
    # A scripted study goes on with its script. Text goes to a server only where that is asked for.
    spec = model_spec(options.get("model"), usual="mock" if origin.model == "mock" else "local")
    check_voice(scenario.voice, spec)
    if in_place:
        options["until"] = size.get("until")
        return _order(folder, None, scenario, inputs, spec, options)
    options["repeats"] = asked.size.repeats
    options["until"] = asked.size.until or "cap"
    # Read now, so that an edit to the edge list is an edit to the config.
    network = None if options.get("follows") else written_network(scenario, path.parent)
    if network:
        scenario = scenario.model_copy(update={"network": by_name(network)})
    return _order(folder, Config(path, text, scenario), scenario, inputs, spec, options, network)


def check_cites(scenario: Scenario, file: Path) -> None:
    tables = (
        scenario.segments,
        scenario.narratives,
        scenario.principals,
        scenario.posts,
        scenario.events,
        scenario.secrets,
    )
    cites = {*scenario.proposal_cites, *(c for table in tables for row in table for c in row.cites)}
    if unknown := sorted(cites - load_sources(file.parent).passages.keys()):
        raise InputError(
            f"{file} cites passages that are not in an {EVIDENCE} beside it: "
            f"{', '.join(unknown[:3])}. Put the study's {EVIDENCE} there, or remove those cites."
        )


def _order(
    folder: Path,
    source: Matter | Config | None,
    scenario: Scenario,
    inputs: Inputs,
    spec: str,
    options: Options,
    written: Network | None = None,
) -> Order:
    if unknown := sorted(options.keys() - Options.__annotations__.keys()):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
    progress, replace = options.get("progress") or Silent(), options.get("replace", False)
    given = given_network(options.get("follows"), options.get("groups"), options.get("direction"))
    check_crowd(given or written, options.get("crowd"))
    request = _request(options, progress, by_name(given))
    if replace or not (folder / SCENARIO).exists():
        # Only to check them, before anything is cast. Dropping what was never made is no fault.
        asked = Request(arms=request.arms, repeats=request.repeats, until=request.until)
        check_stopping(planned := carry_out(asked, scenario, None))
        check_capacity(planned, on_cluster=options.get("ray") is not None)
    budget = budget_of(spec, options)
    workers = worker_count(options.get("workers"))
    check_cluster(options.get("ray"), calls_a_model=scenario.voice == "live")
    ray = cluster_address(options.get("ray"), options.get("workers"), progress)
    graphs = [network for network in (given, written) if network]
    return Order(
        folder, source, inputs, request, spec, budget, workers, replace, progress, graphs, ray
    )


def _request(options: Options, progress: Progress, network: Network | None) -> Request:
    arms = read_variants(options.get("variants") or {}, options.get("speaker"), progress)
    drop, table = options.get("drop") or (), options.get("segments")
    drop = (drop,) if isinstance(drop, str) else tuple(dict.fromkeys(drop))
    if both := [name for name in drop if name in arms]:
        raise InputError(f"{both[0]} is both given and dropped. Leave out one of the two options.")
    segments = () if table is None else read_segment_table(Path(table), progress)
    past = options.get("past_tests")
    until: Any = options.get("until")  # Checked by now.
    return Request(
        arms=arms,
        drop=drop,
        repeats=options.get("repeats"),
        until=until,
        segments=segments,
        network=network,
        priors=_priors(options.get("priors")),
        observed=_observed(options.get("observed"), options.get("audience")),
        past_tests=None if past is None else read_history(past, progress),
    )


def _observed(file: PathLike | None, audience: int | None) -> Observed | None:
    if file is None:
        if audience is not None:
            raise InputError("--audience goes with --observed FILE. Give both, or neither.")
        return None
    from folkmoot.backtest.calibration.posts_so_far import read_posts_so_far

    return read_posts_so_far(Path(file), audience)


def _priors(given: PathLike | None) -> Priors | None:
    if given is None:
        return None
    return ASSUMED if str(given) == "assumed" else load_priors(Path(given))


def _outline(question: str, language: Language | None) -> Scenario:
    """A scenario with no cast yet, so that bad options are refused before any model call."""
    question = " ".join(question.split())
    if not any(character.isalpha() for character in question):
        raise InputError(
            "The question is empty. Ask one, as in "
            '--ask "How will residents react to closing the library?"'
        )
    if language not in (None, "en", "zh"):
        raise InputError(f"--lang is {language!r}. Give en or zh.")
    return Scenario(
        question=question,
        language=language or detect_language(question),
        proposal=question,
        segments=(Segment(id="all", name="all", share=1),),
        narratives=(Narrative(id="none", name="none", text="none", stance=0),),
    )


def _size(options: Options) -> dict[str, Any]:
    given: Mapping[str, Any] = {**options, "until": until_of(options.get("until"))}
    return {key: given[key] for key in Size.model_fields if given.get(key) is not None}


def _adjusted(scenario: Scenario, size: Mapping[str, Any], options: Options) -> Scenario:
    return adjust(scenario, size, options.get("settings") or {}, options.get("voice"))
