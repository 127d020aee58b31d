"""The options that name what to compare, and how the outcome of a comparison is shown."""

import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

import folkmoot
from folkmoot.cli.terminal import show_table
from folkmoot.cli.wording import Words
from folkmoot.core.errors import InputError

if TYPE_CHECKING:
    from folkmoot import Results

Repeated = Annotated[list[str], Parameter(show_default=False)]
_ARM = (
    "NAME.KEY=VALUE for one arm, or KEY=VALUE for each one named. KEY is speaker, platform "
    "(microblog, forum or both), round, reach, a key of --set, or news@ROUND."
)
_OWN_KEYS = ("speaker", "platform", "round", "reach")
_PATH, _SUFFIX = r"[\w./\\:~-]+", r"\.(?:txt|md|markdown|docx?|pdf|html?)"
_LIKE_A_FILE = re.compile(f"{_PATH}|.*{_SUFFIX}", re.I | re.A)
_A_BARE_FILE = re.compile(f"(?!https?:){_PATH}{_SUFFIX}", re.I)


@Parameter(name="*")
@dataclass(frozen=True)
class Comparison:
    variant: Repeated = field(default_factory=list)
    """NAME=TEXT or NAME=@FILE: a statement to compare with silence. Give as many as you have."""
    speaker: str | None = None
    """Who issues the variants. Usually the organisation that the question is about."""
    arm: Annotated[Repeated, Parameter(help=_ARM)] = field(default_factory=list)
    drop: Repeated = field(default_factory=list)
    """The name of an arm to take out of the study. Any other stays, even if not named again."""

    def keywords(self) -> dict[str, Any]:
        arms: dict[str, dict[str, Any]] = defaultdict(dict)
        for option in self.variant:
            name, text = named_value("variant", option, 'apology="We are sorry."')
            if name in arms:
                raise InputError(f"--variant {name} is given twice. Give each its own name.")
            arms[name]["text"] = text
        shared: dict[str, Any] = {}
        for option in self.arm:
            target, value = named_value("arm", option, "apology.round=6")
            name, dot, key = target.rpartition(".")
            (arms[name] if dot else shared)[key] = value
        if shared and not arms:
            key = next(iter(shared))
            raise InputError(f"--arm {key} is for no arm. Add a --variant, or write NAME.{key}.")
        variants = {name: _variant(name, shared | own) for name, own in arms.items()}
        return {"variants": variants, "speaker": self.speaker, "drop": self.drop}


def named_value(option: str, given: str, example: str) -> tuple[str, str]:
    name, *value = re.split("[=＝]", given, maxsplit=1)
    if not (value and name.strip()):
        raise InputError(
            f"--{option} {given[:40]} needs a name, = and a value, as in --{option} {example}"
        )
    return name.strip(), value[0]


def _words(given: str) -> str | Path:
    """`@` starts a file's name, unless what follows reads as a handle and a sentence."""
    if given.startswith("@@"):
        return given[1:]
    if not given.startswith("@"):
        if _A_BARE_FILE.fullmatch(given):
            raise InputError(f"{given} looks like a file's name. To read the file, write @{given}")
        return given
    with suppress(OSError, RuntimeError):  # It is too long for a path, or names nobody's home.
        path = Path(given[1:]).expanduser()
        if _LIKE_A_FILE.fullmatch(given[1:]) or path.exists():
            return path
    return given


def _variant(name: str, given: dict[str, Any]) -> "folkmoot.Variant":
    own: dict[str, Any] = {"settings": {}, "news": {}}
    for key, value in given.items():
        news = re.fullmatch(r"news@(\d{1,9})", key)
        if key in ("text", "speaker"):
            own[key] = _words(value) if key == "text" else value
        elif key in _OWN_KEYS:
            own[key] = unicodedata.normalize("NFKC", value).strip()
        elif news:
            own["news"][int(news[1])] = _words(value)
        elif key.startswith("news"):
            raise InputError(f"--arm {name}.{key} needs a round, as in {name}.news@12=TEXT")
        elif near := get_close_matches(key.lower(), _OWN_KEYS, n=1, cutoff=0.7):
            raise InputError(f'--arm {name}.{key} is an unknown key; did you mean "{near[0]}"?')
        else:
            own["settings"][key] = value
    return folkmoot.Variant(**own)


def show_ranking(results: "Results", words: Words) -> None:
    if (decision := results.decision) is None:
        return
    against_silence = {
        contrast.arm: contrast
        for contrast in results.contrasts
        if (contrast.metric, contrast.against) == (decision.metric, "baseline")
    }
    spoken = any(arm.text for arm in results.arms.values())
    called = {"baseline": words["ranking.silence" if spoken else "ranking.no-change"]}
    rows = []
    for name in decision.ranking:
        shares = [f"{results.metrics[key][name].mean:.1%}" for key in ("support", "opposition")]
        gain = ["", ""]
        if found := against_silence.get(name):
            span = words["ranking.span"].format(low=_points(found.low), high=_points(found.high))
            gain = [_points(found.mean), span]
        twin = results.arms[name].identical_to
        standing = "winner" if name == decision.winner else "tied" if name in decision.tied else ""
        remark = words.get(f"ranking.{'twin' if twin else standing}", "")
        remark = remark.format(arm=called.get(twin or "", twin))
        rows.append([called.get(name, name), *shares, *gain, remark])
    gained = "margin" if decision.metric == "margin" else "counter-margin"
    heads = [words[f"ranking.{key}"] for key in ("arm", "for", "against", gained, "interval")]
    show_table([*(head.format(**called) for head in heads), ""], rows)


def _points(share: float) -> str:
    return f"{round(100 * share, 1) + 0.0:+.1f}"
