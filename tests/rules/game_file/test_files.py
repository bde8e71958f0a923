"""A game file on disk: starters, the copy that a save holds, and changes under an open fight."""

import pickle
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from gmconsole import Fight
from gmconsole.cli.game import game_command
from gmconsole.i18n import Refusal
from gmconsole.rules import registry
from gmconsole.storage import game_files
from tests.rules.game_file.support import HEAD, playing, write
from tests.support.table import Table

WEAK = '[sheet]\nmight = 1\n[attack]\ndamage = "{might}"\n'
STRONG = '[sheet]\nmight = 1\nmax_mana = 4\nrage = 5\n[attack]\ndamage = "{might + rage}"\n'


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "fight.toml"
    playing(WEAK, "add Ana", "add Bo hp=30", "attack Bo by=Ana", path=path).fight.close()
    return path


def hp_after_an_attack(fight):
    assert fight.execute("attack Bo by=Ana").ok
    return fight.state.combatants["b"].sheet["hp"]


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_text("[sheet")])
def test_a_save_plays_on_where_the_file_is_missing_or_broken(save, damage):
    damage(write(WEAK))
    with Fight.open(save) as fight:
        assert "The copy in the save is used." in fight.notices[0]
        assert hp_after_an_attack(fight) == 28


def test_a_save_with_every_step_undone_still_holds_its_file(save):
    with Fight.open(save) as fight:
        assert all(fight.execute("undo").ok for _step in range(3))
    write(WEAK).unlink()
    with Fight.open(save) as fight:
        assert fight.execute("add Cy might=3").ok


def test_a_changed_file_applies_from_then_on_and_an_amendment_keeps_the_old_rules(save):
    write(STRONG)
    with Fight.open(save) as fight:
        assert "has changed" in fight.notices[0]
        assert hp_after_an_attack(fight) == 23
        assert fight.state.combatants["a"].sheet["mana"] == 4
        assert fight.execute("amend 1 add Ana might=2").ok
        assert fight.state.combatants["b"].sheet["hp"] == 30 - 2 - 7
    with Fight.open(save) as fight:
        assert fight.notices == ()


def test_an_open_fight_notices_a_change_and_reloads_only_a_sound_file(save):
    with Fight.open(save) as fight:
        assert not fight.game_file_changed()
        write(STRONG + "oops = 1")
        assert fight.game_file_changed()
        assert "line 9" in fight.execute("reload").error
        assert hp_after_an_attack(fight) == 28
        write(STRONG)
        assert fight.execute("reload").ok
        assert not fight.game_file_changed()
        assert hp_after_an_attack(fight) == 22


def test_a_file_that_does_not_fit_the_fight_is_not_taken(save):
    write('[sheet]\nmight = 2\nspeed = "6 // (might - 1)"')
    with Fight.open(save) as fight:
        assert "divides by zero" in fight.notices[0]
        assert hp_after_an_attack(fight) == 28


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_editors_save_it_reads_the_same(save, encoding):
    write("").write_bytes((HEAD + WEAK).replace("\n", "\r\n").encode(encoding))
    with Fight.open(save) as fight:
        assert fight.notices == ()


@pytest.mark.parametrize("game_id", ["brew", "any"])
def test_another_process_can_make_the_game_again(game_id):
    write(STRONG)
    game = game_files.load(game_id)
    again = pickle.loads(pickle.dumps(registry.recipe(game)))()
    assert [field.key for field in again.fields] == [field.key for field in game.fields]


@pytest.mark.parametrize("starter", registry.starter_ids())
def test_a_starter_is_sound_and_its_creatures_fight(starter):
    path = CliRunner().invoke(game_command, ["new", "mine", "--from", starter]).stdout.strip()
    checked = CliRunner().invoke(game_command, ["check", path])
    assert (checked.exit_code, "Attacker → Target · hits" in checked.stdout) == (0, True)
    table = Table("mine", "add Ana side=party")
    for creature in table.fight.game.book["creatures"]:
        assert table.do(f"add {creature}", f"odds attack Ana by={creature}").outcome.odds["mean_damage"] > 0


@pytest.mark.parametrize(
    ("game_id", "starter", "saying"),
    [
        ("BREW", "d20", "exists already"),
        ("any", "d20", "installed"),
        ("../x", "d20", "cannot be"),
        ("x", "d2", "“d20”"),
    ],
)
def test_a_starter_never_overwrites(game_id, starter, saying):
    path = write(WEAK)
    with pytest.raises(Refusal, match=saying):
        game_files.write_starter(game_id, starter)
    assert path.read_text(encoding="utf-8") == HEAD + WEAK


def test_a_starter_takes_any_title():
    game_files.write_starter("sea-dogs", "d20", 'Sea "Dogs" \\1')
    assert game_files.load("sea-dogs").title == 'Sea "Dogs" \\1'


def test_check_names_every_mistake_with_status_1():
    checked = CliRunner().invoke(game_command, ["check", str(write('[sheet]\na = "b"\nc = "d"'))])
    assert (checked.exit_code, len(checked.stderr.splitlines())) == (1, 2)


def test_lookup_has_the_rolls_the_conditions_and_the_files_own_rules():
    write(WEAK + '[conditions.dazed]\nattack = -1\n[[rule]]\ntitle = "Morale"\ntext = "Test it at half."')
    game = game_files.load("brew")
    pages = {page["title"]: page["text"] for page in game.rule_pages()}
    assert (pages["Damage"], pages["Morale"]) == ("A hit deals {might}.", "Test it at half.")
    assert [article.title for article in game.articles()] == ["dazed"]


def manual(page, language):
    text = (Path(__file__).parents[3] / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


def test_the_manuals_first_game_plays_and_its_mistake_is_named_as_shown():
    (game,), (script, mistake) = manual("add-a-game.md", "toml"), manual("add-a-game.md", "text")
    write(game, "skirmish", head="")
    assert Table("skirmish", *script.splitlines())["Ana"]["max_hp"] == 14
    path = write(game.replace("{brawn}", "{brwan}"), "skirmish", head="")
    assert (
        CliRunner().invoke(game_command, ["check", str(path)]).stderr.endswith(mistake.removeprefix("games/"))
    )


def test_the_example_of_the_reference_plays():
    write(manual("game-files.md", "toml")[0], head="")
    assert Table("brew", "add Ana", "add troll", "use roar Ana by=troll sv=11")["Ana"]["effects"] == {
        "shaken": None
    }


def test_a_mob_takes_one_turn_and_each_member_has_its_own_actions():
    table = playing(
        WEAK + "[turns]\nactions = 1", "add Ana side=party", "add rat x3 mob", "start Ana=1 rat*=20"
    )
    assert table.do("attack Ana by=rat*")["Ana"]["hp"] == 7
    table.refuses("attack Ana by=r2", "action")
    assert table.do("next").state["turn"] == "Ana"
