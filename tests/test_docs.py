"""The manual tells the truth: its commands run, its links lead somewhere, and its tables are current."""

import doctest
import importlib
import os
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import gmconsole
from gmconsole import Fight
from tests.tools import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose_of(page):
    return re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.S)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def fences(opening):
    for page in PAGES:
        for found in re.finditer(rf"^```{opening}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S):
            yield pytest.param(*found.groups(), id=page.name)


@pytest.mark.parametrize(("rules", "script"), list(fences(r"gm (\w+)")))
def test_the_commands_shown_are_accepted(rules, script):
    fight = Fight.new(rules, seed=1)
    for line in script.splitlines():
        if line.strip() and not line.startswith("#"):
            outcome = fight.execute(line)
            assert outcome.ok, f"{line}: {outcome.error}"


@pytest.mark.parametrize("shown", list(fences("pycon")))
def test_the_python_shown_gives_what_it_says(shown, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(shown, {}, "manual", None, 0)
    assert doctest.DocTestRunner().run(example) == (0, len(example.examples))


def test_the_docstrings_give_what_they_say():
    names = [module.name for module in pkgutil.walk_packages(gmconsole.__path__, "gmconsole.")]
    results = {name: doctest.testmod(importlib.import_module(name)) for name in names}
    assert [name for name, result in results.items() if result.failed] == []
    assert sum(result.attempted for result in results.values()) > 10


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page))
    targets = [(page.parent / (file or page.name), anchor) for file, anchor in links]
    assert [file for file, _anchor in targets if not file.exists()] == []
    assert [
        (file.name, anchor) for file, anchor in targets if anchor and anchor not in anchors_of(file)
    ] == []


def test_the_architecture_cites_real_files():
    cited = re.findall(r"`([\w/]+(?:/|\.py))`", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"))
    folders = (ROOT, ROOT / "gmconsole", ROOT / "gmconsole/tui")
    assert cited
    assert [path for path in cited if not any((folder / path).exists() for folder in folders)] == []


def test_the_reference_pages_are_current():
    assert [path.name for path, text in reference.pages() if path.read_text(encoding="utf-8") != text] == []


@pytest.mark.skipif(os.name == "nt", reason="the manual's lines are for a POSIX shell")
@pytest.mark.parametrize("shown", list(fences("console")))
def test_the_shell_lines_shown_succeed(shown, tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for line in re.findall(r"^\$ (.*)", shown, re.M):
        done = subprocess.run(
            line, shell=True, cwd=tmp_path, env={**os.environ, "PATH": path}, capture_output=True
        )
        assert (done.returncode, done.stderr) == (0, b""), line
        assert done.stdout
