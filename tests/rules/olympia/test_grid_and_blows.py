"""The grid, weapons, spells and death. The clock has a file of its own."""

import pytest

from gmconsole.engine.scene import Scene
from tests.support.table import Table

BROK = "add Brok from=dwarf side=party at=0,0"
LIA = "add Lia from=elf side=party at=0,0"


def olympia(*commands, seed=1):
    return Table("olympia", *commands, seed=seed)


def ground(table):
    return dict(table.fight.display().map().ground)


def away(cell, other):
    return max(abs(cell[0] - other[0]), abs(cell[1] - other[1]))


@pytest.mark.parametrize(
    ("kit", "expected"),
    [
        ("weapon=gladius", {"cc": 9}),
        ("weapon=bow,gladius", {"cc": 6, "f": 8, "in_hand": "bow"}),
        ("weapon=javelin", {"ct": 9}),
        ("wear=helmet,boots", {"e": 5, "p": 3, "mvt": 6}),
        ("cc=1 weapon=bow", {"cc": 0}),
        ("pv=20 pm=7 speed=15 munitions=3", {"hp": 20, "mana": 7, "spd": 15, "ammo": 3}),
    ],
)
def test_the_sheet_stands_with_its_equipment(kit, expected):
    imp = olympia(f"add Imp {kit}")["Imp"]
    assert {key: imp[key] for key in expected} == expected


def test_the_sheet_explains_its_numbers():
    table = olympia(f"{LIA} weapon=bow malus=2")
    lines = {line.label: line for line in table.fight.display().sheet("l")}
    assert (lines["melee"].value, lines["melee"].why) == ("7", "9 base -2 bow")
    assert (lines["shot defence"].value, lines["turn length"].value) == ("8d3-2", "18h00")


def test_everyone_gets_a_cell_of_their_own_near_their_side():
    table = olympia("add Ana side=party", "add imp x12", "add Bo side=party", "add elf x3 at=20,20")
    cells = {who["name"]: tuple(who["stats"]["at"]) for who in table.state["combatants"]}
    assert len(set(cells.values())) == 17
    assert (away(cells["Ana"], cells["Bo"]), away(cells["Ana"], cells["imp 1"])) == (1, 3)
    assert {away(cells[f"elf {n}"], (20, 20)) for n in (1, 2, 3)} == {0, 1}
    table.refuses("add Cy at=20,20", "elf 1 stands on 20,20")
    table.refuses("set Ana at=20,20", "elf 1 stands on 20,20")


def test_rule_1_a_move_costs_its_longer_side_in_steps():
    table = olympia(BROK, "add Imp at=1,0", "start", "move -3,2")
    assert (table["Brok"]["at"], table["Brok"]["steps"], table["Brok"]["actions"]) == ([-3, 2], 1, 2)
    table.refuses("move -1,2", "2 steps, and Brok has 1 left")
    table.refuses("move 1,0 force", "Imp stands on 1,0")
    table.refuses("move 3", "X,Y")
    assert table.do("move -2, 2")["Brok"]["steps"] == 0
    assert table.do("move 9,9 force")["Brok"]["steps"] == 0


def test_rule_1_sight():
    table = olympia(f"{LIA} weapon=bow ammo=9", "add Imp at=6,1")
    table.refuses("attack Imp by=Lia", "Out of sight: 6 cells, and Lia sees 5")
    table.refuses("cast stone-spike Imp by=Lia", "Out of sight")
    table.do("attack Imp by=Lia force", "set Imp at=5,5", "attack Imp by=Lia")
    assert table["Lia"]["ammo"] == 7


def test_rule_1_drawing_is_free_even_from_the_bag():
    table = olympia(f"{BROK} weapon=bow,gladius bag=javelin,wine", "start", "draw gladius", "draw javelin")
    assert table["Brok"]["weapon"] == ["javelin", "gladius", "bow"]
    assert (table["Brok"]["bag"], table["Brok"]["actions"]) == (["wine"], 2)
    table.refuses("draw stone", "carries no stone")
    before = table["Brok"]
    assert table.do("draw javelin")["Brok"] == before


