"""A game file is data: each mistake is named with its line, and nothing in it can run code or take long."""

import pytest
import tomli
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gmconsole import Fight
from gmconsole.i18n import Refusal
from gmconsole.rules import registry
from gmconsole.storage import game_files
from tests.rules.game_file.support import GAMES, HEAD, write
from tests.support.storm import STRENGTH


def problems(body, head=HEAD):
    with pytest.raises(Refusal) as refused:
        game_files.read_game(write(body, head=head))
    return getattr(refused.value, "problems", [str(refused.value)])


@pytest.mark.parametrize(
    ("body", "line", "saying"),
    [
        (
            '[sheet]\nmight = 1\nhit = "migth + 1"',
            5,
            "sheet.hit: Unknown name “migth”: did you mean “might”?",
        ),
        ("[atack]", 3, "did you mean “attack”?"),
        ('[attack]\narmor = "1"', 4, "attack.armor: Unknown key “armor”: did you mean “armour”?"),
        ('[turns]\norder = "sides"', 4, "did you mean “side”?"),
        ('[sheet]\na = "b"\nb = "a + 1"', 4, "circle"),
        ('[sheet]\nmax_hp = "hp + 1"', 4, "circle"),
        ('[sheet]\na = "weapon.b"\n[weapons.axe]\nb = "a"', 4, "circle"),
        ('[sheet]\na = "4 / 2"', 4, "write //"),
        ('[sheet]\na = "1d6"', 4, '{ dice = "1d6" }'),
        ("[sheet]\na = 1.5", 4, "whole number"),
        ("[sheet]\nhp = 20", 4, "max_hp"),
        ("[sheet]\nside = 1", 4, "already means"),
        ("[sheet]\nhidden = 1", 4, "already means"),
        ('[attack.flags]\nvs = "x"', 4, "already means"),
        ('[sheet]\n"hit points" = 1', 4, "one word"),
        ('[sheet]\na = { default = 1, dice = "d6" }', 4, "rule each other out"),
        ('[sheet]\na = { dice = "d6" }\n[attack]\ndamage = "{a + 1}"', 6, "stand alone"),
        ('[sheet]\nmight = 1\n[attack]\ndamage = "1d6 might"', 6, "write {might}"),
        ('[sheet]\na = 1\n[attack]\ndamage = "2{a}"', 6, "runs into a number"),
        ('[attack]\ndamage = "1d6 + {max_hp"', 4, "brace"),
        ('[attack]\ndamage = "{margin}"', 4, "Unknown name “margin”"),
        ('[attack]\nroll = "1d20"', 3, "“vs” is missing"),
        ('[attack]\narmour = "{max_hp}"', 4, "leave out the braces"),
        ('[turns]\nroll = "1d20 + {target.hp}"', 4, "Unknown name"),
        ('[health]\npools = ["luck"]', 4, "max_luck"),
        ("[health.pyramid]\ncircles = [2, 1]\nthresholds = [1]", 5, "2 levels"),
        ("[creatures.rat]\nmax_hq = 2", 4, "did you mean “max_hp”?"),
        ('[creatures.rat.abilities.bite]\ndamge = "1d4"', 3, "did you mean “damage”?"),
        ("[conditions.slow]\natack = -1", 4, "did you mean “attack”?"),
        ('[[rule]]\ntitle = "a"\ntext = "b"\n[[rule]]\ntitle = "c"\ntext = 4', 8, "rule.2.text"),
        ('[checks.saves]\nroll = "1d6"', 3, "“stats” is missing"),
        ('[checks.saves]\nstats = ["max_hq"]', 4, "did you mean “max_hp”?"),
        ('[checks.hp]\nvs = 3\n[checks.b]\nstats = ["hp"]', 6, "checked as hp already"),
        ('[conditions.dazed]\nrecover = "hp"', 4, "no number to beat"),
        ('[conditions.dazed]\n[turns]\nactions = "1 - is.dased"', 5, "did you mean “is.dazed”?"),
        ('[health.types]\nfear = "wits"', 4, "max_wits"),
        ('[sheet]\nmax_hp = { default = 4, rolled = "hd" }', 4, "“hd”"),
        ('[health]\ntriggers = [{ when = "1" }]', 4, "“effect” is missing"),
        ("[sheet\n", 3, "Cannot read"),
        ("[turns]\neach_round = True", 4, "lower case"),
        ("[sheet]\nsea legs = 1", 4, "join the words"),
        ("[weapons.long rifle]", 3, "join the words"),
        ('[sheet]\nclass = "fighter"', 4, '{ text = "fighter" }'),
        ('[sheet]\nmight = 1\nhit = "migth"', 5, "did you mean “might”?"),
        ("[check]\ncritical = 20", 4, '"natural == 20"'),
        ('[check]\nfumble = "1"', 4, '"natural == 1"'),
        ("[health]\ndown = 0", 4, '"hp == 0"'),
        ('[health]\ndead = "hp <= -10"', 4, "never goes below 0"),
        ('[health]\ndead = "hp<0"', 4, "never goes below 0"),
        ('[sheet]\nmail = 1\n[attack]\narmour = "mail"', 6, "write target.mail"),
        ('[sheet]\nmight = 1\n[weapons.axe]\ndamage = "1d8 + {might}"', 6, "under [attack]"),
        ('[weapons.axe]\ntype = "slashng"', 4, "did you mean “slashing”?"),
        (
            '[attack]\ndamage = "{weapon.damage}"\n[weapons.unarmed]\ndamage = 1\n[weapons.axe]\ndmg = "d8"',
            8,
            "did you mean “damage”?",
        ),
    ],
)
def test_a_mistake_is_named_with_its_file_line_and_key(body, line, saying):
    (problem,) = problems(body)
    assert f"brew.toml, line {line}" in problem
    assert saying in problem


