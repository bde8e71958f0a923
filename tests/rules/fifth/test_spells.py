"""Rule 10: spells."""

import pytest

from gmconsole.rules.fifth.spells import load_table
from tests.support.table import Table

SPELLS = list(load_table())


def circle(*commands, level=1):
    heroes = (
        f"add Ana side=party hp=50 level={level} spell_dc=13 init=20",
        "add Bo side=party hp=50 dex=14 init=5",
    )
    return Table("5e", *heroes, "add Orc x3 hp=200 init=10", "start", *commands)


def lost(table, name="Orc 1"):
    return table[name]["max_hp"] - table[name]["hp"]


@pytest.mark.parametrize(
    ("command", "damage"),
    [
        ("fire-bolt o1 hit=5 dmg=7", 7),
        ("fire-bolt o1 hit=4", 0),
        ("fire-bolt o1 hit=20 dmg=7,2", 9),
        ("fireball o1 dmg=29 sv=13", 14),
        ("fireball o1 dmg=29 sv=12", 29),
        ("fireball o1 dmg=29 sv=13 dc=14", 29),
        ("fireball o1 dmg=29 sv=11 cover=half", 14),
        ("sacred-flame o1 dmg=5 sv=13", 0),
        ("burning-hands o1 level=2 dmg=1,1,1,1 sv=1", 4),
        ("magic-missile o1 dmg=1,2,3", 9),
        ("magic-missile o1,o2 level=2 dmg=1,2", 5),
        ("scorching-ray o1 hit=10 dmg=1,1 hit2=1 hit3=10 dmg3=2,2", 6),
        ("divine-smite o1 crit dmg=1,1,1,1", 4),
        ("power-word-kill o1 dmg=50", 50),
    ],
)
def test_a_spell_takes_the_casters_numbers(command, damage):
    assert lost(circle(f"cast {command}")) == damage


@pytest.mark.parametrize(("level", "dice"), [(4, 1), (5, 2), (10, 2), (11, 3), (16, 3), (17, 4)])
def test_a_cantrip_grows_with_its_caster(level, dice):
    assert f"{dice}d10" in circle("cast fire-bolt o1 hit=19", level=level).log


def test_a_slot_is_spent_if_there_is_a_counter():
    table = circle("count Ana slots_1 1", "count Ana slots_2 1", "cast magic-missile o1", "cast fire-bolt o1")
    table.refuses("cast magic-missile o1", "slots_1")
    assert table.do("cast magic-missile o1 level=2")["Ana"]["counters"] == {"slots_1": 0, "slots_2": 0}
    assert "no slot is spent" in table.do("cast fireball o1").log


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        ("fireball o1 level=2", "level 3"),
        ("fire-bolt", "needs a target"),
        ("hex", "needs a target"),
        ("shield Bo", "oneself"),
        ("fire-bolt o1,o2", "name fewer"),
        ("fireball o1 type=cold", "no choice"),
        ("chromatic-orb o1 type=radiant", "choose from"),
        ("hold-person o1 cover=half", "no attack roll"),
        ("revivify Bo", "for the dead"),
    ],
)
def test_a_casting_that_does_not_fit_is_refused(command, saying):
    circle().refuses(f"cast {command}", saying)


def test_healing_adds_the_modifier_and_raises_the_dying():
    table = circle("damage Bo 50", "cast healing-word Bo dmg=1,2")
    assert table["Bo"]["hp"] == 6
    assert table.do("damage Bo 99", "cast revivify Bo")["Bo"]["hp"] == 1


@pytest.mark.parametrize(
    ("spell", "face"), [("mage-armor Bo", 15), ("shield-of-faith Bo", 12), ("shield by=Bo", 15)]
)
def test_a_ward_raises_the_armour_class(spell, face):
    table = circle(f"cast {spell}", "next")
    assert lost(table.do(f"attack Bo hit={face - 3}"), "Bo") == 0
    assert lost(table.do("undo", f"attack Bo hit={face - 2}"), "Bo") == 1


def test_a_lasting_spell_strikes_again_with_no_slot():
    table = circle(
        "count Ana slots_3 1", "cast spirit-guardians", "next", "cast spirit-guardians o1 by=Ana dmg=9 sv=1"
    )
    assert (lost(table), table["Ana"]["concentrating"]) == (9, "Spirit Guardians")


def test_a_mark_adds_to_its_casters_hits_and_moves_on():
    table = circle(
        "count Ana slots_1 1", "cast hunters-mark o1", "attack o1 hit=15 dmg=4", "cast hunters-mark o2"
    )
    assert lost(table) == 5
    assert (table["Orc 1"]["effects"], list(table["Orc 2"]["effects"])) == ({}, ["Hunter's Mark"])


def test_a_guiding_bolt_lights_the_way_for_one_attack():
    table = circle("cast guiding-bolt o1 hit=15")
    assert "Advantage" in table.do("attack o1 hit=1").log
    assert table["Orc 1"]["effects"] == {}


def test_rays_are_not_spent_on_the_fallen():
    table = circle("set o1 hp=1", "cast scorching-ray o1,o2 hit=15 hit2=15 dmg2=1,1 hit3=15 dmg3=1,1")
    assert lost(table, "Orc 2") == 4


def test_any_other_spell_is_logged_with_its_slot_and_concentration():
    table = circle("count Ana slots_3 1", "cast fly Bo")
    assert (table["Ana"]["counters"], table["Ana"]["concentrating"]) == ({"slots_3": 0}, "Fly")
    assert "only logs" in table.log


def test_a_blast_on_a_crowd_is_summed_up():
    assert "on 8 targets, 8 down" in circle("add rat x8", "cast fireball r* dmg=40").log


@pytest.mark.parametrize("start", range(3))
def test_every_spell_can_be_cast(start):
    table = circle("add Corpse", "damage Corpse 10", level=20)
    for name in SPELLS[start::3]:
        spell = load_table()[name]
        target = "" if spell.get("self") else "Corpse" if spell.get("special") == "revives" else "o1"
        assert f"casts {spell['name']}" in table.do(f"cast {name} {target}").log
        table.do("undo")