@pytest.mark.parametrize(("hit", "hp", "malus", "xp"), [(17, 37, 5, (5, 0)), (16, 45, 4, (0, 2))])
def test_rules_6_to_8_a_tie_lands_after_malus(hit, hp, malus, xp):
    table = olympia(BROK, "add Imp at=1,1 malus=3", f"attack Imp by=Brok hit={hit} def=20")
    assert (table["Imp"]["hp"], table["Imp"]["malus"]) == (hp, malus)
    assert (table["Brok"]["xp"], table["Imp"]["xp"]) == xp


def test_rule_6_attacks_and_spells_take_an_action():
    table = olympia(BROK, "add Imp at=1,1", "start", "attack Imp", "cast granite-skin")
    table.refuses("attack Imp", "no action left, and the next turn is in 18h00")
    table.refuses("attack Brok by=Imp", "has not begun")
    assert table.do("attack Imp force")["Brok"]["actions"] == 0


def test_rule_6_modifiers_are_logged_by_name():
    table = olympia(
        BROK, "add Imp at=1,1 malus=1", "effect Brok blessed attack=2", "effect Imp prone defence=-3"
    )
    table.do("attack Imp by=Brok hit=11 def=16 mod=-1")
    assert "+2 blessed -1 GM = 12 against" in table.log
    assert "-1 malus -3 prone = 12 · hits" in table.log


@pytest.mark.parametrize(("roll", "success"), [(12, True), (11, False)])
def test_a_check(roll, success):
    table = olympia(BROK, f"check Brok agi vs=12 roll={roll}")
    assert table.outcome.result == {"total": roll, "success": success}
    assert "6d3" in table.log


@pytest.mark.parametrize(("own", "other", "xp"), [(1, 4, 8), (4, 1, 2), (9, 1, 1)])
def test_rule_7_experience_follows_rank(own, other, xp):
    table = olympia(f"{BROK} rank={own}", f"add Imp at=1,0 rank={other}", "attack Imp by=Brok hit=30 def=8")
    assert table["Brok"]["xp"] == xp


def test_rule_8_the_better_defence_and_the_least_damage():
    table = olympia(
        f"{BROK} weapon=gladius", "add Imp at=1,0 agi=10 e=30", "attack Imp by=Brok hit=30 def=10"
    )
    assert "12d3" in table.log
    assert "dodge 10d3" in table.log
    assert table["Imp"]["hp"] == 44


def test_rule_8_bare_hands_leave_the_weapon_out_of_it():
    table = olympia(f"{LIA} weapon=bow ammo=1", "add Imp at=1,0")
    table.refuses("attack Imp by=Lia force", "No use in contact")
    table.do("attack Imp by=Lia with=unarmed hit=27 def=8")
    assert "melee 9d3" in table.log
    assert (table["Imp"]["hp"], table["Lia"]["in_hand"], table["Lia"]["ammo"]) == (39, "bow", 1)


@pytest.mark.parametrize(("cc", "agi", "dice"), [(11, 6, 9), (6, 11, 9), (8, 8, 8), (9, 8, 8)])
def test_rule_9_the_defence_against_shots(cc, agi, dice):
    table = olympia(f"{LIA} weapon=stone", f"add Imp at=2,0 cc={cc} agi={agi}", "attack Imp by=Lia")
    assert f"dodge {dice}d3" in table.log


@pytest.mark.parametrize(("x", "total", "damage"), [(2, 25, 6), (3, 22, 5), (5, 16, 3)])
def test_rule_9_distance_weakens_a_shot(x, total, damage):
    table = olympia(f"{LIA} weapon=bow ammo=1", f"add Imp at={x},0", "attack Imp by=Lia hit=25 def=7")
    assert f"= {total} against" in table.log
    assert table["Imp"]["hp"] == 45 - damage


def test_rule_9_needs_a_weapon_that_flies():
    olympia(f"{BROK} weapon=gladius", "add Imp at=2,0").refuses("attack Imp by=Brok force", "Not in contact")


