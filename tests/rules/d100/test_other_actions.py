"""Rules 14 to 16, and what the console says before an attack or a parry is wasted."""

import pytest

from tests.support.table import Table


def duel(*declarations):
    """It is Luc's turn."""
    people = ("add Luc side=party brawl=60 weapon=sword,rifle", "add Guard armour=plate weapon=club")
    return Table("d100", *people, "start", *declarations, "next Luc=6 Guard=1")


def test_rule_14_a_dropped_weapon_is_picked_up_in_place_of_the_attack():
    table = duel("declare Luc attack drop=rifle").do("pickup")
    assert table["Luc"]["weapon"] == ["rifle", "sword"]
    table.refuses("attack Guard", "already attacked")
    duel().refuses("pickup", "dropped nothing")


def test_an_ability_takes_the_attack_and_suits_the_intention_other():
    table = duel("declare Luc other", "ability Luc shout effect=frightened").do("use shout Guard")
    table.refuses("use a lever", "already attacked")
    duel("declare Luc dodge").refuses("use a lever", "declared a dodge")


@pytest.mark.parametrize(("roll", "opp", "pinned"), [(30, 21, True), (30, 20, False), (90, 81, True)])
def test_rule_15_the_wider_margin_wins_a_shove(roll, opp, pinned):
    table = duel().do(f"shove Guard roll={roll} opp={opp}")
    assert (table.outcome.result["success"], "pinned" in table["Guard"]["effects"]) == (pinned, pinned)


def test_rule_15_the_pinned_cannot_defend_until_the_next_round_ends_or_the_shover_falls():
    table = duel().do("shove Guard roll=1 opp=99", "next", "next", "next Luc=6 Guard=1")
    table.refuses("attack Guard dodge", "pinned")
    assert not table.do("kill Luc")["Guard"]["effects"]
    assert not table.do("undo", "next", "next")["Guard"]["effects"]


@pytest.mark.parametrize(("hit", "hp"), [(80, 4), (81, 10)])
def test_rule_16_a_finishing_blow_is_easier_and_goes_past_armour(hit, hp):
    table = duel("effect Guard pinned")
    assert "add finish" in table.fight.preview("attack Guard").text
    assert table.do(f"attack Guard finish hit={hit} dmg=4")["Guard"]["hp"] == hp
    duel().refuses("attack Guard finish", "not knocked out")


@pytest.mark.parametrize("intention", ["parry", "attack else=parry", "parry drop=club", "parry with=bow"])
def test_a_parry_cannot_be_declared_without_a_melee_weapon(intention):
    weapon = "club,bow" if "=club" in intention or "=bow" in intention else "unarmed"
    Table("d100", f"add Luc weapon={weapon}", "start").refuses(f"declare Luc {intention}", "no melee weapon")


@pytest.mark.parametrize(("armour", "warned"), [("plate", True), ("chain", False)])
def test_the_live_line_says_when_a_weapon_cannot_get_through(armour, warned):
    text = duel(f"set Guard armour={armour}").fight.preview("attack Guard").text
    assert ("cannot wound through armour" in text) == warned


def test_a_hazard_neither_declares_nor_is_offered_as_a_target():
    form = Table("d100", "add Ana", "add Bo", "hazard Crane init=12", "start").fight.display().form()
    assert [(row.who, row.cells[1].choices[1:]) for row in form.rows] == [
        ("a", (("b", "Bo"),)),
        ("b", (("a", "Ana"),)),
    ]


def test_rules_3_11_and_12_the_sizes_of_the_small_dice():
    table = Table("d100", "add Ana", "add Bo weapon=club")
    table.refuses("attack Bo by=Ana hit=95 fall=4")
    assert table.do("attack Bo by=Ana hit=95 fall=3")["Ana"]["hp"] == 7
    table.refuses("attack Ana by=Bo hit=95 mishap=7")
    table.do("start").refuses("next Bo=7")
    assert "[typed 6] +10 dexterity = 16" in table.do("next Bo=6").log


def test_rule_13_grave_wounds_begin_at_exactly_half():
    table = Table("d100", "add Ana max_hp=100")
    assert [table.do(f"damage Ana {n}")["Ana"]["status"] for n in (49, 1)] == ["ok", "wounded"]