def test_every_mistake_is_named_in_the_order_of_the_lines():
    found = problems('[attack]\ndamage = "x"\n[turns]\nroll = "y"\n[sheet]\na = "z"\n[creatures.rat]\nb = 1')
    assert [problem.split(", ")[1] for problem in found] == ["line 4", "line 6", "line 8", "line 10"]


def test_the_format_and_the_title_are_required():
    assert len(problems("", head="")) == 2
    assert "newer gmconsole" in problems("", head='format = 2\ntitle = "x"')[0]


@pytest.mark.parametrize(
    "formula",
    [
        "__import__('os').getcwd()",
        "open('settings.toml').read()",
        "max_hp.__class__",
        "max.__self__",
        "eval(1)",
        "(lambda: 1)()",
        "[n for n in (1, 2)]",
        "(n := 1)",
        "f'{max_hp}'",
        "9 ** 9 ** 9",
        "1 << 99999999",
        "'a' * 999999999",
        "max(*(1, 2))",
        "(1, 2)",
        "max(1, 2)(3)",
        "1 if 1",
        "True",
        "",
        "1e999",
        "(" * 200 + "1" + ")" * 200,
        "(" * 21 + "1" + ")" * 21,
        "1".ljust(501),
        "-" * 499 + "1",
        "1 + " * 200 + "1",
    ],
)
def test_a_formula_can_do_nothing_but_small_arithmetic(formula):
    assert len(problems(tomli_w.dumps({"sheet": {"a": formula}}))) == 1


