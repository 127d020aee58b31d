"""The sdist and the wheel, really built from a copy of the source."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

import grimp
import httpx2
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.needs import missing, program
from tests.web.hosting import Server

ROOT = Path(__file__).parents[1]
FRONTEND = ROOT / "frontend"
LOCKED = json.loads((FRONTEND / "package-lock.json").read_text())["packages"]
PAGES = "folkmoot/web/static/"
SHIPPABLE = {"MIT", "ISC", "BSD-2-Clause", "BSD-3-Clause", "Apache-2.0", "Unlicense"}
_WITH_BYTECODE = 2.3


@pytest.fixture
def source(tmp_path):
    """As it is checked out, but for some stale pages that no package may carry."""
    copy = tmp_path / "source"
    built = shutil.ignore_patterns("__pycache__", "node_modules", "static")
    for name in ("src", "frontend"):
        shutil.copytree(ROOT / name, copy / name, ignore=built)
    for name in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    (copy / "src" / PAGES).mkdir()
    (copy / "src" / PAGES / "index.html").write_text("stale")
    return copy


def build(source, kind, path="", **env):
    """With no `path`, no npm is found."""
    env = {k: v for k, v in os.environ.items() if k != "FOLKMOOT_REQUIRE_PAGES"} | env
    command = [sys.executable, "-m", "build", "--no-isolation", "--skip-dependency-check", kind]
    done = subprocess.run(
        command, cwd=source, env=env | {"PATH": path}, capture_output=True, text=True
    )
    return next((source / "dist").glob("*"), None), done.stdout + done.stderr


def front_page(wheel, folder):
    """What a server that runs from this wheel shows at its root, and what it has printed."""
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "installed")
    with Server(folder / "home", env={"PYTHONPATH": str(folder / "installed")}) as server:
        return httpx2.get(server.url, trust_env=False).text, server.log.read_text()


def test_the_sdist_carries_the_pages_so_its_wheel_needs_no_npm(source, tmp_path):
    program("npm")
    if not (FRONTEND / "node_modules").is_dir():
        missing("the front end's packages are not installed; run `make pages`")
    (source / "frontend" / "node_modules").symlink_to(FRONTEND / "node_modules")
    os.utime(source / "frontend" / "package-lock.json", (0, 0))  # So they are not installed again.

    sdist, said = build(source, "--sdist", os.environ["PATH"], FOLKMOOT_REQUIRE_PAGES="1")
    assert sdist, said
    with tarfile.open(sdist) as archive:
        assert not any("node_modules" in name for name in archive.getnames())
        archive.extractall(tmp_path / "unpacked", filter="data")
    wheel, said = build(next((tmp_path / "unpacked").iterdir()), "--wheel")
    assert wheel, said

    page, printed = front_page(wheel, tmp_path)
    pages = tmp_path / "installed" / PAGES
    assets = re.findall(r'(?:src|href)="/([^"]+)"', page)
    assert any(name.endswith(".js") for name in assets)
    assert all((pages / name).is_file() for name in assets)
    assert "npm" not in printed
    notices = (pages / "third-party-notices.txt").read_text()
    shipped = [*LOCKED[""]["dependencies"], "d3-quadtree", "scheduler"]
    assert [name for name in shipped if f"## {name} - " not in notices] == []


def test_without_npm_the_rest_is_built_and_serve_says_what_is_missing(source, tmp_path):
    wheel, said = build(source, "--wheel")
    assert "npm was not found" in said
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    assert not any(name.startswith(PAGES) for name in names)
    files = (path for path in (source / "src").rglob("*") if path.is_file())
    left_out = {path.relative_to(source / "src").as_posix() for path in files} - names
    assert left_out == {f"{PAGES}index.html"}
    for text in front_page(wheel, tmp_path):
        assert "pages were not built" in text
        assert "Node.js" in text


def test_a_release_is_refused_without_its_pages(source):
    wheel, said = build(source, "--wheel", FOLKMOOT_REQUIRE_PAGES="1")
    assert wheel is None
    assert "pages were not built" in said


def core_packages():
    """Folkmoot and all that it needs with no extra, as they are installed here."""
    found, waiting = {}, [("folkmoot", "")]
    while waiting:
        name, extra = waiting.pop()
        if (name, extra) not in found:
            found[name, extra] = distribution(name)
            for each in map(Requirement, found[name, extra].requires or ()):
                if not each.marker or each.marker.evaluate({"extra": extra}):
                    waiting += [(canonicalize_name(each.name), e) for e in ("", *each.extras)]
    return {name: package for (name, _), package in found.items()}


def test_the_lock_pins_the_core_which_leaves_out_the_heavy_tools():
    lines = (ROOT / "requirements.lock").read_text().splitlines()
    pinned = {line.partition("==")[0] for line in lines}
    assert core_packages().keys() - pinned == {"folkmoot"}
    assert {"ray", "rapidocr", "playwright"} <= pinned - core_packages().keys()


def test_the_source_imports_only_the_core_and_the_extras_for_users():
    """A tool that is installed only for development would pass every other test."""
    graph = grimp.build_graph("folkmoot", include_external_packages=True, cache_dir=None)
    imported = {module.partition(".")[0] for module in graph.modules}
    providers = packages_distributions()
    used = {canonicalize_name(name) for each in imported for name in providers.get(each, ())}
    assert {"numpy", "nanoarrow"} <= used
    assert used - core_packages().keys() <= {"ray", "rapidocr", "pillow"}


def test_the_core_grows_no_larger_unnoticed():
    """Not every installer writes bytecode, so each source file counts for its own as well."""
    paths = [file.locate() for each in core_packages().values() for file in each.files]
    paths += (ROOT / "src").rglob("*")
    files = {path for path in paths if path.is_file() and "__pycache__" not in path.parts}
    size = sum(
        path.stat().st_size * (_WITH_BYTECODE if path.suffix == ".py" else 1) for path in files
    )
    assert 400e6 < size < 800e6


@pytest.mark.parametrize(("target", "tools"), [("demo", False), ("test", True)])
def test_only_the_tests_install_the_development_tools(tmp_path, target, tools):
    command = [program("make"), "--dry-run", "--old-file=pages", target, f"VENV={tmp_path}"]
    steps = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert "--constraint requirements.lock --editable ." in steps
    assert ("--requirement requirements.lock" in steps) == tools


def test_the_front_end_rests_on_no_gpl_and_ships_only_permissive_code():
    packages = {name: package for name, package in LOCKED.items() if name}
    assert [name for name, each in packages.items() if "GPL" in each["license"]] == []
    assert {each["license"] for each in packages.values() if not each.get("dev")} <= SHIPPABLE


@pytest.mark.parametrize("folder", ["frontend", ".ci/mcp", ".ci/openclaw"])
def test_no_lock_names_a_registry(folder):
    packages = json.loads((ROOT / folder / "package-lock.json").read_text())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []
