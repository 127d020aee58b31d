"""What a study would cost, and where its documents would go."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, Literal, TypeVar, Unpack

from pydantic import BaseModel

from folkmoot.api.arguments import PathLike
from folkmoot.api.making.orders import USUAL_CAST, Options, Order, take_config, take_order
from folkmoot.api.making.rehearsal import rehearse
from folkmoot.core.errors import InputError
from folkmoot.core.language import Language
from folkmoot.models.chat.allowance import REASONING_FACTOR
from folkmoot.models.chat.endpoint import DOCUMENTS, Endpoint
from folkmoot.models.rehearsal.backend import bytes_to_download, endpoint_of
from folkmoot.models.rehearsal.tally import Bounds, Demand
from folkmoot.store.usage import STAGES, Budget, Prices, Stage

Number = TypeVar("Number", int, float)


class Span(BaseModel, Generic[Number], frozen=True):
    low: Number
    high: Number


class Estimate(BaseModel, frozen=True):
    calls: Span[int]
    input_tokens: Span[int]
    output_tokens: Span[int]
    """Without hidden reasoning."""
    money: Span[float] | None
    """`None` unless prices are set."""


class Cost(Estimate, frozen=True):
    """Of what the folder still lacks. The totals are the sums of the stages."""

    format: Literal[1] = 1
    model: str
    mock: bool
    host: str | None
    """The one host that would receive text; `None` if the model runs in this process."""
    leaves_machine: bool
    download_bytes: int
    stages: dict[Stage, Estimate]
    notes: list[str]


def dry_run(
    files: PathLike | Iterable[PathLike],
    *,
    ask: str,
    out: PathLike,
    lang: Language | None = None,
    cast: int = USUAL_CAST,
    **options: Unpack[Options],
) -> Cost:
    """What `run` would spend with the same arguments.

    It calls no model, needs no key, downloads nothing and leaves `out` as it is.
    """
    return _cost(take_order(files, ask=ask, out=out, lang=lang, cast=cast, **options))


def dry_simulate(config: PathLike, *, out: PathLike, **options: Unpack[Options]) -> Cost:
    """What `simulate` would spend with the same arguments."""
    return _cost(take_config(config, out=out, **options))


def _cost(order: Order) -> Cost:
    endpoint, prices = endpoint_of(order.spec), order.budget.prices
    rehearsal = rehearse(order)
    demands = rehearsal.demands
    by_stage = {stage: [each for each in demands if each.stage == stage] for stage in STAGES}
    stages = {stage: _estimate(own, prices) for stage, own in by_stage.items() if own}
    total = _estimate([_as_demand(*row) for row in stages.items()], prices)
    fetches = rehearsal.opens_model and not order.budget.replay
    download = bytes_to_download(order.spec) if fetches else 0
    notes = [*_about_the_model(order, endpoint, total), *_about_caps(order.budget, total)]
    if download:
        notes.append(f"{download / 1e6:,.0f} MB of model files would be downloaded first.")
    return Cost(
        **dict(total),
        model=order.spec,
        mock=order.spec == "mock",
        host=endpoint.host if endpoint else None,
        leaves_machine=bool(endpoint and stages and not endpoint.is_loopback),
        download_bytes=download,
        stages=stages,
        notes=[*notes, "This was a dry run: no model was called, and nothing was saved."],
    )


def _estimate(demands: Sequence[Demand], prices: Prices | None) -> Estimate:
    calls = _total(each.calls for each in demands)
    sent = _total(each.input_tokens for each in demands)
    written = _total(each.output_tokens for each in demands)
    money = None
    if prices:
        low, high = prices.of(sent.low, written.low), prices.of(sent.high, written.high)
        money = Span[float](low=low, high=high)
    return Estimate(calls=calls, input_tokens=sent, output_tokens=written, money=money)


def _total(parts: Iterable[Bounds]) -> Span[int]:
    lows, highs = zip((0, 0), *parts, strict=True)
    return Span[int](low=math.floor(math.fsum(lows)), high=math.ceil(math.fsum(highs)))


def _as_demand(stage: Stage, own: Estimate) -> Demand:
    spans = (own.calls, own.input_tokens, own.output_tokens)
    return Demand(stage, *((span.low, span.high) for span in spans))


def _about_the_model(order: Order, endpoint: Endpoint | None, total: Estimate) -> Iterator[str]:
    if not total.calls.high:
        yield "No model call is needed, and nothing leaves this machine."
        return
    if endpoint is None:
        script = "MOCK: a call is one scripted answer"
        encoder = "A call is one text or pair put to an encoder here"
        call = script if order.spec == "mock" else encoder
        yield f"Nothing leaves this machine. {call}, and costs no tokens or money."
        return
    yield f"{DOCUMENTS.capitalize()} would go to {endpoint.place}, for the model {endpoint.model}."
    try:
        endpoint.check_key()
    except InputError as error:
        yield f"Before the real run: {error}"
    prices, reasoned = order.budget.prices, REASONING_FACTOR * total.output_tokens.high
    money = f" and money {prices.of(total.input_tokens.high, reasoned):,.2f}" if prices else ""
    yield (
        f"Hidden reasoning is not counted. At {REASONING_FACTOR - 1} hidden tokens for each "
        f"visible one, output could reach {reasoned:,} tokens{money}. A model that answers badly "
        "also costs more, in retries. --max-tokens sets a hard limit."
    )
    if prices is None:
        yield "To see money, give --price-input and --price-output, for a million tokens."


def _about_caps(budget: Budget, total: Estimate) -> Iterator[str]:
    sent, written = total.input_tokens, total.output_tokens
    calls = total.calls.low, total.calls.high
    tokens = sent.low + written.low, sent.high + written.high
    for option, cap, (low, high), outcome in (
        (f"--max-calls {budget.max_calls}", budget.max_calls, calls, "pause"),
        (f"--max-tokens {budget.max_tokens}", budget.max_tokens, tokens, "pause"),
        ("--replay", 0 if budget.replay else None, calls, "fail"),
    ):
        if cap is not None and cap < high:
            yield f"With {option}, the study {'would' if cap < low else 'may'} {outcome}."
