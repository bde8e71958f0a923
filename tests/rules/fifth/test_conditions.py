"""Rules 7 and 8: conditions, effects and concentration."""

import pytest

from tests.support.table import Table

PLAIN, ADVANTAGE, DISADVANTAGE = 0.6, 0.84, 0.36


def pair(*commands):
    return Table("5e", "add Ana side=party ac=15 hp=60 con=14 spell_dc=13", "add Ogre", *commands)


def chance(table, words=""):
    return pytest.approx(table.do(f"odds attack Ana by=Ogre {words}").outcome.odds["hit"])


@pytest.mark.parametrize(
    ("condition", "on_attacker", "on_target", "from_afar"),
    [
        ("blinded", DISADVANTAGE, ADVANTAGE, ADVANTAGE),
        ("deafened", PLAIN, PLAIN, PLAIN),
        ("frightened", DISADVANTAGE, PLAIN, PLAIN),
        ("poisoned", DISADVANTAGE, PLAIN, PLAIN),
        ("invisible", ADVANTAGE, DISADVANTAGE, DISADVANTAGE),
        ("prone", DISADVANTAGE, ADVANTAGE, DISADVANTAGE),
        ("restrained", DISADVANTAGE, ADVANTAGE, ADVANTAGE),
        ("dodge", PLAIN, DISADVANTAGE, DISADVANTAGE),
        ("help", ADVANTAGE, PLAIN, PLAIN),
        ("incapacitated", None, PLAIN, PLAIN),
        ("paralysed", None, ADVANTAGE, ADVANTAGE),
        ("petrified", None, ADVANTAGE, ADVANTAGE),
        ("stunned", None, ADVANTAGE, ADVANTAGE),
        ("unconscious", None, ADVANTAGE, PLAIN),
    ],
)
def test_rule_7_each_condition_tilts_attacks(condition, on_attacker, on_target, from_afar):
    table = pair(f"effect Ana {condition}")
    assert (chance(table), chance(table, "ranged")) == (on_target, from_afar)
    table = pair(f"effect Ogre {condition}")
    if on_attacker:
        assert chance(table) == on_attacker
    else:
        table.refuses("attack Ana by=Ogre", "cannot act")


def test_rule_7_the_log_names_each_cause():
    table = pair("effect Ana paralyzed", "effect Ogre poisoned")
    assert chance(table) == PLAIN
    log = table.do("attack Ana by=Ogre hit=2").log
    assert "Advantage: paralyzed" in log and "Disadvantage: poisoned" in log


@pytest.mark.parametrize(
    ("condition", "words", "hp"),
    [
        ("paralyzed", "hit=2,9 dmg=1,1,1,1", 52),
        ("paralyzed", "hit=2,8", 60),
        ("paralyzed", "hit=2,9 ranged dmg=1,1", 54),
        ("unconscious", "hit=2,9 dmg=1,1,1,1", 52),
        ("stunned", "hit=2,9 dmg=1,1", 54),
        ("petrified", "hit=2,9 dmg=1,1", 57),
        ("rage", "hit=9 dmg=1,1", 57),
    ],
)
def test_rule_7_critical_hits_on_the_helpless_and_resistance(condition, words, hp):
    assert pair(f"effect Ana {condition}", f"attack Ana by=Ogre {words}")["Ana"]["hp"] == hp


@pytest.mark.parametrize("condition", ["paralyzed", "petrified", "stunned", "unconscious"])
def test_rule_7_the_frozen_fail_strength_and_dexterity_saves(condition):
    table = pair(f"effect Ana {condition}")
    passed = [table.do(f"save Ana {score} vs=1").outcome.result["success"] for score in ("str", "dex", "wis")]
    assert passed == [False, False, True]


@pytest.mark.parametrize(
    ("effect", "roll", "total"),
    [
        ("restrained", "save Ana dex roll=4,15", 4),
        ("dodge", "save Ana dex roll=4,15", 15),
        ("poisoned", "check Ana stealth roll=4,15", 4),
        ("rage", "check Ana athletics roll=4,15", 15),
        ("bless", "save Ana wis roll=10,3", 13),
        ("bane", "save Ana wis roll=10,3", 7),
        ("warded saves=2", "save Ana wis roll=10", 12),
        ("exhaustion", "check Ana str roll=10", 8),
    ],
)
def test_rule_7_effects_change_saves_and_checks(effect, roll, total):
    assert pair(f"effect Ana {effect}", roll).outcome.result["total"] == total


def test_rule_7_the_sixth_level_of_exhaustion_kills():
    table = pair("set Ana exhaustion=4", "effect Ana exhaustion")
    assert table["Ana"]["status"] == "ok"
    table.refuses("effect Ana exhaustion 2", "levels")
    assert table.do("effect Ana exhaustion")["Ana"]["status"] == "dead"


def test_rule_7_an_immunity_refuses_the_condition():
    table = Table("5e", "add Skeleton")
    table.refuses("effect Skeleton poisoned", "immune")
    assert "poisoned" in table.do("effect Skeleton poisoned force")["Skeleton"]["effects"]


