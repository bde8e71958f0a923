"""Rápido y Fácil: the sheet, the target die, turns and health."""

import pytest

from gmconsole.display.state_display import Display
from tests.support.table import Table


def fight(*commands):
    return Table("ryf", *commands)


def running(sheet="", total=15):
    return fight(f"add Ana {sheet} init={total}", "add Bram init=1", "start")


def actions(table):
    return table["Ana"]["major"], table["Ana"]["minor"]


def stats(who, keys):
    return [who[key] for key in keys.split()]


def test_derived_values():
    ana = fight("add Ana physique=7 perception=5 mind=4 dodge=3 reflexes=3 armour=mail shield=heavy")["Ana"]
    assert stats(ana, "hp defence absorption encumbrance initiative mana energy") == [28, 16, 4, 3, 5, 12, 21]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("goblin", [13, 15, 16, 0, 14, "1d6+2", 4]),
        ("wolf", [20, 15, 16, 0, 11, "1d6+2", 5]),
        ("orc", [20, 14, 17, 0, 14, "1d6+2", 5]),
        ("skeleton", [29, 13, 15, 0, 13, "1d6+2", 8]),
        ("gargoyle", [45, 16, 18, 2, 17, "2d6", 12]),
        ("troll", [50, 12, 12, 1, 14, "3d6", 13]),
        ("lich", [55, 15, 16, 0, 16, "3d6", 14]),
        ("ogre", [60, 10, 14, 1, 15, "3d6", 15]),
        ("young-dragon", [65, 10, 18, 3, 17, "2d6", 17]),
        ("dragon", [125, 10, 20, 5, 19, "3d6", 32]),
    ],
)
def test_creatures(name, line):
    creature = fight(f"add {name}")[name]
    assert stats(creature, "max_hp initiative defence absorption attack damage physique") == line


def test_values_given_directly_ignore_kit_but_not_effects():
    table = fight("add orc armour=plate shield=heavy", "effect orc prone defence=-2")
    assert stats(table["orc"], "defence initiative") == [15, 14]


def test_a_creatures_physique_follows_its_hit_points_unless_given():
    table = fight("add orc", "add Ana max_hp=30 physique=9", "set orc max_hp=41")
    assert (table["orc"]["physique"], table["Ana"]["physique"]) == (11, 9)
    assert table.do("set Ana physique=auto max_hp=auto")["Ana"]["physique"] == 6


def test_raising_max_hp_never_kills_by_surprise():
    table = fight("add Ana")
    table.refuses("set Ana max_hp=60", "set hp or physique")
    assert table.do("set Ana max_hp=60 hp=60")["Ana"]["status"] == "ok"


def test_the_sheet_explains_its_numbers():
    table = fight(
        "add Ana ranged=2 weapon=pistol armour=mail shield=round", "add orc", "attack orc by=Ana hit=1"
    )
    display = Display(table.fight.game, table.fight.state)
    lines = {line.label: (line.value, line.why) for line in display.sheet("a")}
    assert lines["attack"] == ("+8", "6 agility +2 ranged")
    assert lines["defence"] == ("12", "6 agility +5 base +1 round shield")
    assert lines["max hp"] == ("24", "physique × 4")
    assert lines["shots"] == ("5/6", "")
    assert {line.label: line.why for line in display.sheet("o")}["physique"] == "max hp ÷ 4"


@pytest.mark.parametrize(
    ("sheet", "words", "die"),
    [
        ("melee=1", "melee", 5),
        ("melee=1", "melee edge", 9),
        ("", "melee", 2),
        ("", "", 5),
        ("", "melee edge", 5),
        ("melee=1 hp=7", "melee", 5),
        ("melee=1 hp=6", "melee", 2),
        ("hp=6", "melee", 2),
        ("hp=6", "melee edge", 2),
    ],
)
def test_which_die_is_kept(sheet, words, die):
    table = fight(f"add Ana {sheet}", f"check Ana physique {words} roll=9,2,5")
    assert table.outcome.result["total"] == die + 6 + table["Ana"]["melee"]


