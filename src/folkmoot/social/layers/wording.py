"""The sentences of a trace, in English and Chinese."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from folkmoot.core.language import Language
from folkmoot.core.phrases import load_phrases
from folkmoot.social.happenings import Happening
from folkmoot.social.layers.protocols import Chain, View


def number(value: float) -> str:
    """At most two decimals, and no trailing zeros."""
    return f"{value:.2f}".rstrip("0").rstrip(".")


class Wording:
    def __init__(self, language: Language) -> None:
        self._chinese = language == "zh"
        self._phrases = load_phrases(__package__, language)

    def __call__(self, sentence: str, /, **parts: object) -> str:
        return self._phrases[f"trace.{sentence}"].format(**parts)

    def listed(self, items: Iterable[str]) -> str:
        return ("、" if self._chinese else ", ").join(items)

    def shares(self, shares: Mapping[str, float]) -> str:
        ranked = sorted(shares.items(), key=lambda item: -item[1])
        return self.listed(f"{value or self('other')} {share:.3f}" for value, share in ranked)

    def who(self, chain: Chain) -> str:
        if not chain:
            return self("in_fact")
        if self._chinese:
            return self("thinks", chain="".join(f"{p}认为" for p in chain[:-1]) + f"在{chain[-1]}")
        return self("thinks", chain=" thinks ".join(chain))

    def held(self, chain: Chain, topic: str, view: View) -> str:
        value = self("no_idea") if view.value is None else view.value
        cause = self._cause(view.cause, chain) if view.cause else ""
        return self("held", who=self.who(chain), topic=topic, value=value, cause=cause)

    def _cause(self, cause: Happening, chain: Chain) -> str:
        source = self("source", text=cause.source.strip()) if cause.source else ""
        if cause.speaker is not None:
            return self("told", speaker=cause.speaker, source=source)
        return self("seems" if cause.apparent else "seen" if chain else "so", source=source)