@pytest.mark.parametrize(
    ("body", "saying"),
    [
        ("#" * 1024 * 1024, "1 MiB"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("[sheet]\n" + "".join(f"k{n} = 1\n" for n in range(201)), "200 at most"),
        ("".join(f"[creatures.c{n}]\n" for n in range(2001)), "2000 entries"),
        ("[attack]\ndamage = '99999d6'", "1 to 1000 dice"),
        ("[health.pyramid]\ncircles = [" + "1," * 21 + "]\nthresholds = [" + "1," * 20 + "]", "20 entries"),
        ("".join(f"b{n}" + ".a" * 900 + " = 1\n" for n in range(500)), "line 3: A key has too many dots"),
        ("a" + ' . "a"' * 9 + " = 1", "8 at most"),
        ("a" + ".a" * 8 + " = 1", "Unknown key"),
        ("[creatures.rat]\nmax_hp = 0x" + "f" * 5000, "within 1000000"),
    ],
    ids=range(10),
)
def test_past_a_limit_the_refusal_names_it(body, saying):
    assert saying in problems(body)[0]


@pytest.mark.parametrize(
    "formula", ["9" * 400, "999999 * " * 50 + "9", "n * n", "n * n - n * n"], ids=range(4)
)
def test_a_number_that_grows_too_large_in_play_is_refused(formula):
    write(f'[sheet]\nn = 999999\na = "{formula}"')
    assert "goes past 1000000" in Fight.new("brew").execute("add Ana").error


def test_a_roll_that_grows_too_large_in_play_is_refused():
    write('[sheet]\nn = 1\n[check]\nroll = "{stat}d6"')
    fight = Fight.new("brew")
    assert fight.execute("add Ana n=999999").ok
    assert "1 to 1000 dice" in fight.execute("check Ana n").error


@pytest.mark.parametrize(
    "body",
    [
        "#" * (1024 * 1024 - len(HEAD)),
        "[sheet]\n" + "".join(f"k{n} = 1\n" for n in range(200)),
        "".join(f"[creatures.c{n}]\n" for n in range(2000)),
        '[sheet]\na = "' + "1+" * 249 + '11"',
        '[sheet]\na = "' + "(" * 20 + "1" + ")" * 20 + '"',
    ],
    ids=range(5),
)
def test_the_limits_themselves_are_allowed(body):
    write(body)
    assert Fight.new("brew").execute("add Ana").ok


def test_a_broken_file_leaves_the_other_games_working():
    write("[sheet", "broken"), write("", "sound"), write("", "ryf")
    games, said = game_files.load_all()
    assert {"sound", "ryf", "any"} <= {game.id for game in games}
    assert ["broken.toml" in said[0], "id of an installed game" in said[1]] == [True, True]


def places(data, keys=()):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield *keys, key
        if isinstance(value, dict | list):
            yield from places(value, (*keys, key))


WORDS = [
    "max_hp",
    "hp",
    "armour",
    "weapon.damage",
    "target.armour",
    "stat",
    "margin",
    "is.shaken",
    "amount",
    "natural",
    "0",
    "-3",
    "1d6",
]
pieces = st.sampled_from([*WORDS, *"+-*%{}()d,![]\n", "//", " if ", " else ", "max", ">=", "\x1b"])
scalars = (
    st.integers(-2, 9)
    | st.integers()
    | st.booleans()
    | st.floats()
    | st.dates()
    | st.lists(pieces, max_size=6).map("".join)
)
keys = st.sampled_from(
    ["default", "formula", "dice", "name", "at", "when", "value", "damage", "max_x", "", "é"]
)
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=2),
    max_leaves=4,
)
SOUND_FILES = [
    *map(registry.starter_text, registry.starter_ids()),
    *(path.read_text(encoding="utf-8") for path in sorted(GAMES.glob("*.toml"))),
]
PLAY = [
    "add A side=party",
    "add B",
    "start",
    "attack B by=A force",
    "check A armour",
    "damage B 3",
    "heal B 1 fear",
    "odds attack B by=A force",
    "next",
]


@settings(
    max_examples=250 * STRENGTH, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(st.sampled_from(SOUND_FILES), st.integers(0, 999), values, st.none() | keys)
def test_a_damaged_file_is_refused_or_can_be_played(text, place, value, new_key):
    data = holder = tomli.loads(text)
    *way, last = (found := list(places(data)))[place % len(found)]
    for key in way:
        holder = holder[key]
    holder[new_key if new_key is not None and isinstance(holder, dict) else last] = value
    write(tomli_w.dumps(data), head="")
    try:
        fight = Fight.new("brew", seed=1)
    except Refusal as refusal:
        assert "brew.toml, line " in str(refusal)
        assert str(refusal).isprintable()
        return
    for command in PLAY:
        fight.execute(command)
    assert all(fight.display().sheet(handle) for handle in fight.state.combatants)
    assert fight.game.rule_pages()