def test_a_kept_ten_explodes_on_the_same_rank():
    table = fight("add Ana", "check Ana mind edge roll=10,1,1,2,10,3,4,1,2")
    assert table.outcome.result["total"] == 24 + 6


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("roll=1,1,5", "fumble"),
        ("roll=1,1,6", "a kept 1"),
        ("power roll=1,5,9", "fumble"),
        ("power roll=1,6,9", "a kept 1"),
        ("edge roll=1,1,1", "fumble"),
        ("roll=1", "a kept 1"),
    ],
)
def test_a_kept_one_fails_and_may_be_a_fumble(words, verdict):
    table = fight("add Ana", f"check Ana mind vs=2 {words}")
    assert table.outcome.result["success"] is False
    assert verdict in table.log


def test_a_one_after_an_explosion_does_not_fail():
    assert fight("add Ana", "check Ana mind vs=17 roll=10,10,3,1,1,1").outcome.result["success"]


def test_encumbrance_comes_off_agility_only_outside_a_fight():
    table = fight("add Ana armour=mail", "check Ana agility vs=10 roll=5")
    assert table.outcome.result == {"total": 9, "success": False}
    assert table.do("check Ana mind roll=5").outcome.result == {"total": 11, "success": None}
    assert table.do("start", "check Ana agility vs=11 roll=5").outcome.result["success"]


def test_initiative_is_rolled_once_and_moved_by_wounds_only():
    table = fight("add Ana hp=6", "add Bram", "add Cleo perception=7", "add Dora")
    table.do("start Ana=2,9,9 Bram=1,5,9 Cleo=4 Dora=5", *["next"] * 4)
    assert (table.state["round"], table.state["order"]) == (2, ["Cleo", "Bram", "Dora", "Ana"])


@pytest.mark.parametrize(("total", "majors"), [(-3, 1), (19, 1), (20, 2), (29, 2), (30, 3), (40, 4)])
def test_initiative_gives_major_actions(total, majors):
    table = fight(f"add Ana init={total}", "start")
    assert actions(table) == (majors, 1)
    assert actions(table.do("aim", "next")) == (majors, 1)
    assert actions(table.do("option extra_actions=first-round", "next")) == (1, 1)


@pytest.mark.parametrize(
    ("sheet", "command", "left"),
    [
        ("", "attack Bram", (0, 1)),
        ("", "defend", (0, 1)),
        ("", "pickup spear", (0, 1)),
        ("", "power flame cost=1 vs=5", (0, 1)),
        ("weapon=crossbow", "reload", (0, 1)),
        ("weapon=longbow", "reload", (1, 0)),
        ("", "aim", (1, 0)),
        ("", "use a potion", (1, 0)),
        ("weapon=mace,dagger", "draw dagger", (1, 0)),
        ("weapon=mace,dagger", "attack Bram with=dagger", (0, 0)),
        ("weapon=mace", "attack Bram with=unarmed", (0, 1)),
        ("weapon=mace", "attack Bram with=improvised", (0, 1)),
        ("", "move 3", (1, 0)),
        ("", "move 3.5", (0, 1)),
        ("", "move 6m", (0, 1)),
        ("", "move 7,5", (0, 0)),
        ("", "move 9", (0, 0)),
    ],
)
def test_what_each_action_costs(sheet, command, left):
    assert actions(running(sheet).do(command)) == left


def test_a_major_pays_for_a_minor_and_never_the_reverse():
    running().do("aim", "use a potion").refuses("aim", "no action left")
    table = running().do("defend")
    table.refuses("attack Bram", "no major action")
    assert actions(table.do("attack Bram force")) == (0, 1)


@pytest.mark.parametrize(
    ("done", "refused"),
    [
        ([], "move 9.5"),
        (["move 9"], "move 1"),
        (["move 6"], "move 6"),
        (["move 3", "move 3"], "move 3"),
        (["aim"], "move 9"),
        (["move 6", "aim"], "move 3"),
    ],
)
def test_extra_actions_never_go_to_moving(done, refused):
    table = running(total=50).do(*done)
    table.refuses(refused, "a turn")
    table.do("next", "next", "move 3", "move 6")


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("move 0", "no move"),
        ("move far", "as a distance"),
        ("reload", "nothing that shoots"),
        ("pickup", "dropped nothing"),
        ("draw mace", "in hand already"),
        ("draw improvised", "needs no drawing"),
        ("draw rifle", "carries no"),
        ("power flame cost=2", "cost=N vs=N"),
        ("set Ana mount=Ana", "own mount"),
        ("split by=Bram force", "no actions to split"),
    ],
)
def test_what_makes_no_sense_is_refused(command, reason):
    running("weapon=mace").refuses(command, reason)


