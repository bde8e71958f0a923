"""Rules 5, 6, 11 and 12: damage, dying, rests and experience."""

import pytest

from gmconsole.engine.scene import Scene
from tests.support.table import Table


def dying():
    return Table("5e", "add Ana side=party hp=12 init=5", "add Ogre init=10", "start", "damage Ana 12")


def saves(table):
    return table["Ana"]["death_successes"], table["Ana"]["death_failures"]


@pytest.mark.parametrize(
    ("sheet", "damage", "taken"),
    [
        ("resist=fire", "23 fire", 11),
        ("resist=fire", "23 fi", 11),
        ("resist=fire", "23 cold", 23),
        ("resist=fire", "23", 23),
        ("resist=fire", "23 fire halved", 5),
        ("resist=fire", "9[fire]+4[cold]", 8),
        ("resist=force", "9 force", 4),
        ("resist=fire vulnerable=fire", "23 fire", 22),
        ("vulnerable=fire", "23 fire", 46),
        ("immune=fire vulnerable=fire", "23 fire", 0),
        ("resist=slashing-nonmagical", "9 slashing", 4),
        ("resist=slashing-nonmagical", "9 slashing magical", 9),
        ("resist=fire", "23 fire save=dex:12 half sv=12", 5),
        ("resist=fire", "23 fire save=dex:12 half sv=11", 11),
    ],
)
def test_rule_5_damage_is_adjusted_then_resisted_then_doubled(sheet, damage, taken):
    assert Table("5e", f"add Bo hp=50 {sheet}", f"damage Bo {damage}")["Bo"]["hp"] == 50 - taken


@pytest.mark.parametrize(
    ("words", "saying"), [("9 f", "type more"), ("9 holy", "holy"), ("9 fire cold", "cold")]
)
def test_rule_5_an_unclear_type_is_refused(words, saying):
    Table("5e", "add Bo").refuses(f"damage Bo {words}", saying)


def test_rule_5_a_breath_is_saved_against_before_resistance():
    table = Table(
        "5e", "add Ana side=party hp=90 dex=14 resist=fire", "add Bo side=party hp=90", "add Young Red Dragon"
    )
    table.do("use fire-breath party by=Young dmg=55 sv=15 sv2=16")
    assert (table["Ana"]["hp"], table["Bo"]["hp"]) == (77, 35)


def test_rule_5_temporary_points_go_first_and_do_not_add_up():
    table = Table("5e", "add Bo hp=28", "temp Bo 5", "temp Bo 3")
    assert table["Bo"]["temp_hp"] == 5
    table.do("damage Bo 7")
    assert (table["Bo"]["hp"], table["Bo"]["temp_hp"]) == (26, 0)


@pytest.mark.parametrize(
    ("side", "damage", "status"),
    [
        *(("party", 5, "ok"), ("party", 6, "wounded"), ("party", 11, "wounded"), ("party", 12, "down")),
        *(("party", 23, "down"), ("party", 24, "dead"), ("foes", 11, "wounded"), ("foes", 12, "dead")),
    ],
)
def test_rule_6_bloodied_down_and_dead(side, damage, status):
    assert Table("5e", f"add Ana side={side} hp=12", f"damage Ana {damage}")["Ana"]["status"] == status


@pytest.mark.parametrize(
    ("face", "after"), [(1, (0, 2)), (2, (0, 1)), (9, (0, 1)), (10, (1, 0)), (19, (1, 0))]
)
def test_rule_6_a_dying_hero_begins_the_turn_with_a_death_save(face, after):
    table = dying().do(f"next death={face}")
    assert (table.state["turn"], saves(table)) == ("Ana", after)


def test_rule_6_a_20_gives_a_hit_point_and_the_turn():
    table = dying().do("next death=1", "next", "next death=20")
    assert (table["Ana"]["hp"], saves(table), table.state["turn"]) == (1, (0, 0), "Ana")
    assert "prone" in table.log


