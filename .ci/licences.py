"""Write docs/licences.md from the lock files and the installed packages: python .ci/licences.py"""

import json
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from folkmoot.models.local.checkpoints import CHECKPOINTS

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "licences.md"

# From the package's own files, where its metadata is vague or it installs only on another system.
READ_APART = {
    "apsw": "Zlib",
    "colorama": "BSD",
    "httpx2-jsfetch": "BSD-3-Clause",
    "pypdfium2": "BSD-3-Clause AND Apache-2.0",
    "pywin32": "PSF-2.0",
    "tokenizers": "Apache-2.0",
}
SPELLINGS = {
    "Apache 2.0": "Apache-2.0",
    "Apache Software License": "Apache-2.0",
    "BSD License": "BSD",
    "MIT License": "MIT",
    "Mozilla Public License 2.0 (MPL 2.0)": "MPL-2.0",
}
MODELS = {
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7": "MIT",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "Apache-2.0",
    "dslim/bert-base-NER": "MIT",
}
_OWN = ("Apache-2.0", "this project's model-labelled cases")
_SHARED_ALIKE = "CC-BY-SA-4.0"
FITTED = {
    "acts.npz": _OWN,
    "chinese_names.npz": (_SHARED_ALIKE, "Universal NER, and model-labelled cases"),
    "disclosure.npz": _OWN,
    "english_names.npz": (_SHARED_ALIKE, "Universal NER and WikiGold"),
    "overreach.npz": _OWN,
    "sensitive.npz": _OWN,
    "sensitive_roughly.npz": _OWN,
    "stance.npz": (_SHARED_ALIKE, "Perspectrum, and model-labelled cases"),
    "weights.npz": _OWN,
    "priors.json": ("Apache-2.0", "PHEME (CC BY) and r/ireland (MIT)"),
    "kinds.toml": ("Apache-2.0", "PHEME (CC BY), r/ireland and TiDeH's tweets (MIT)"),
}
OPENING = """\
# Licences

Folkmoot is under the [Apache License 2.0](../LICENSE). No package, model or file of weights below
is under the GPL or the AGPL. `python .ci/licences.py` writes this page from the lock files, and a
test fails if it is stale or names such a licence.

Each licence is the one that the package declares. Some wheels also carry compiled libraries, which
Folkmoot does not distribute. Those under a GNU licence are:

| in | library | terms |
| --- | --- | --- |
| `numpy`, `scipy`, `opencv-python-headless` | GCC's Fortran runtime | GPL-3.0 with the GCC \
Runtime Library Exception, which puts no terms on a program that uses it |
| the same | `libquadmath` | LGPL |
| `opencv-python-headless`, `shapely` (OCR only) | FFmpeg, GEOS | LGPL |
| `pywin32` (Windows only) | `adodbapi`, which is not used | LGPL |"""


def is_gpl(licence: str) -> bool:
    return bool(re.search(r"(?<![a-z])A?GPL|GNU (Affero )?General Public", licence, re.IGNORECASE))


def licence_of(package: str) -> str:
    if package in READ_APART:
        return READ_APART[package]
    said = distribution(package).metadata
    classified = [
        each.rpartition(" :: ")[2]
        for each in said.get_all("Classifier", [])
        if each.startswith("License ::") and not each.endswith("OSI Approved")
    ]
    text = said.get("License", "").strip()
    named = [text] if text and "\n" not in text else []  # Some paste the whole licence.
    stated = [said["License-Expression"]] if "License-Expression" in said else classified or named
    if not stated:
        raise SystemExit(
            f"{package} declares no licence. Read its files, and add it to READ_APART."
        )
    return " OR ".join(sorted({SPELLINGS.get(each, each) for each in stated}))


def _reached(requirements: Iterable[str]) -> set[str]:
    found: set[tuple[str, str]] = set()
    waiting = [(text, "") for text in requirements]
    while waiting:
        text, extra = waiting.pop()
        wanted = Requirement(text)
        if wanted.marker and not wanted.marker.evaluate({"extra": extra}):
            continue
        name = canonicalize_name(wanted.name)
        for own in ("", *wanted.extras):
            if name != "folkmoot" and (name, own) not in found:
                found.add((name, own))
                waiting += [(each, own) for each in distribution(name).requires or ()]
    return {name for name, _ in found}


def python_packages() -> dict[str, dict[str, str]]:
    """Each under the first heading that needs it."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    needs = {"Always installed": project["dependencies"]}
    needs |= {f"With the extra `{n}`": extras[n] for n in sorted(extras, key="dev".__eq__)}
    left = set(re.findall(r"^([\w.-]+)==", (ROOT / "requirements.lock").read_text("utf-8"), re.M))
    groups = {}
    for heading, requirements in needs.items():
        groups[heading] = _reached(requirements) & left
        left -= groups[heading]
    groups["Only on other systems or versions"] = left
    return {head: {name: licence_of(name) for name in names} for head, names in groups.items()}


def npm_packages() -> dict[str, dict[str, str]]:
    lock = json.loads((ROOT / "frontend" / "package-lock.json").read_text("utf-8"))["packages"]
    shipped, tools = {}, {}
    for place, package in lock.items():
        if place:
            group = tools if package.get("dev") else shipped
            group[place.rpartition("node_modules/")[2]] = package["license"].strip("()")
    return {"Built into the workbench": shipped, "Only to build and test the workbench": tools}


def weights() -> list[tuple[str, str, str]]:
    """A new model or file of weights fails here, until its licence is stated above."""
    package = ROOT / "src" / "folkmoot"
    files = {*package.rglob("*.npz"), *(next(package.rglob(name)) for name in FITTED)}
    return [
        *((f"`{c.repository}`", MODELS[c.repository], "downloaded") for c in CHECKPOINTS),
        ("PP-OCR", "Apache-2.0", "inside `rapidocr`, with the extra `ocr`"),
        *(
            (f"`{file.relative_to(package).as_posix()}`", licence, f"fitted on {data}")
            for file in sorted(files)
            for licence, data in [FITTED[file.name]]
        ),
    ]


def _table(heads: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---" for _ in heads], *rows))


def _sections(groups: Mapping[str, Mapping[str, str]]) -> Iterable[str]:
    for heading, licences in groups.items():
        under = defaultdict(list)
        for name, licence in sorted(licences.items()):
            under[licence].append(f"`{name}`")
        if rows := [(licence, ", ".join(names)) for licence, names in sorted(under.items())]:
            yield f"### {heading}\n\n{_table(('licence', 'packages'), rows)}"


def page() -> str:
    parts = [
        OPENING,
        "## Models and fitted weights",
        _table(("model or file", "licence", "origin"), weights()),
        "Three files are share-alike because their data is. `local` finds names and sides with\n"
        "them, so they ship with it. Their licence binds those who pass them on, changed or not,\n"
        "and does not cover the code.",
        "The data is credited in [a notice](../src/folkmoot/models/local/heads/NOTICE.md)\n"
        "and under [Backtests](backtests.md#credits). A chat model has its provider's terms.",
        "## Python packages",
        *_sections(python_packages()),
        "## npm packages",
        "The OpenClaw plugin has no dependency but its host.",
        *_sections(npm_packages()),
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
