"""`run`, `show`, `check`, `roll`, and what all subcommands share."""

import json
import os
import signal
import subprocess
import sys

import pytest

from gmconsole import __version__
from gmconsole.cli.app import SUBCOMMANDS
from gmconsole.i18n.language import language
from tests.support.cli import gmconsole

SCRIPT = "# A fight\nadd Пётр side=party\n\nadd orc hidden\nstart Пётр==9 orc==3\neffect Пётр prone 2\n"
MODULE = [sys.executable, "-m", "gmconsole"]


def answers(*arguments, **options):
    output = gmconsole("run", "--json", *arguments, **options).stdout
    return [json.loads(line) for line in output.splitlines()]


@pytest.fixture
def save(tmp_path):
    gmconsole("run", tmp_path / "fight.toml", "--rules", "pyramid", "--seed", 1, input=SCRIPT)
    return tmp_path / "fight.toml"


def test_run_prints_one_line_of_json_a_command():
    added, refused, rolled = answers(
        "--rules", "pyramid", "--keep-going", input="add Ana\nadd a\u2028\x0bb\nroll 2d6+1 roll=3,4"
    )
    assert list(added) == ["command", "ok", "error", "log", "state"]
    assert (added["command"], added["ok"], added["error"], added["state"]["step"]) == (
        "add Ana",
        True,
        None,
        1,
    )
    assert (refused["ok"], refused["state"]) == (False, added["state"])
    assert rolled["result"]["total"] == 8


def test_run_stops_at_a_refusal_and_names_its_line(save):
    result = gmconsole("run", save, input="next\n\natack orc\nnext\n", status=1)
    assert result.stderr.startswith("Line 3: Unknown command “atack”")
    assert json.loads(gmconsole("show", save, "--json").stdout)["step"] == 5


def test_a_fight_played_in_two_runs_has_the_dice_of_one(save):
    in_one = answers("--rules", "pyramid", "--seed", 1, input=SCRIPT + "roll 9d20")
    assert answers(save, "--rules", "PYRAMID", input="roll 9d20") == in_one[-1:]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_script_from_windows_plays_the_same(encoding, newline):
    options = ("--rules", "pyramid", "--seed", 1)
    resaved = SCRIPT.replace("\n", newline).encode(encoding)
    assert answers(*options, input=resaved) == answers(*options, input=SCRIPT)


def test_bad_bytes_and_an_endless_line_are_refused():
    script = "add Пётр\n".encode("cp1251") + b"note " + b"a" * 100_000 + b"\nadd Ana"
    first, second, third = answers("--rules", "pyramid", "--keep-going", input=script)
    assert "UTF-8" in first["error"] and "too long" in second["error"]
    assert third["state"]["order"] == ["Ana"]


def test_run_refuses_the_wrong_game_or_none(save, tmp_path):
    before = save.read_bytes()
    assert "of pyramid, not of ryf" in gmconsole("run", save, "--rules", "ryf", input="next", status=1).stderr
    assert "--rules" in gmconsole("run", status=1).stderr
    assert "new.toml" in gmconsole("run", tmp_path / "new.toml", status=1).stderr
    assert "“pyramid”" in gmconsole("run", tmp_path / "new.toml", "--rules", "pyramd", status=1).stderr
    assert (save.read_bytes(), list(tmp_path.glob("*.toml"))) == (before, [save])


@pytest.mark.parametrize("command", ["run", "show", "check"])
def test_a_file_that_is_no_save_is_named_and_left_alone(command, tmp_path):
    (tmp_path / "notes.txt").write_text("dragons", encoding="utf-8")
    assert "notes.txt is not a saved fight" in gmconsole(command, tmp_path / "notes.txt", status=1).stderr
    assert (tmp_path / "notes.txt").read_text(encoding="utf-8") == "dragons"


