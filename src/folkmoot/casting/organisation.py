"""Which organisation a question is about."""

import re
import unicodedata
from collections.abc import Iterable

from folkmoot.core.language import to_simplified

_LEGAL_FORM = re.compile(
    r",? (?:inc|ltd|llc|plc|corp|corporation|co|company|group|limited)\.?$|"
    r"(?<=..)(?:股份)?(?:有限)?(?:责任)?(?:公司|集团)$"
)


def plain_name(name: str) -> str:
    """Without case, script, article or legal form, so that two spellings compare equal."""
    folded = " ".join(to_simplified(unicodedata.normalize("NFKC", name)).casefold().split())
    return _LEGAL_FORM.sub("", folded.removeprefix("the "))


def named_in(text: str, names: Iterable[str]) -> bool:
    folded = to_simplified(unicodedata.normalize("NFKC", text)).casefold()
    return any(
        len(name) > 1 and re.search(rf"(?<![a-z]){re.escape(name)}(?![a-z])", folded)
        for name in map(plain_name, names)
    )