@pytest.mark.parametrize(
    ("reach", "hit", "arrives"),
    [("between", 19, False), ("between", 20, True), ("distance", 21, False), ("distance", 22, True)],
)
def test_rule_10_a_shot_may_fall_short(reach, hit, arrives):
    table = olympia(f"{LIA} weapon=bow ammo=1", "add Imp at=5,2", f"option reach={reach}")
    table.do(f"attack Imp by=Lia hit={hit} def=21")
    assert (table["Imp"]["malus"], table["Imp"]["xp"]) == ((1, 2) if arrives else (0, 0))
    assert ("falls short" in table.log) != arrives
    table.refuses("attack Imp by=Lia", "no ammunition")


def test_rule_11_a_thrown_weapon_comes_back_or_falls_beside_the_target():
    table = olympia(f"{BROK} weapon=javelin,gladius", "add Imp at=2,0", "attack Imp by=Brok")
    assert (table["Brok"]["in_hand"], ground(table)) == ("javelin", {})
    table.do("set Imp at=3,0", "attack Imp by=Brok")
    assert (table["Brok"]["in_hand"], table["Brok"]["weapon"]) == ("unarmed", ["gladius"])
    ((cell, things),) = ground(table).items()
    assert (away(cell, (3, 0)), things) == (1, ("javelin",))
    table.refuses("pickup by=Brok", "Nothing lies")
    table.do("set Imp at=9,9", "start", "move 3,0", "pickup")
    assert (table["Brok"]["in_hand"], table["Brok"]["actions"], ground(table)) == ("javelin", 2, {})


def test_rule_11_with_no_free_cell_it_falls_on_the_target():
    around = [f"add Wall at={x},{y}" for x in (2, 3, 4) for y in (-1, 0, 1) if (x, y) != (3, 0)]
    table = olympia(f"{BROK} weapon=stone", "add Imp at=3,0", *around, "attack Imp by=Brok")
    assert ground(table) == {(3, 0): ("stone",)}


def test_rule_12_mana_and_range():
    table = olympia(f"{LIA} mana=11", "add Imp at=2,0")
    table.refuses("cast granite-skin Imp by=Lia", "Only the caster")
    table.refuses("cast stone-fists Imp by=Lia", "Not in contact")
    table.refuses("cast stone-spike by=Lia", "name a target")
    table.refuses("cast fireball Imp by=Lia", "Unknown spell")
    assert table.do("cast stone-spike Imp by=Lia hit=8 def=18")["Lia"]["mana"] == 5
    table.refuses("cast stone-spike Imp by=Lia", "Lia has 5 mana")
    assert table.do("cast stone-spike Imp by=Lia force")["Lia"]["mana"] == 0


@pytest.mark.parametrize(
    ("hit", "defence", "hp", "malus"), [(15, 6, 45, 0), (16, 17, 45, 1), (16, 16, 39, 2)]
)
def test_rule_13_a_spell_at_five_cells_needs_16(hit, defence, hp, malus):
    table = olympia(LIA, "add Imp at=5,0", f"cast stone-spike Imp by=Lia hit={hit} def={defence}")
    assert (table["Imp"]["hp"], table["Imp"]["malus"], table["Lia"]["mana"]) == (hp, malus, 24)


@pytest.mark.parametrize(("magic", "hp"), [(3, 34), (20, 44)])
def test_rule_13_damage(magic, hp):
    table = olympia(LIA, f"add Imp at=1,0 m={magic}", "cast stone-fists Imp by=Lia hit=20 def=6")
    assert (table["Imp"]["hp"], table["Lia"]["xp"]) == (hp, 5)


def test_rule_14_defensive_spells_need_no_roll():
    table = olympia(LIA, "add Imp at=1,0 hp=30 fm=99", "cast barber Imp by=Lia", "cast swiftness Imp by=Lia")
    assert (table["Imp"]["hp"], table["Imp"]["agi"], table["Imp"]["malus"]) == (39, 8, 0)
    assert "d3" not in table.log