def test_show_gives_the_state_now_or_after_a_step(save):
    states = [answer["state"] for answer in answers("--rules", "pyramid", "--seed", 1, input=SCRIPT)]
    assert json.loads(gmconsole("show", save, "--json").stdout) == states[-1]
    assert json.loads(gmconsole("show", save, "--json", "--at", 2).stdout) == states[1]
    assert "give 0 to 4" in gmconsole("show", save, "--at", 5, status=1).stderr
    assert "Nobody has joined" in gmconsole("show", save, "--at", 0).stdout


def test_show_reads_as_text_even_without_the_game(save):
    save.write_bytes(save.read_bytes().replace(b'"pyramid"', b'"lost"', 1))
    lines = gmconsole("show", save).stdout.splitlines()
    assert lines[0] == "lost · round 1 · step 4 of 4"
    assert lines[2].split() == [">", "p", "Пётр", "party", "9", "unhurt", "prone"]
    assert "not played on" in gmconsole("check", save).stdout


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_the_players_are_not_shown_who_is_hidden(save, form):
    shown = gmconsole("show", save, "--players", *form).stdout
    assert "prone" in shown and "orc" not in shown


def test_output_into_a_pipe_keeps_every_letter_on_any_system(save):
    assert "Пётр".encode() in subprocess.check_output([*MODULE, "export", save])


def test_a_poor_encoding_gets_latin_letters(save):
    assert "Petr" in gmconsole("show", save, charset="cp1252").stdout
    assert json.loads(gmconsole("show", save, "--json", charset="cp1252").stdout)["turn"] == "Пётр"


def test_check_diagnoses_and_rescues_without_touching_the_save(save):
    assert "is sound: format 2, game pyramid, 4 steps" in gmconsole("check", save).stdout
    save.write_bytes(damaged := save.read_bytes().replace(b'"phase-begun"', b"?"))
    assert "in step 3" in gmconsole("check", save, status=1).stdout
    assert "2 steps are rescued" in gmconsole("check", save, "--rescue", status=1).stdout
    assert "2 steps" in gmconsole("check", save.with_name("fight-rescued.toml")).stdout
    assert save.read_bytes() == damaged


def test_a_torn_tail_is_reported_beside_the_json(save):
    save.write_bytes(save.read_bytes()[:-9])
    assert "unfinished step 4" in gmconsole("check", save, status=1).stdout
    result = gmconsole("run", save, "--json", input="next")
    assert ".torn" in result.stderr and json.loads(result.stdout)["state"]["step"] == 4


def test_roll_shows_each_face_and_the_total():
    line = gmconsole("roll", "3к6", "+", "2", "--seed", 7).stdout
    faces = line[line.index("[") + 1 : line.index("]")].split()
    assert line == f"3d6+2 [{' '.join(faces)}] = {sum(map(int, faces)) + 2}\n"
    assert gmconsole("roll", "3d6+2", "--seed", 7).stdout == line
    assert "Cannot read" in gmconsole("roll", "1d6", "2d6", status=1).stderr


def test_help_and_version():
    assert gmconsole("--version").stdout == f"gmconsole {__version__}\n"
    listed = gmconsole("--help").stdout
    for name in SUBCOMMANDS:
        assert f"\n  {name} " in listed
        assert "--lang" in gmconsole(name, "-h").stdout


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        ("shw", "“show”"),
        ("show x --jsn", "“--json”"),
        ("show", "FILE is missing"),
        ("roll d6 --seed x", "--seed"),
    ],
)
def test_a_slip_in_the_arguments_gets_one_sentence(arguments, saying):
    (line,) = gmconsole(*arguments.split(), status=2).stderr.splitlines()
    assert saying in line


