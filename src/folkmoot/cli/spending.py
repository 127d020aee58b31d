"""The options that bound a study's cost, and how costs are shown."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cyclopts import Parameter

from folkmoot.cli.terminal import show, show_json, show_table, worded
from folkmoot.cli.wording import Words, own_words

if TYPE_CHECKING:
    from folkmoot.api.making.costs import Cost, Estimate, Span
    from folkmoot.store.usage import Spent, Usage

_HEADS = ("stage", "calls", "input", "output", "money")


@Parameter(name="*")
@dataclass(frozen=True)
class Spending:
    dry_run: bool = False
    """Only say what the study would cost, and which host would get the documents."""
    max_calls: int | None = None
    """Pause, with exit status 3, rather than make more model calls than this."""
    max_tokens: int | None = None
    """Pause rather than spend more tokens than this: input, output and reasoning together."""
    replay: bool = False
    """Call no model: take every reply from the folder's ledger."""
    price_input: float | None = None
    """The price of a million input tokens. FOLKMOOT_PRICE_INPUT sets it too."""
    price_output: float | None = None
    """The price of a million output tokens. FOLKMOOT_PRICE_OUTPUT sets it too."""

    def keywords(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "dry_run"}


def show_cost(cost: "Cost", json: bool) -> None:
    if json:
        show_json(cost.model_dump(mode="json"))
        return
    if cost.stages:
        words = own_words()
        stages = [(words.get(f"stage.{key}", key), own) for key, own in cost.stages.items()]
        rows = [_estimated(*row, words) for row in (*stages, (words["usage.total"], cost))]
        _show_stages(rows, words, has_tokens=bool(cost.input_tokens.high))
        show("")
    show(worded("\n".join(cost.notes)))


def show_usage(usage: "Usage", words: Words) -> None:
    stages = [
        (words.get(f"stage.{key}", key), own) for key, own in usage.stages.items() if own.calls
    ]
    show("")
    if stages:
        rows = [_spent(*row) for row in (*stages, (words["usage.total"], usage))]
        _show_stages(rows, words, has_tokens=bool(usage.tokens))
    else:
        show(words["usage.none"])


def _show_stages(rows: list[list[str]], words: Words, has_tokens: bool) -> None:
    width = len(rows[-1]) if has_tokens else 2
    show_table([words[f"usage.{head}"] for head in _HEADS[:width]], [row[:width] for row in rows])


def _spent(stage: str, spent: "Spent") -> list[str]:
    counts = [f"{count:,}" for count in (spent.calls, spent.input_tokens, spent.output_tokens)]
    return [stage, *counts, *([] if spent.money is None else [f"{spent.money:,.4f}"])]


def _estimated(stage: str, own: "Estimate", words: Words) -> list[str]:
    spans = (own.calls, own.input_tokens, own.output_tokens)
    counts = [_span(span, ",", words) for span in spans]
    return [stage, *counts, *([_span(own.money, ",.4f", words)] if own.money else [])]


def _span(span: "Span[Any]", format: str, words: Words) -> str:
    low, high = (f"{end:{format}}" for end in (span.low, span.high))
    return low if low == high else words["ranking.span"].format(low=low, high=high)
