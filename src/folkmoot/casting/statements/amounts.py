"""A charge of £20 weighs more than one of £2, and a £5 voucher less than a refund.

Models name what a sentence does. How much of it there is comes from its figures, in code.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from math import log, tanh

from folkmoot.casting.catalogue import Words
from folkmoot.core.numerals import HAN_NUMERALS, MULTIPLES, value_of
from folkmoot.core.roles.appraiser import Act, Reading
from folkmoot.core.text import fold
from folkmoot.worlds.platforms.scenario import Scenario

_NUMBER = (
    rf"(\d{{1,12}}(?:,\d{{3}}){{0,4}}(?:\.\d{{1,4}})?|[{HAN_NUMERALS}]{{1,8}})"
    rf" ?({'|'.join(MULTIPLES)})?"
)
_UNITS = {
    "share": re.compile(rf"{_NUMBER} ?(?:%|per ?cent)|百分之{_NUMBER}"),
    "money": re.compile(
        rf"[£$€¥]{_NUMBER}|{_NUMBER} ?(?:pounds?|dollars?|euros?|yuan|[美欧港]?元|块钱|英镑)"
    ),
}
_IN_FULL = Words(r"full|all (?:\w+ )?(?:costs|losses)|100 ?%|全额|全部|百分之百")
_GIFTS: tuple[Act, ...] = ("remedy", "benefit")
# All assumed. People judge a sum by its ratio to the one that they expect.
_USUAL_AMOUNT, _USUAL_FINE = 10.0, 100.0
_KNOWN_SLOPE, _GUESSED_SLOPE = 0.7, 0.25


def with_amounts(text: str, reading: Reading, scenario: Scenario) -> Reading:
    """A burden or a fine counts half to twice as much. A stated gift counts half to all."""
    amounts = amounts_in(text)
    if not amounts:
        return reading
    unit, amount = next(iter(amounts.items()))
    # The news comes last among the narratives, and is the likeliest to hold the announced figure.
    told = [scenario.proposal, *(narrative.text for narrative in reversed(scenario.narratives))]
    expected = next((found[unit] for own in told if unit in (found := amounts_in(own))), None)
    slope = _KNOWN_SLOPE if expected else _GUESSED_SLOPE
    scales: dict[Act, float] = {
        "burden": 2 ** tanh(slope * log(amount / (expected or _USUAL_AMOUNT))),
        "penalty": 2 ** tanh(_GUESSED_SLOPE * log(amount / _USUAL_FINE)),
    }
    if not _IN_FULL.find(text):
        generosity = tanh(_GUESSED_SLOPE * log(amount / _USUAL_AMOUNT))
        scales |= dict.fromkeys(_GIFTS, 0.75 + 0.25 * generosity)
    return replace(reading, acts={a: s * scales.get(a, 1) for a, s in reading.acts.items()})


def amounts_in(text: str) -> Mapping[str, float]:
    """The last share and the last sum of money: the new price, in "from $9 to $14"."""
    plain, amounts = fold(text), {}
    for unit, pattern in _UNITS.items():
        for first, times, second, second_times in pattern.findall(plain):
            if value := value_of(first or second) * MULTIPLES.get(times or second_times, 1):
                amounts[unit] = value
    return amounts