@pytest.mark.parametrize(
    ("spell", "will", "hours"),
    [
        ("water-arrow Imp hit=20 def==1", 6, 26),
        ("water-arrow Imp hit=20 def==1", 50, 1),
        ("swiftness Imp", 6, 32),
    ],
)
def test_rule_15_an_effect_lasts_by_the_clock(spell, will, hours):
    table = olympia(LIA, f"add Imp at=2,0 fm={will}", "start", f"cast {spell}", f"wait {hours - 1}h59")
    assert list(table["Imp"]["effects"].values()) == [None]
    table.do("wait 1m")
    assert (table["Imp"]["effects"], table["Imp"]["mvt"], table["Imp"]["agi"]) == ({}, 4, 6)


def test_rule_15_casting_again_restarts_it():
    table = olympia(LIA, "start", "cast granite-skin", "wait 10h", "cast granite-skin", "wait 31h")
    assert table["Lia"]["e"] == 6
    assert table.do("wait 1h")["Lia"]["e"] == 4


def test_rule_16_death_and_loot():
    table = olympia(
        BROK, "add Lia at=9,9", "add Imp at=1,0 hp=8 xp=25 rank=2 weapon=bow,stone bag=wine,coins"
    )
    table.refuses("loot Imp by=Brok", "is alive")
    imp = table.do("attack Imp by=Brok hit=25 def=10")["Imp"]
    assert (imp["status"], imp["at"], imp["xp"], imp["bag"], imp["weapon"]) == ("dead", None, 5, [], ["bow"])
    assert table["Brok"]["xp"] == 26
    assert [away(cell, (1, 0)) for cell in ground(table)] == [1, 1, 1]
    table.refuses("attack Imp by=Brok force", "Underworld")
    table.refuses("loot Imp by=Lia", "did not kill")
    assert table.do("loot Imp by=Brok")["Brok"]["bag"] == ["wine", "coins", "stone"]
    assert ground(table) == {}
    table.refuses("loot Imp by=Brok", "looted already")


@pytest.mark.parametrize("cure", ["set Imp hp=5", "heal Imp 5 force"])
def test_rule_16_the_revived_return_where_they_fell(cure):
    table = olympia("add Imp at=4,4 xp=3", "damage Imp 45")
    table.refuses("set Imp at=1,1", "Underworld")
    imp = table.do(cure)["Imp"]
    assert (imp["status"], imp["at"], imp["xp"]) == ("ok", [4, 4], 0)


@pytest.mark.parametrize(
    ("points", "words"),
    [
        (100, "unhurt, fully focused"),
        (99, "grazed, focused"),
        (75, "grazed, focused"),
        (74, "hurt, wavering"),
        (50, "hurt, wavering"),
        (49, "badly hurt, strained"),
        (25, "badly hurt, strained"),
        (24, "near death, drained"),
    ],
)
def test_rule_17_bands(points, words):
    table = olympia(BROK, f"add Imp at=3,0 pv=100 pm=100 hp={points} mana={points}", "assess Imp by=Brok")
    assert table.log.endswith(f"Imp: {words}")
    assert table.state["step"] == 2


def test_rule_17_not_at_the_edge_of_sight():
    olympia(BROK, "add Imp at=4,0").refuses("assess Imp by=Brok", "Too far to assess")


def test_the_map_shows_sight_reach_and_steps():
    table = olympia(f"{LIA} weapon=bow", "add Imp at=3,1", "start", "move 1,0")
    shown = table.fight.display().map("l")
    assert (shown.places, shown.sight, shown.reach, shown.steps) == ({"l": (1, 0), "i": (3, 1)}, 5, (2, 5), 4)
    assert table.fight.display().map("i").reach == (1, 1)


@pytest.mark.parametrize("kit", ["weapon=gladius", "weapon=bow ammo=3", "weapon=javelin,stone", ""])
def test_the_tactic_wins_a_fight_from_afar_without_a_refusal(kit):
    table = olympia(f"{BROK} {kit}", "add Imp at=15,-6 a=0 r=0", "start")
    for _turn in range(30):
        while table["Imp"]["status"] == "ok":
            scene = Scene(table.fight.game, table.fight.state, quiet=True)
            if not (command := table.fight.game.tactic(scene["b"], scene["i"])):
                break
            table.do(f"{command} by=Brok")
        table.do("wait 18h")
    assert table["Imp"]["status"] == "dead"
