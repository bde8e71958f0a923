"""A game from outside: the manual's example, built, installed and played."""

import ast
import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

import gmconsole
from gmconsole.rules import kit, registry

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = DOCS / "example-game"
FIRST_EXAMPLE = Path(__file__).parent / "plug-in-1.0.0"
"""The example as release 1.0.0 had it. It must never be changed."""
PAGE = (DOCS / "plug-ins.md").read_text(encoding="utf-8")


def fences(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.M | re.S)


def install(package, folder):
    (wheel,) = WheelBuilder(str(package)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder that holds the example's wheel, unpacked, and a game that cannot be imported."""
    folder = tmp_path_factory.mktemp("site")
    install(EXAMPLE, folder)
    (info := folder / "cursed-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: cursed\nVersion: 1\n", encoding="utf-8")
    (info / "entry_points.txt").write_text("[gmconsole.rules]\ncursed = cursed:Game\n", encoding="utf-8")
    (folder / "cursed.py").write_text("raise OSError('no dice\\nat all')\n", encoding="utf-8")
    return folder


def run(*arguments, site="", script=""):
    return subprocess.run(
        [sys.executable, "-m", "gmconsole", *map(str, arguments)],
        input=script,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONPATH": str(site)},
    )


def test_the_page_shows_the_whole_package():
    def text(name):
        return (EXAMPLE / name).read_text(encoding="utf-8")

    assert "\n\n".join(fences("python")) == text("gmconsole_brawl/__init__.py")
    files = ("pyproject.toml", "gmconsole_brawl/tables.toml", "gmconsole_brawl/lookup.toml")
    assert fences("toml") == [text(name) for name in files]


def test_the_page_lists_the_whole_kit():
    listed = re.findall(r"`(\w+)`", PAGE.partition("## The kit")[2])
    assert sorted(listed) == sorted(kit.__all__)


def test_it_plays_by_script_and_its_save_is_shown_without_it(site, tmp_path):
    save, (script,) = tmp_path / "brawl.toml", fences("text")
    played = run(
        "run", save, "--rules", "brawl", "--json", site=site, script=f"{script}odds attack Ana force\n"
    )
    assert played.returncode == 0, played.stdout + played.stderr
    last = json.loads(played.stdout.splitlines()[-1])
    ana = last["state"]["combatants"][0]["stats"]
    assert (ana["hp"], ana["guard"]) == (5, 12)
    assert last["odds"]["hit"] == pytest.approx(10 / 36, abs=1e-6)

    assert json.loads(run("show", save, "--json").stdout) == last["state"]
    assert "reeling" in run("show", save).stdout
    assert "not played on" in run("run", save, script="next\n").stderr


def test_the_example_of_the_first_release_plays_as_it_did_and_gains_the_newer_verbs(tmp_path):
    install(FIRST_EXAMPLE, tmp_path)
    script = """
        add Ana side=party wits=2
        add bouncer
        start Ana=12 bouncer=2
        duck
        next
        attack Ana hit=10 dmg=7
        ability bouncer bellow damage=4 save=wits:9 half
        use bellow Ana sv=7
        count Ana coins 3
        add rat x3 mob
    """
    played = run("run", "--rules", "brawl", "--json", site=tmp_path, script=script)
    assert played.returncode == 0, played.stdout + played.stderr
    states = [json.loads(line)["state"]["combatants"] for line in played.stdout.splitlines()]
    assert (states[5][0]["stats"]["hp"], states[5][0]["stats"]["guard"]) == (5, 12)
    ana, *_others, rat = states[-1]
    assert (ana["stats"]["hp"], ana["counters"], rat["mob"]) == (3, {"coins": 3}, "rat")


def test_it_plays_on_screen_beside_a_game_that_fails_to_load(site):
    from tests.support.terminal import Terminal

    with Terminal("new", "brawl", env={"PYTHONPATH": str(site)}) as terminal:
        terminal.wait_for("Initiative")
        terminal.send(":" + fences("text")[0].replace("\n", "\r"))
        for shown in ("bouncer swings at Ana", "reeling", "5/12"):
            terminal.wait_for(shown)


def test_a_game_that_fails_to_load_is_named_in_one_line(site):
    refused = run("run", "--rules", "cursed", site=site)
    (line,) = refused.stderr.splitlines()
    assert refused.returncode == 1
    assert "“cursed” failed to load (OSError: no dice at all)" in line
    found = run("lookup", "ducking", site=site)
    assert (found.returncode, "gain 3 guard" in found.stdout) == (0, True)


def test_no_source_outside_the_rules_names_a_game():
    games = [registry.load(game_id) for game_id in registry.game_ids()]
    names = {name for game in games for name in (game.id, game.title, type(game).__name__)}
    assert len(names) >= 15
    package = Path(gmconsole.__file__).parent
    naming = [
        f"{path.relative_to(package)}:{node.lineno}"
        for path in package.rglob("*.py")
        if package / "rules" not in path.parents
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if names_a_game(node, names)
    ]
    assert naming == []


def names_a_game(node, names):
    """“pyramid” and “any” are everyday words, so they count only as a game's package or where an id would stand."""
    if isinstance(node, ast.ImportFrom | ast.Import):
        return any(re.search(rf"\brules(\.| import .*\b){name}\b", ast.unparse(node)) for name in names)
    if isinstance(node, ast.Compare):
        return any(isinstance(it, ast.Constant) and it.value in names for it in ast.walk(node))
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        code = node.value.partition(">>> ")[0]
        return any(
            name in code and re.search(rf"\b{re.escape(name)}\b", code) for name in names - {"pyramid", "any"}
        )
    return False
