import pytest
from click.testing import CliRunner

from gmconsole import Fight
from gmconsole.cli import main
from gmconsole.i18n.language import set_language
from gmconsole.model.events import Reminded
from gmconsole.rules.registry import game_ids
from tests.support.random_fight import random_fight
from tests.support.table import Table


def story(fight):
    """A reminder is the GM's text, and one that explains a refusal stays in the language of its day."""
    steps = [
        it for it in fight.history.in_force if not any(isinstance(event, Reminded) for event in it.events)
    ]
    return [line.text for step in steps for line in fight.log(step)]


@pytest.mark.parametrize("rules", game_ids())
def test_a_fight_played_in_one_language_reads_the_same_as_one_played_in_another(rules, tmp_path):
    english = Fight.new(rules, seed=5)
    commands = [step.command for step in random_fight(rules, 5, 150).history.steps]
    assert all(english.execute(command).ok for command in commands[:4])
    for command in commands[4:]:
        english.execute(command)
    set_language("ru")
    with Fight.new(rules, seed=5, path=tmp_path / "ru.toml") as russian:
        for command in commands:
            russian.execute(command)
        in_russian = story(russian)
    set_language("en")
    reopened = Fight.open(tmp_path / "ru.toml", read_only=True)
    assert story(reopened) == story(english) != in_russian
    assert reopened.snapshot() == english.snapshot()


@pytest.mark.parametrize(
    ("rounds", "ending"), [(1, "1 раунд"), (3, "3 раунда"), (5, "5 раундов"), (21, "21 раунд")]
)
def test_plurals_follow_the_language(rounds, ending):
    set_language("ru")
    assert Table("ryf", "add Ana", f"effect Ana prone {rounds}").log.endswith(ending)


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        ("show a.toml --at x", "Для --at нужно целое число: см. gmconsole show --help."),
        ("export a.toml --format pdf", "Для --format нужно одно из: markdown, text, recap."),
        ("show a.toml b.toml", "Лишнее слово «b.toml»: см. gmconsole show --help."),
    ],
)
def test_misused_arguments_are_explained_in_the_gms_language(arguments, saying):
    result = CliRunner().invoke(main, ["--lang", "ru", *arguments.split()])
    assert (result.exit_code, result.stderr) == (2, saying + "\n")


def test_show_translates_conditions(tmp_path):
    Table("ryf", "add Ana", "effect Ana frightened", path=tmp_path / "a.toml").fight.close()
    printed = CliRunner().invoke(main, ["--lang", "ru", "show", str(tmp_path / "a.toml")]).stdout
    assert "страх" in printed and "frightened" not in printed.partition("Шаг 2")[0]


@pytest.mark.parametrize("code", ["es", "fr", "ru"])
def test_refusals_are_translated(code):
    english = Table("ryf").refuses("atack")
    set_language(code)
    assert Table("ryf").refuses("atack", saying="attack") != english
