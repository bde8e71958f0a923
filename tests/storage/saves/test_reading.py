"""Reading a save: whole, edited, cut short or damaged."""

import re
import tomllib

import pytest
from attrs import evolve

from gmconsole import Fight, Refusal
from gmconsole.rules import registry
from gmconsole.storage.saves import Damaged, read_save
from gmconsole.storage.saves.fight_files import copy_of
from gmconsole.storage.saves.follow import Follower
from tests.support.random_fight import random_fight
from tests.support.saves import RESAVED
from tests.support.storm import STRENGTH, seeds
from tests.support.table import Table

COMMANDS = (
    "add Пётр side=party",
    "add orc",
    "start Пётр==3 orc==9",
    "damage orc 3",
    "effect orc prone 2",
    'note say "hi" \\ [step.6.end]',
    "amend 4 damage Пётр 3",
    "undo",
    "redo",
)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "fight.toml"
    Table("pyramid", *COMMANDS, path=path).fight.close()
    return path


def edit(path, old, new):
    """Gives the number of the line that was changed."""
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace(old, new, 1), encoding="utf-8", newline="\n")
    return text.count("\n", 0, text.index(old)) + 1


def test_it_is_toml_with_a_sealed_table_for_each_step(path):
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    assert next(iter(data.items())) == ("format", 2)
    assert [(key, step["command"], step["end"]) for key, step in data["step"].items()] == [
        (str(number), command, {}) for number, command in enumerate(COMMANDS, 1)
    ]
    assert [again["number"] for again in data["step"]["7"]["redone"]] == [4]
    assert data["step"]["7"]["unchanged"] == [5, 6]


@pytest.mark.parametrize("rules", registry.game_ids())
def test_any_fight_reads_back_as_it_was_played(rules, tmp_path):
    for seed in seeds(2):
        with random_fight(rules, seed, path=tmp_path / f"{seed}.toml") as fight:
            saved = read_save(fight.path)
            assert saved.history.steps == fight.history.steps
            assert saved.history.state == fight.state


def test_cut_at_any_byte_it_opens_at_its_last_whole_step_or_is_refused(path):
    data, whole = path.read_bytes(), read_save(path).history.steps
    seals = [found.end() for found in re.finditer(rb"\n\[step\.\d+\.end\]", data)]
    assert len(seals) == len(COMMANDS)
    header_end = data.index(b"\n\n")
    with path.open("r+b", buffering=0) as file:
        near_a_seal = {
            cut for end in (header_end, *seals) for cut in range(end - 16, min(end + 16, len(data)))
        }
        for cut in sorted({*range(0, len(data), 11 if STRENGTH == 1 else 1), *near_a_seal}, reverse=True):
            file.truncate(cut)
            if cut < header_end:
                with pytest.raises(Refusal):
                    read_save(path)
                continue
            saved, sealed = read_save(path), [end for end in seals if end <= cut]
            assert saved.history.steps == whole[: len(sealed)]
            assert saved.torn == bool(data[max(sealed, default=header_end) : cut].strip())


@pytest.mark.parametrize("tail", [b'\n[step.10]\ncommand = "note \xd0', b"\n[st", b"\0" * 300])
def test_a_torn_tail_is_left_by_a_reader_and_moved_aside_by_a_writer(path, tail):
    sound = path.read_bytes()
    path.write_bytes(sound + tail)
    assert "unfinished step 10" in Fight.open(path, read_only=True).notices[0]
    assert path.read_bytes() == sound + tail
    with Fight.open(path) as fight:
        (torn,) = path.parent.glob("*.torn")
        assert torn.name in fight.notices[0]
        assert path.read_bytes() + torn.read_bytes() == sound + tail
        assert fight.execute("next").ok
    assert len(tomllib.loads(path.read_text(encoding="utf-8"))["step"]) == 10


def test_a_second_torn_tail_does_not_replace_the_first(path):
    for tail in (b"[st", b"[step.10"):
        path.write_bytes(path.read_bytes() + tail)
        Fight.open(path).close()
    assert {torn.read_bytes() for torn in path.parent.glob("*.torn")} == {b"[st", b"[step.10"}


@pytest.mark.parametrize("how", RESAVED)
def test_saved_again_by_another_program_it_opens_the_same_and_goes_on(path, how):
    before = read_save(path)
    path.write_bytes(resaved := RESAVED[how](path.read_text(encoding="utf-8")))
    with Fight.open(path) as fight:
        assert (fight.header, fight.state, fight.notices) == (before.header, before.history.state, ())
        assert fight.execute("note épée").ok and fight.execute("next").ok
    assert path.read_bytes().startswith(resaved)
    assert read_save(path).history.steps == fight.history.steps


@pytest.mark.parametrize(
    ("old", "new", "step", "saying"),
    [
        ('command = "damage orc 3"', 'command = "damage orc 3', 4, "not valid TOML"),
        ('command = "damage orc 3"', "command = 3", 4, "“3” is of the wrong kind"),
        ('command = "damage orc 3"', 'comand = "x"', 4, "“comand” is unknown"),
        ("amount = 3", 'amount = "3"', 4, "wrong kind"),
        ("amount = 3", "amount = 3.5", 4, "wrong kind"),
        ("amount = 3", "amount = true", 4, "wrong kind"),
        ("amount = 3", "amount = " + "9" * 30, 4, "too large"),
        (", amount = 3", "", 4, "“amount” is missing"),
        ("public = true", 'public = "false"', 1, "wrong kind"),
        ('is = "turn"', 'iz = "turn"', 3, "“is” is missing"),
        ('is = "hurt"', 'is = "healed"', 4, "“healed” is unknown"),
        ('how = "begun"', 'how = "begin"', 3, "wrong kind"),
        ('who = "o", how', 'who = "x", how', 3, "handle “x”"),
        ('order = "o p"', 'order = "p o x"', 3, "each combatant once"),
        ('order = "o p"', 'order = "p p"', 3, "each combatant once"),
        ('"joined", who = "o"', '"joined", who = "p"', 2, "cannot join"),
        ("[step.5]", "[step.4]", 5, "[step.5.end]"),
    ],
)
def test_damage_names_its_line_and_step_and_changes_nothing(path, old, new, step, saying):
    whole = read_save(path).history.steps
    line = edit(path, old, new)
    damaged = path.read_bytes()
    with pytest.raises(Damaged, match=f"line {line}, in step {step}:") as caught:
        Fight.open(path)
    assert saying in str(caught.value)
    assert path.read_bytes() == damaged
    rescued = copy_of(caught.value.saved.header, caught.value.saved.history.steps)
    assert read_save(rescued).history.steps == whole[: step - 1]


@pytest.mark.parametrize(
    ("pattern", "new", "step"),
    [
        (r"\[step\.5\].*\[step\.5\.end\]", "", 5),
        (r"\[step\.5\].*\[step\.5\.end\]", r"\g<0>\n\g<0>", 6),
        (r"\n\[step\.4\.end\]", "", 4),
        (r"\n\[step\.[89]\.end\]", "", 8),
        (r'kind = "undo"', 'kind = "redo"', 8),
        (r"unchanged = \[5, 6\]", "unchanged = [6]", 7),
        (r"unchanged = \[5, 6\]", "unchanged = [5, 6, 70]", 7),
    ],
)
def test_steps_that_are_missing_repeated_or_unsealed_are_damage(path, pattern, new, step):
    path.write_text(re.sub(pattern, new, path.read_text(encoding="utf-8"), flags=re.DOTALL), encoding="utf-8")
    with pytest.raises(Damaged, match=f"in step {step}:"):
        read_save(path)


def test_another_encoding_is_named_and_not_guessed(path):
    path.write_bytes(path.read_text(encoding="utf-8").encode("cp1251", "replace"))
    with pytest.raises(Damaged, match="line 8, in step 1: it is not UTF-8"):
        read_save(path)


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ("format = 2", "format = 3\nnew syntax!", "in format 3"),
        ("format = 2", "format = 0", "line 1, before step 1"),
        ("format = 2", 'format = "1"', "line 1, before step 1"),
        ("seed = 1", "seed = 1.5", "line 4, before step 1"),
        ('title = ""', "title = ", "line 3, before step 1"),
    ],
)
def test_a_header_that_cannot_be_used_is_refused(path, old, new, saying):
    edit(path, old, new)
    with pytest.raises(Refusal, match=saying):
        Fight.open(path)


@pytest.mark.parametrize(
    "data", [b"", b"hello", b"\x89PNG\0\xff", b'format = 1\ntheme = "dark"\n', b"[a]\nb = 1"]
)
def test_what_is_no_save_is_named_and_never_overwritten(tmp_path, data):
    path = tmp_path / "other.toml"
    path.write_bytes(data)
    with pytest.raises(Refusal, match=r"other\.toml is not a saved fight"):
        Fight.open(path)
    with pytest.raises(Refusal, match=r"other\.toml exists already"):
        Fight.new("pyramid", path=path)
    assert path.read_bytes() == data


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(Refusal, match=r"There is no file .*gone\.toml"):
        Fight.open(tmp_path / "gone.toml")
    with pytest.raises(Refusal, match="is a folder"):
        Fight.open(tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_sheet_that_the_game_cannot_use_is_shown_but_not_played(path):
    edit(path, 'weapon = ["unarmed"]', 'weapon = ["spoon"]')
    with pytest.raises(Refusal, match="Step 1 gives weapon the value “spoon”"):
        Fight.open(path)
    fight = Fight.open(path, read_only=True)
    assert "spoon" in [line.value for line in fight.display().sheet("p")]


def test_control_characters_are_stripped(path):
    edit(path, 'name = "orc"', 'name = "o\\u001b[31m\\nrc\\u202e"')
    assert "o[31mrc" in Fight.open(path, read_only=True).snapshot()["order"]


def test_it_replays_the_same_after_its_tables_have_changed(tmp_path, monkeypatch):
    commands = ("add Ana weapon=sword", "add orc", "start Ana==9 orc==3", "attack orc hit==30 def==1")
    fight = Table("pyramid", *commands, path=tmp_path / "fight.toml").fight
    sword = fight.game.book["weapons"]["sword"]
    blunt = type(sword)("weapons", "sword", {**sword.values, "dice": 9})
    changed = registry.with_rows(fight.game, {"weapons": {"sword": blunt}})
    monkeypatch.setattr(registry, "load", lambda rules: changed)
    assert Table("pyramid", *commands).state != fight.snapshot()
    again = Fight.open(fight.path, read_only=True)
    assert [again.snapshot(step) for step in range(5)] == [fight.snapshot(step) for step in range(5)]
    assert [again.log(step) for step in again.history.steps] == list(map(fight.log, fight.history.steps))


def test_a_copy_of_the_steps_in_force_is_numbered_from_one(path):
    with Fight.open(path) as fight:
        fight.execute("next")
    copy = read_save(copy_of(fight.header, fight.history.in_force))
    assert copy.history.state == evolve(fight.state, step=7)


def test_a_follower_sees_whole_steps_only_and_a_file_that_was_replaced(path):
    data = path.read_bytes()
    fifth, sixth = data.index(b"[step.5]"), data.index(b"[step.6]")
    path.write_bytes(data[:fifth])
    follower = Follower(path)
    history = follower.saved.history
    for end, changed, steps in [(fifth, False, 4), (sixth - 9, False, 4), (sixth, True, 5), (None, True, 9)]:
        path.write_bytes(data[:end])
        assert (follower.poll(), len(history.steps)) == (changed, steps)
    edit(path, "amount = 3", "amount = []")
    with pytest.raises(Damaged):
        follower.poll()
    path.write_bytes(data[:fifth])
    assert follower.poll() and follower.saved.history.state.step == 4
