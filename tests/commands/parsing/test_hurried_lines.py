"""What a hurried GM types: it does what was meant, or it is refused with the way out."""

from random import Random

import pytest

from tests.support.every_game import BUNDLED, PLUG_IN, STARTERS, installed  # noqa: F401
from tests.support.random_fight import random_commands, random_fight
from tests.support.storm import seeds
from tests.support.table import Table

STRAYS = (*'= , " * + - x2 0 99999999999 1d6 to and force by= hp=+3 @ é 龍 ( : party all'.split(),)  # noqa: SIM905


@pytest.fixture
def table():
    heroes = ("add Ana side=party init=20", "add Old Tom side=party init=15")
    kit = ("count Ana arrows 20", "ability Ana zap damage=2d6", "effect g1 prone")
    return Table("ryf", *heroes, "add goblin x3 init=1", "start", *kit)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Ana attacks g1", "attack g1 by=a"),
        ("g1 -5", "damage g1 5"),
        ("Old Tom +5", "heal Old Tom 5"),
        ("2d6+3", "roll 2d6+3"),
        ("/roll 1d20", "roll 1d20"),
        ("dmg g1 5", "damage g1 5"),
        ("damage 5 to g1", "damage g1 5"),
        ("damage g1 and g2 5", "damage g1,g2 5"),
        ("damage g1 g2 5", "damage g1,g2 5"),
        ("damage the goblins 5", "damage goblin* 5"),
        ("damage goblins 5", "damage goblin* 5"),
        ("damage monsters 5", "damage foes 5"),
        ("damage g1 8d6 save=agility 15", "damage g1 8d6 save=agility:15"),
        ("attack g1 +2", "attack g1 mod=+2"),
        ("attack g1 hit 7", "attack g1 hit=7"),
        ("attack “goblin 1”", 'attack "goblin 1"'),
        ("effect g1 poisoned for 3 rounds", "effect g1 poisoned 3"),
        ("stunned g1", "effect g1 stunned"),
        ("remove g1 prone", "clear g1 prone"),
        ("end turn", "next"),
        ("add Bo side=party 28hp", "add Bo side=party hp=28"),
        ("init Ana=15", "init Ana 15"),
        ("set Ana hp-5", "set Ana hp-=5"),
        ("set Ana name=Bo", "rename Ana Bo"),
        ("check Ana agility dc 15", "check Ana agility vs=15"),
        ("count Ana arrows+=5", "count Ana arrows +5"),
        ("ability Ana burn damage 2d6", "ability Ana burn damage=2d6"),
        ("ability Ana burn damage=2d6 save=agility 15", "ability Ana burn damage=2d6 save=agility:15"),
        ("zap g1", "invoke zap g1"),
        ("use zap on g1", "use zap g1"),
        ("give Ana 5 arrows to tom", "give Ana tom 5 arrows"),
        ("rest party 2 days", "rest party days=2"),
        ("in 2 add orc", "at +2 add orc"),
        ("at 3 dmg g1 5", "at 3 damage g1 5"),
        ("odds 2d6", "odds roll 2d6"),
    ],
)
def test_another_habit_is_refused_with_a_line_that_works(table, line, meant):
    assert table.refuses(line, saying=f"did you mean “{meant}”?") == table.fight.preview(line).text
    table.do(meant)


@pytest.fixture
def tavern():
    return Table("pyramid", "add Пётр side=party init=30", "add Василиса side=party", "add волк x2", "start")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("атаковать Василису", "атаковать Василиса"),
        ("урон Петру 5", "урон Пётр 5"),
        ("атака волка 2", "атака волк 2"),
        ("fnfrf Василиса", "атака Василиса"),
        ("проверка Пётр ловкость против 10", "проверка Пётр ловкость vs=10"),
        ("check Пётр agility against=10", "check Пётр agility vs=10"),
        ("эффект Пётр страх на 2 раунда", "эффект Пётр страх 2"),
    ],
)
def test_russian_speech_is_refused_with_a_line_that_works(tavern, line, meant):
    tavern.refuses(line, saying=f"did you mean “{meant}”?")
    tavern.do(meant)


def test_a_roll_answers_to_what_the_log_calls_it(tavern):
    assert tavern.do("атака Василиса попадание=12 защита=2 урон=6,5")["Василиса"]["wounds"] == [0, 1, 0]


@pytest.mark.parametrize("word", ["recharge", "save", "перезарядка"])
def test_a_key_without_its_value_is_no_label_for_the_dice_before_it(tavern, word):
    tavern.refuses(f"ability Пётр sweep damage=3d6 {word}", saying=f"did you mean “{word}=”?")


def test_a_stray_word_after_the_keys_is_not_offered_as_part_of_the_name(tavern):
    tavern.refuses("ability Пётр sweep damage=3d6 15", saying="“15” is left over")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("at day 3, 06:00 remind tide", "at 54h00 remind tide"),
        ("programmer jour 2 rappeler marée", "programmer 24h rappeler marée"),
    ],
)
def test_a_day_of_the_clock_is_offered_in_hours(line, meant):
    table = Table("olympia", "add Lia", "start")
    table.refuses(line, saying=f"did you mean “{meant}”?")
    table.do(meant)


def test_tab_takes_the_line_that_was_meant(table):
    assert [it.line for it in table.fight.complete("dmg g1 5")] == ["damage g1 5"]


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("att g1", "did you mean “attack”"),
        ("Ana", "choose from attack, add, damage, next"),
        ("help", "no command"),
        ("rename Anna Ana", "did you mean “Ana”"),
        ("give Old Tom Ana 5 arrows", "Unknown counter"),
        ("effect g1 poisond", "looks like “poisoned”"),
        ("effect g1 poisoned,prone", "names several"),
        ("effect g1 -prone", "left over"),
        ("effect g1 3", "left over"),
        ("effect g1 blessed +1", "without a sign"),
        ("init Ana +2", "without a sign"),
        ("set Ana hp=", "missing"),
        ("add Bo HP 30", "looks like “hp=30”"),
        ("add Bo 30hp", "looks like “hp=30”"),
        ("add Bo physique 5", "looks like “physique=5”"),
        ("add Bo 15 30", "part of the name"),
        ("add goblin and orc", "names several"),
        ("add three goblins", "looks like “goblin x3”"),
        ("add goblin count=3", "looks like “x3”"),
        ("add wolf rounds=3", "looks like “for=3”"),
        ("rename g1 to Boss", "looks like “Boss”"),
    ],
)
def test_what_would_be_misread_is_refused(table, line, saying):
    table.refuses(line, saying)


@pytest.mark.parametrize(
    "line",
    ['effect g1 "poisond"', "effect g1 curse", 'add "goblin and orc"', "add Bonnie and Clyde", "add Bo 15"],
)
def test_quotes_or_a_real_name_get_through(table, line):
    assert line.split(maxsplit=2)[-1].strip('"') in table.do(line).log


@pytest.mark.parametrize("line", ["rest long", "long rest"])
def test_a_rest_without_anyone_named_is_offered_to_the_party(line):
    Table("5e", "add Ana side=party").refuses(line, "“rest party long”")


def test_a_slip_in_a_spell_is_not_turned_into_free_text():
    Table("wrm", "add Ana", "add Orc").refuses("cast fireblt Orc by=Ana", saying="did you mean “firebolt”")


def test_a_difficulty_is_no_skill():
    table = Table("wrm", "add Ana")
    table.refuses("check Ana rogue hard", saying="“vs=hard”")
    table.refuses("check Ana rogue 7", saying="“check Ana rogue vs=7”")


def test_initiative_may_be_typed_for_a_group_that_waits_in_the_wings():
    table = Table("any", "add Ana", "add Guard x2 hidden out", "start Guard*==12")
    assert table.fight.state.combatants["g2"].initiative == 12


def test_rounds_may_be_given_as_a_key(table):
    assert table.do("effect g2 slowed rounds=3")["goblin 2"]["effects"] == {"slowed": 3}
    assert table.do("effect g3 slowed 1d6 rounds=4")["goblin 3"]["effects"] == {"slowed": 4}


def test_a_sign_that_stands_apart_belongs_to_its_number(table):
    assert table.do("count Ana arrows - 1")["Ana"]["counters"] == {"arrows": 19}


def test_a_plus_that_replaces_a_number_says_so(table):
    assert "+=" not in table.do("set Ana melee=+2").log
    assert "type melee+=3" in table.do("set Ana melee=+3").log


def mangled(line, random):
    """The line with a word or a letter dropped, moved or added."""
    for _slip in range(random.choice([1, 1, 2])):
        joint = random.choice([" ", " ", ""])
        parts = line.split() if joint else list(line)
        taken = parts.pop(random.randrange(len(parts))) if parts else ""
        for part in random.choice([[], [taken], [taken, random.choice(STRAYS)], [random.choice(STRAYS)]]):
            parts.insert(random.randint(0, len(parts)), part)
        line = joint.join(parts)
    return line


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("rules", [*BUNDLED, *STARTERS, PLUG_IN])
@pytest.mark.usefixtures("installed")
def test_any_line_is_carried_out_as_previewed_or_refused_in_one_line(rules, seed):
    fight, random = random_fight(rules, seed, 15), Random(f"{rules}/{seed}")
    for sound in random_commands(fight, seed + 1, 60):
        line, before = mangled(sound, random), fight.state
        for suggestion in fight.complete(line[: random.randint(0, len(line))])[:2]:
            assert suggestion.word.strip() and "\n" not in fight.preview(suggestion.line).text, line
        preview, outcome = fight.preview(line), fight.execute(line)
        assert preview.ok == outcome.ok or "odds" in line, line
        if not outcome.ok:
            assert outcome.error[-1] in ".?" and "\n" not in outcome.error, line
            assert fight.state == before, line
            fight.execute(sound)