def test_the_language_is_that_of_the_flag_else_the_settings_else_the_system(home):
    def spoken(*arguments, **env):
        gmconsole(*arguments, env=env)
        return language()

    assert spoken("roll", "d6", LANG="de_DE.UTF-8") == "en"
    assert spoken("roll", "d6", LANG="fr_CA.UTF-8") == "fr"
    assert spoken("roll", "d6", LANG="fr_CA", LC_ALL="es_ES") == "es"
    assert spoken("roll", "d6", LANG="fr_CA", LANGUAGE="de:ru") == "ru"
    home.mkdir()
    (home / "settings.toml").write_text('language = "es"', encoding="utf-8")
    assert spoken("roll", "d6", LANG="fr_FR") == "es"
    assert spoken("--lang", "RU", "roll", "d6") == "ru"
    assert spoken("roll", "d6", "--lang=fr") == "fr"
    assert "en, es, fr, ru" in gmconsole("--lang", "tlh", "roll", "d6", status=1).stderr


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("sh", "plain,show"),
        ("run --rules py", "plain,pyramid"),
        ("show f", "file,f"),
        ("--lang r", "plain,ru"),
    ],
)
def test_the_shell_completes(typed, offered):
    env = {"COMP_WORDS": f"gmconsole {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert gmconsole(env={**env, "_GMCONSOLE_COMPLETE": "bash_complete"}).stdout.split() == [offered]


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
@pytest.mark.parametrize(("ending", "status"), [("pipe", 1), ("ctrl+c", 130)])
def test_a_closed_pipe_and_ctrl_c_end_quietly(save, ending, status):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731 (a background job ignores it)
    with subprocess.Popen(
        [*MODULE, "run", save, "--json"], bufsize=0, preexec_fn=restore, **pipes
    ) as process:
        process.stdin.write(b"next\n")
        assert json.loads(process.stdout.readline())["ok"]
        if ending == "pipe":
            process.stdout.close()
            process.stdin.write(b"next\n")
        else:
            process.send_signal(signal.SIGINT)
        assert (process.stderr.read().strip(), process.wait()) == (b"", status)
    gmconsole("check", save)


def test_a_minus_is_part_of_the_dice():
    assert gmconsole("roll", "2d1", "-1").stdout.endswith("= 1\n")


def test_broken_settings_are_named_without_a_screen_too(home):
    home.mkdir()
    (home / "settings.toml").write_text('language = "fr"\ntheme = dim\n', encoding="utf-8")
    assert "settings.toml, line 2" in gmconsole("roll", "d6").stderr


def test_a_number_edited_into_words_is_not_played_on(tmp_path):
    path = tmp_path / "fight.toml"
    gmconsole("run", path, "--rules", "ryf", input="add Ana physique=7")
    path.write_text(path.read_text(encoding="utf-8").replace(" hp = 28", ' hp = "28"'), encoding="utf-8")
    assert "Step 1 gives hp the value “28”" in gmconsole("run", path, input="damage Ana 1", status=1).stderr


def test_run_adds_results_and_reminders_only_where_there_are_some():
    script = "add Ana side=party\nadd Bo side=party\ncheck party rogue vs=9 roll==9 roll2==8\nremind The bell"
    added, _added, checked, reminded = answers("--rules", "wrm", input=script)
    assert checked["results"] == [
        {"name": "Ana", "total": 9, "success": True},
        {"name": "Bo", "total": 8, "success": False},
    ]
    assert reminded["reminders"] == ["The bell"]
    assert not {"results", "reminders"} & added.keys()


def test_show_prints_counters_abilities_mobs_and_the_schedule(save):
    script = (
        "count Пётр gems 20\nability orc Roar effect=fear uses=2\nadd rat x3 mob\ndamage r1 99\nat 3 add wolf"
    )
    gmconsole("run", save, input=script)
    lines = [" ".join(line.split()) for line in gmconsole("show", save).stdout.splitlines()]
    assert {"gems 20", "Roar (2/2): fear", "1. round 3: add wolf"} <= set(lines)
    assert any(line.startswith("rat foes") and line.endswith("mob 2/3") for line in lines)