def test_a_split_turn_has_another_major_and_the_lowest_die():
    table = running(total=20).do("split")
    assert actions(table) == (3, 0)
    table.refuses("split", "already")
    assert table.do("check Ana mind edge roll=2,5,9").outcome.result["total"] == 8
    assert table.do("next", "check Ana mind roll=2,5,9").outcome.result["total"] == 11
    assert table.do("next", "check Ana mind roll=2,5,9").outcome.result["total"] == 11


def test_split_comes_first_and_is_not_for_the_wounded():
    running().do("aim").refuses("split", "must come first")
    running("hp=6").refuses("split", "wounded")
    fight("add Ana").refuses("split by=Ana", "No fight")


def test_defending_lasts_to_the_next_turn_and_does_not_stack():
    table = running(total=20).do("defend", "defend", "next")
    assert (table["Ana"]["defence"], table["Ana"]["effects"]) == (14, {})
    assert Display(table.fight.game, table.fight.state).queue_note("a").details == ("defending",)
    assert table.do("next")["Ana"]["defence"] == 11
    assert table.do("defend", "end")["Ana"]["defence"] == 11


def test_powers_cost_mana_and_techniques_energy_even_on_failure():
    table = fight("add Ana power=2 armour=mail", "power flame by=Ana cost=4 vs=12 roll=5")
    assert table.outcome.result == {"total": 11, "success": False}
    table.do("power iron fist by=Ana cost=5 vs=13 technique roll=5")
    assert table.outcome.result == {"total": 13, "success": True}
    assert stats(table["Ana"], "mana energy") == [14, 13]
    table.refuses("power flame by=Ana cost=15 vs=5", "mana: 14")
    assert table.do("power flame by=Ana cost=15 vs=5 force")["Ana"]["mana"] == 0


@pytest.mark.parametrize(
    ("damage", "status"),
    [(20, "ok"), (21, "wounded"), (27, "wounded"), (28, "down"), (41, "down"), (42, "dead")],
)
def test_the_stages_of_health(damage, status):
    table = fight("add Ana physique=7", f"damage Ana {damage}")
    assert stats(table["Ana"], "hp status") == [28 - damage, status]
    ana = table.fight.state.combatants["a"]
    assert [tier.threshold for tier in ana.pyramid.tiers] == ["≤27", "≤7", "≤0", "≤-14"]
    assert sum(ana.filled) == damage


@pytest.mark.parametrize(("roll", "hp"), [(2, 17), (3, 18), (6, 18)])
def test_a_breather_gives_back_only_what_the_fight_took(roll, hp):
    table = fight("add Ana", "damage Ana 5", "start", "damage Ana 3")
    table.refuses("breather Ana", "end")
    assert table.do("end", "damage Ana 1", f"breather Ana roll={roll}")["Ana"]["hp"] == hp
    table.refuses("breather Ana", "has had a breather")
    assert table.do("start", "end", "breather Ana roll=6")["Ana"]["hp"] == hp


def test_rest():
    table = fight("add Ana hp=0 energy=0 mana=0", "rest Ana")
    assert stats(table["Ana"], "hp energy mana status") == [1, 1, 0, "wounded"]
    assert stats(table.do("rest Ana good")["Ana"], "hp energy") == [3, 3]
    table.do("kill Ana").refuses("rest Ana", "dead")


@pytest.mark.parametrize(
    ("words", "mana"), [("3 roll=8", 0), ("3 roll=9", 3), ("99 roll=9", 18), ("3 interrupted roll=9", 0)]
)
def test_meditation_has_one_try_a_day(words, mana):
    table = fight("add Ana mana=0", f"meditate Ana {words}")
    assert table["Ana"]["mana"] == mana
    table.refuses("meditate Ana 1", "today")
    table.do("rest Ana", "meditate Ana 1")


def test_the_rule_books_words_answer():
    table = fight(
        "add Ana físico=7 melee=4 arma=espada-larga,ballesta",
        "add orc",
        "atacar orc by=Ana espalda hit=2 dmg=2",
    )
    assert "long sword" in table.log
    assert "= 17" in table.log
    table.do("atacar orc by=Ana with=ballesta alcance=bocajarro cobertura=trinchera")
    assert "20 (10 point blank +10 trench)" in table.log


def test_rule_23_several_nights_add_up():
    table = fight("add Ana", "damage Ana 10", "rest Ana days=3 good")
    assert table["Ana"]["hp"] == 20
    assert "energy" not in table.log