def test_rule_6_three_failures_kill():
    table = dying().do("next death=1", "next")
    assert table["Ana"]["status"] == "down"
    assert table.do("next death=9")["Ana"]["status"] == "dead"


def test_rule_6_three_successes_stabilize_and_the_stable_are_skipped():
    table = dying().do("next death=10", "next", "next death=10", "next")
    assert not table["Ana"]["stable"]
    table.do("next death=10")
    assert (table["Ana"]["stable"], saves(table)) == (True, (0, 0))
    assert table.do("next").state["turn"] == "Ogre"


@pytest.mark.parametrize(
    ("command", "failures", "status"),
    [
        ("damage Ana 11", 1, "down"),
        ("damage Ana 1 crit", 2, "down"),
        ("damage Ana 12", 0, "dead"),
        ("attack Ana hit=10 dmg=1,1,1,1", 2, "down"),
        ("attack Ana ranged hit=10 dmg=1,1", 1, "down"),
    ],
)
def test_rule_6_damage_at_zero_is_a_failure_and_ends_stability(command, failures, status):
    ana = dying().do("stabilize Ana", command)["Ana"]
    assert (ana["death_failures"], ana["status"]) == (failures, status)
    assert status == "dead" or not ana["stable"]


def test_rule_6_healing_wipes_the_saves():
    table = dying().do("next death=1", "heal Ana 3")
    assert (table["Ana"]["hp"], saves(table)) == (3, (0, 0))
    table.refuses("stabilize Ana", "not dying")


def tired():
    table = Table("5e", "add Ana side=party hp=30 exhaustion=2", "count Ana slots_1 2", "count Ana arrows 5")
    table.do("ability Ana wind heal=1 uses=1 short_rest", "ability Ana luck heal=1 uses=1")
    return table.do(
        *("use wind by=Ana", "use luck by=Ana", "cast bless by=Ana", "count Ana arrows -1"),
        *("damage Ana 20 conc=20", "temp Ana 4"),
    )


def test_rule_11_a_short_rest_heals_by_hit_dice():
    ana = tired().do("rest Ana short heal=2d8+2 dmg=3,4")["Ana"]
    assert (ana["hp"], ana["exhaustion"], ana["counters"]["slots_1"], ana["effects"]) == (19, 2, 1, {})
    assert [it["ready"] for it in ana["abilities"]] == [True, False]


def test_a_short_rest_without_hit_dice_says_how_to_spend_them():
    assert "heal=2d8+4" in tired().do("rest Ana short").log
    assert "heal=2d8+4" not in tired().do("rest Ana short heal=1d8").log


def test_rule_11_a_long_rest_brings_back_health_slots_and_uses():
    ana = tired().do("rest Ana long")["Ana"]
    assert (ana["hp"], ana["temp_hp"], ana["exhaustion"], ana["concentrating"]) == (30, 0, 1, None)
    assert ana["counters"] == {"slots_1": 2, "arrows": 4}
    assert all(it["ready"] for it in ana["abilities"])


def test_rule_11_no_rest_helps_at_zero():
    assert dying().do("rest Ana long")["Ana"]["hp"] == 0


@pytest.mark.parametrize(
    ("xp", "note"),
    [
        (150, "of 150: low"),
        (151, "of 225: moderate"),
        (225, "moderate"),
        (226, "of 300: high"),
        (301, "beyond high"),
    ],
)
def test_rule_12_the_header_weighs_the_foes_against_the_budget(xp, note):
    fight = Table("5e", "add Ana side=party", "add Bo side=party level=2", f"add Brute xp={xp}").fight
    assert fight.game.header_note(Scene(fight.game, fight.state)).endswith(note)


def test_rule_12_the_dead_give_their_experience():
    fight = Table("5e", "add Ana side=party", "add Bo side=party", "add goblin x3", "damage g1,g2 10").fight
    assert list(fight.game.spoils(Scene(fight.game, fight.state))) == ["XP won: 100, or 50 each"]
