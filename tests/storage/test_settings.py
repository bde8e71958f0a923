import pytest

from gmconsole.storage.settings import Settings, load_settings, remember, remember_game
from tests.support.own_files import frozen, put_settings


def test_without_a_file_the_defaults_hold_and_nothing_is_written(home):
    assert load_settings() == Settings()
    assert not home.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_format_reads_however_it_was_saved(encoding):
    put_settings(frozen("settings").replace("\n", "\r\n"), encoding)
    assert load_settings() == Settings("light", "es", "party", True, {"next": ("n", "space"), "undo": ("z",)})


def test_a_choice_is_remembered_in_a_new_file():
    assert remember(dice="table", ascii=True) is None
    assert load_settings() == Settings(dice="table", ascii=True)


def test_remembering_keeps_the_other_keys_and_the_comments():
    path = put_settings(frozen("settings"))
    remember(theme="dim")
    assert path.read_text(encoding="utf-8") == frozen("settings").replace('"light"', '"dim"')


def test_a_new_setting_does_not_land_among_the_keys():
    put_settings('[keys]\nnext = "x"\n')
    remember(theme="dim")
    assert load_settings() == Settings(theme="dim", keys={"next": ("x",)})


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("theme = dark", "straight quotes"),
        ('theme =\xa0"dark"', "no-break space"),
        ("theme = 3", "word in quotes"),
        ('dice = "parti"', "did you mean “party”"),
        ('language = "de"', "Unknown choice"),
        ("ascii = 7", "true, false"),
        ("keys = 3", "[keys]"),
        ("keys.next = 3", "keys.next"),
        ('games = "ryf"', "a list of games"),
        ("options.ryf = 3", "[options.GAME]"),
        ("format = 2", "newer"),
    ],
)
def test_a_broken_file_is_named_with_its_line_and_left_alone(line, saying):
    path = put_settings(f"# mine\n\n{line}\n")
    settings = load_settings()
    (problem,) = settings.problems
    assert f"{path}, line 3" in problem
    assert saying in problem
    assert settings == Settings(problems=settings.problems)
    assert problem in remember(theme="dim")
    assert path.read_text(encoding="utf-8") == f"# mine\n\n{line}\n"


def test_a_misspelt_setting_costs_only_itself():
    put_settings('thme = "dim"\ndice = "party"\n')
    settings = load_settings()
    assert settings.dice == "party"
    assert "did you mean “theme”" in settings.problems[0]


def test_the_screen_can_point_at_a_line():
    put_settings(frozen("settings"))
    assert "line 9, keys.undo: No." in load_settings().problem(("keys", "undo"), "No.")


@pytest.mark.parametrize(
    "written", ["", "options = { wrm = { dice = 'table' } }\n", 'options.wrm.dice = "table"\n']
)
def test_games_and_their_options_are_remembered_and_leave_the_other_settings(written):
    path = put_settings(written + frozen("settings"))
    for game, options in (
        ("wrm", {"dice": "console"}),
        ("5e", {"a": "b"}),
        ("ryf", None),
        ("wrm", {"c": "d"}),
    ):
        assert remember_game(game, options) is None
    settings = load_settings()
    assert (settings.games, settings.dice, len(settings.keys)) == (("wrm", "ryf", "5e"), "party", 2)
    assert settings.options == {"wrm": {"dice": "console", "c": "d"}, "5e": {"a": "b"}}
    assert "# for the kitchen table" in path.read_text(encoding="utf-8")
