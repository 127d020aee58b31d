import re
import shutil
import subprocess
import sys

from tests.commands.driving import EXAMPLES

ROOT = EXAMPLES.parent


def test_the_python_example_runs(tmp_path):
    (script,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    (tmp_path / "example.py").write_text(script, encoding="utf-8")
    printed = subprocess.check_output([sys.executable, "example.py"], cwd=tmp_path, text=True)
    assert re.search(r"\d+% \(\d+% to \d+%\)", printed)


def test_links_between_pages_resolve():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        page.parent / target
        for page in pages
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    ]
    assert len(links) > 10
    assert [link for link in links if not link.exists()] == []