def test_rule_7_the_charmed_spare_the_charmer():
    pair("effect Ogre charmed of=Ana").refuses("attack Ana by=Ogre", "charmed")


def test_rule_7_a_grapple_hinders_against_others_and_ends_with_the_grappler():
    assert chance(pair("effect Ogre grappled of=Ana")) == PLAIN
    table = pair("add Bo side=party", "effect Ogre grappled of=Bo")
    assert chance(table) == DISADVANTAGE
    assert table.do("effect Bo stunned")["Ogre"]["effects"] == {}
    assert table.do("undo", "damage Bo 10")["Ogre"]["effects"] == {}


def test_rule_7_help_is_spent_only_by_the_one_who_was_helped():
    table = pair("effect Ana help", "effect Ogre help", "attack Ana by=Ogre hit=1,1")
    assert (list(table["Ana"]["effects"]), table["Ogre"]["effects"]) == (["help"], {})


def test_rule_7_dodging_lasts_until_the_next_turn():
    table = pair("start Ana=20 Ogre=1", "dodge", "next")
    assert "dodge" in table["Ana"]["effects"]
    assert table.do("next")["Ana"]["effects"] == {}


def test_rule_7_escaping_a_grapple_ends_what_came_with_it():
    table = pair("add Crocodile", "attack Ana by=Crocodile hit=15 dmg=1")
    assert list(table["Ana"]["effects"]) == ["grappled", "restrained"]
    assert table.do("clear Ana grappled")["Ana"]["effects"] == {}


@pytest.mark.parametrize(("face", "left"), [(11, []), (10, ["poisoned", "paralyzed"])])
def test_rule_7_conditions_from_one_source_share_one_repeated_save(face, left):
    table = pair("add Chuul", "use paralyzing-tentacles Ana by=Chuul sv=1", "start Ana=20 Ogre=1 Chuul=1")
    assert list(table.do(f"next sv={face}")["Ana"]["effects"]) == left
    assert table.log.count("shake off") == 1


@pytest.mark.parametrize(("face", "left"), [(13, []), (12, ["petrified"])])
def test_rule_7_a_second_failure_petrifies(face, left):
    table = pair("add Gorgon", "use petrifying-breath Ana by=Gorgon sv=1", "start Ana=20 Ogre=1 Gorgon=1")
    assert list(table.do(f"next sv={face}")["Ana"]["effects"]) == left
    assert "shake off" not in table.do("next", "next", "next").log


def test_rule_7_a_sleeper_wakes_when_hurt():
    table = pair("cast sleep Ogre by=Ana sv=1", "start Ana=1 Ogre=20", "next sv=1")
    assert (list(table["Ogre"]["effects"]), table["Ana"]["concentrating"]) == (["unconscious"], "Sleep")
    table.do("damage Ogre 1")
    assert (table["Ogre"]["effects"], table["Ana"]["concentrating"]) == ({}, None)


def holding():
    return pair(
        "set Ana max_hp=200 hp=200",
        "add Bandit",
        "count Ana slots_2 1",
        "cast hold-person Bandit by=Ana sv=5",
    )


@pytest.mark.parametrize(
    ("damage", "face", "kept"),
    [(9, 8, True), (9, 7, False), (21, 8, True), (22, 8, False), (25, 10, True), (25, 9, False)],
)
def test_rule_8_damage_tests_concentration(damage, face, kept):
    table = holding().do(f"damage Ana {damage} conc={face}")
    assert list(table["Bandit"]["effects"]) == ["paralyzed"] * kept
    assert table["Ana"]["concentrating"] == ("Hold Person" if kept else None)
    assert table["Ana"]["counters"] == {"slots_2": 0}


@pytest.mark.parametrize(("total", "kept"), [(30, True), (29, False)])
def test_rule_8_the_dc_stops_at_30(total, kept):
    assert (
        bool(holding().do("set Ana con_save=15", f"damage Ana 100 conc=={total}")["Ana"]["concentrating"])
        == kept
    )


@pytest.mark.parametrize(
    "command", ["cast bless by=Ana", "effect Ana stunned", "damage Ana 200", "concentrate Ana", "remove Ana"]
)
def test_rule_8_what_else_ends_it(command):
    assert holding().do(command)["Bandit"]["effects"] == {}


def test_rule_8_any_effect_can_be_kept_up():
    table = pair("effect Ogre slowed concentration of=Ana")
    assert table["Ana"]["concentrating"] == "slowed"
    assert table.do("clear Ogre slowed")["Ana"]["concentrating"] is None


@pytest.mark.parametrize(
    ("word", "condition"),
    [("stun", "stunned"), ("poison", "poisoned"), ("fright", "frightened"), ("paralyze", "paralyzed")],
)
def test_a_condition_answers_to_its_verb(word, condition):
    table = pair(f"effect Ogre {word}")
    assert list(table["Ogre"]["effects"]) == [condition]
    assert not table.do(f"clear Ogre {word}")["Ogre"]["effects"]
