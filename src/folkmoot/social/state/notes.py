"""A record as one line for a model to read. Whatever a person wrote stays inside its quotes."""

import json
import re
import unicodedata
from datetime import datetime

from folkmoot.core.language import detect_language
from folkmoot.core.phrases import load_phrases
from folkmoot.core.text import shortened
from folkmoot.social.records import Belief, Commitment, Preference
from folkmoot.social.state.commitments import as_of
from folkmoot.social.state.holdings import Record
from folkmoot.social.state.view import View

_MOST_CHARACTERS, _MOST_IN_NAME = 240, 40
_STRONG = 0.7
# What could close the frame or a quote, or spell a chat template's markers, with look-alikes.
_DEFUSED = str.maketrans(
    dict.fromkeys("<＜﹤〈⟨[［", "(")
    | dict.fromkeys(">＞﹥〉⟩]］", ")")
    | dict.fromkeys('"＂“”„`', "'")
)
_COMPARISON = re.compile(r"([<>])(=?)(?= ?[$¥€£]?\d)")


def quoted(text: str, most: int = _MOST_CHARACTERS) -> str:
    visible = (c for c in " ".join(text.split()) if unicodedata.category(c)[0] != "C")
    # Variation selectors can carry a hidden text.
    words = re.sub("[\ufe00-\ufe0f\U000e0100-\U000e01ef]", "", "".join(visible))
    words = _COMPARISON.sub(lambda sign: {"<": "≺≤", ">": "≻≥"}[sign[1]][bool(sign[2])], words)
    words = words.translate(_DEFUSED)
    return json.dumps(shortened(words, most), ensure_ascii=False)


class Notes:
    """In the language of the latest messages."""

    def __init__(self, view: View, now: datetime) -> None:
        self._view, self._now = view, now
        latest = " ".join(entry.message.text[:200] for entry in view.entries[-5:])
        self._phrases = load_phrases(__package__, detect_language(latest))

    def say(self, key: str, **parts: object) -> str:
        return self._phrases[key].format(**parts)

    def name(self, person: str) -> str:
        return quoted(self._view.names.get(person, person), _MOST_IN_NAME)

    def line(self, record: Record) -> str:
        if isinstance(record, Commitment):
            promise = as_of(record, self._now)
            due = promise.deadline and self.say(
                "words.due", time=f"{promise.deadline:%Y-%m-%d %H:%M}"
            )
            return self.say(
                "note.commitment",
                giver=self.name(promise.giver),
                receiver=self._phrases["words.comma"].join(map(self.name, promise.receivers[:5])),
                content=quoted(promise.content),
                status=self.say(f"status.{promise.status}") + (due or ""),
            )
        holder = self.name(record.holder)
        if isinstance(record, Belief):
            return self.say(f"note.{record.scope}", holder=holder, content=quoted(record.content))
        if isinstance(record, Preference):
            key = "note.strong" if abs(record.strength) >= _STRONG else "note.preference"
            return self.say(key, holder=holder, content=quoted(record.value))
        return self.say(
            "note.relation",
            holder=holder,
            other=self.name(record.other),
            type=quoted(self._phrases.get(f"relation.{record.type}", record.type), _MOST_IN_NAME),
            trust=f"{record.trust:+.1f}",
        )
