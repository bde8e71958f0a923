"""A program written against release 1.0.0 keeps working.

`first-release.json` holds what that release answered, and is never to be edited.
"""

import json
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import gmconsole
from gmconsole import Fight, Outcome, Preview, Refusal
from gmconsole.cli import main
from tests.support.own_files import STORAGE_TESTS
from tests.support.saves import cut_to

ANSWERS = json.loads(Path(__file__).with_name("first-release.json").read_text(encoding="utf-8"))
SAVES = STORAGE_TESTS / "format-1"
SCRIPT = "add Ana side=party\nadd Orc\nroll 2d6\nodds attack Orc by=Ana\natack\nattack Orc by=Ana\n"
WORDS = ("error", "log")
"""Keys whose text may change."""


def answer_to(line):
    """The status of a command in the working folder, and its JSON without what is free to change."""
    for save in SAVES.glob("*.toml"):
        shutil.copy(save, ".")
    Path("torn.toml").write_bytes(Path("ryf.toml").read_bytes()[:5000])
    Path("roster.csv").write_text("name,physique\nAna,7\n", encoding="utf-8")
    result = CliRunner().invoke(main, shlex.split(line), input=SCRIPT, catch_exceptions=False)
    lines = [json.loads(it) for it in result.stdout.splitlines()] if "--json" in line else []
    free = next(iter(lines)) if line.startswith(("simulate", "paths")) and lines else WORDS
    lines = [{key: type(it).__name__ if key in free else it for key, it in data.items()} for data in lines]
    return {"line": line, "status": result.exit_code, "json": lines}


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer["line"])
def test_a_command_gives_the_same_status_and_json(answer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cut_to(answer, answer_to(answer["line"])) == answer


def test_the_python_names_and_arguments(tmp_path):
    path = str(tmp_path / "ford.toml")
    with Fight.new(rules="ryf", title="The ford", path=path, seed=1) as fight:
        outcome = fight.execute(line=["add Ana side=party", "add Orc", "effect Ana stunned 2"])
        assert isinstance(outcome, Outcome)
        assert (outcome.ok, outcome.error, outcome.result, outcome.odds) == (True, None, None, None)
        assert "Ana" in outcome.log[0]
        assert fight.execute("roll 7 luck").result == {"total": 7, "success": None}
    fight = Fight.open(path=path, read_only=True)
    preview, state = fight.preview(line="atack"), fight.at(step=1)
    assert isinstance(preview, Preview) and not preview.ok and "attack" in preview.text
    assert (state.rules, state.title, state.step, fight.state.step) == ("ryf", "The ford", 1, 2)
    queue, ana = state.queue, state.combatants["a"]
    assert (queue.phase, queue.round, queue.turn, queue.clock) == ("setup", 0, None, None)
    assert list(queue.order) == ["a", "o"]
    shown = fight.snapshot(step=1)["combatants"][0]
    assert all(
        getattr(ana, key) == shown[key] for key in ("name", "handle", "side", "hidden", "out", "status")
    )
    assert (ana.stats["hp"], ana.effects[0].name, ana.effects[0].rounds) == (24, "stunned", 2)
    fight.close()
    with pytest.raises(Refusal):
        Fight.open(tmp_path / "gone.toml")
    assert isinstance(gmconsole.__version__, str)
