import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmconsole.model.state import Counter
from gmconsole.rules.importing import Creature, Skipped
from tests.support.stat_blocks import (
    FIGHT_CLUB_MONSTER,
    FORMATS,
    GLOOM,
    IMPROVED_INITIATIVE,
    MAW,
    OBSIDIAN,
    PRINTED_2014,
    PRINTED_2024,
    compendium,
    keys_of,
    read,
    reader,
)

SHEET = {
    "ac": 15,
    "max_hp": 68,
    "hit_dice": "8d10+24",
    "gear": "caked ash",
    "speed": "35 ft.",
    "size": "large",
    "type": "monstrosity",
    "alignment": "neutral evil",
    "cr": "5",
    "xp": 1800,
    "str": 18,
    "dex": 13,
    "con": 16,
    "int": 5,
    "wis": 12,
    "cha": 7,
    "con_save": 6,
    "stealth": 4,
    "resist": ("cold", "slashing-nonmagical"),
    "immune": ("fire", "blinded"),
    "senses": "tremorsense 45 ft.",
    "languages": "Cinder",
}
ABILITIES = {
    "Chimney Reek": {"trait": "note", "text": GLOOM},
    "Multiattack": {"multiattack": "Maw,Hook,Hook"},
    "Maw": {"to_hit": 6, "range": "7 ft", "damage": "3d6+4[piercing]+1d4[cold]"},
    "Hook": {"to_hit": 6, "range": "12 ft", "damage": "1d4-1[slashing]"},
    "Soot Breath": {
        "save": "con:14",
        "range": "25 ft cone",
        "area": 1,
        "damage": "5d6[necrotic]",
        "half": 1,
        "recharge": 5,
    },
    "Swipe": {"multiattack": "Hook", "action": "legendary", "cost": "legendary:2"},
}


def statblock(*lines):
    return "\n".join(["```statblock", *lines, "```", ""])


@pytest.mark.parametrize("form", FORMATS)
def test_every_format_gives_the_same_creature(form):
    (creature,) = read(FORMATS[form])
    assert (creature.entry.name, creature.entry.sheet, creature.warnings) == ("Soot Lurker", SHEET, ())
    assert keys_of(creature) == ABILITIES
    assert creature.entry.counters == (Counter("legendary", 2, "turn", 2),)
    assert (creature.partly_applied, creature.not_applied) == ((), ("Chimney Reek",))


def test_an_action_keeps_its_own_text():
    (creature,) = read(PRINTED_2014)
    assert creature.entry.abilities[2].keys["source"] == MAW


@pytest.mark.parametrize(
    "text",
    [
        "",
        "add Ana ac=16 hp=30\nstart",
        "name,AC,HP\nAna,16,30",
        "Large crowds gather.\nThe HP of the mill is 9.",
    ],
)
def test_other_text_is_no_stat_block(text):
    assert reader().format_of(text) == ""


def test_blocks_in_a_row_are_kept_apart():
    first, second = read(PRINTED_2014 + PRINTED_2024.replace("Soot Lurker", "Elder Lurker"))
    assert (first.entry.name, second.entry.name) == ("Soot Lurker", "Elder Lurker")
    assert keys_of(first) == keys_of(second) == ABILITIES


def test_the_least_that_a_block_needs_is_armour_and_health():
    (creature,) = read(
        "Door Warden\nAC 12\nHP 1,200\nBonk. Melee Attack Roll: -1. Hit: 1 Bludgeoning damage."
    )
    assert creature.entry.sheet == {"ac": 12, "max_hp": 1200}
    assert keys_of(creature) == {"Bonk": {"to_hit": -1, "damage": "1[bludgeoning]"}}
    assert "No score was found for STR, DEX" in creature.warnings[0]


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ("Hit Points 68 (8d10 + 24)\n", "", "no number of hit points"),
        ("68 (8d10 + 24)", "8d10 + 24", "no number of hit points"),
        ("68 (8d10 + 24)", "40 + 10 for each level", "no number of hit points"),
        ("68 (8d10 + 24)", "as many as its maker", "no number of hit points"),
        ("Armor Class 15 (caked ash)\n", "", "armour class"),
        ("15 (caked ash)", "11 + the level", "armour class"),
        ("Soot Lurker\n", "", "no name"),
        ("(caked ash)", ", touch 11, flat-footed 14", "another game"),
        ("Saving Throws Con +6", "Fort +6, Ref +3, Will +1", "another game"),
    ],
)
def test_a_number_is_never_guessed(old, new, saying):
    (skipped,) = read(PRINTED_2014.replace(old, new))
    assert saying in skipped.reason


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ("Stealth +4", "Stealth +4, Juggling +9", "“Juggling +9” was not understood"),
        ("(8d10 + 24)", "(by day), 90 (by night)", "90 (by night)"),
        ("Str 18 +4", "Str 18 +7", "does not fit the score"),
        ("Str 18 +4 +4", "STR +4 +4", "made from the modifier"),
        ("CR 5", "CR varies", "“varies"),
    ],
)
def test_what_is_doubtful_is_said(old, new, saying):
    (creature,) = read(PRINTED_2024.replace(old, new))
    assert (creature.entry.sheet["str"], saying in " ".join(creature.warnings)) == (18, True)


@pytest.mark.parametrize(
    ("written", "resists", "note"),
    [
        (
            "acid, piercing and slashing from nonmagical weapons",
            "acid piercing-nonmagical slashing-nonmagical",
            None,
        ),
        ("slashing from nonmagical attacks not made of glass", "slashing-nonmagical", "not made of glass"),
        ("fire; piercing from the left", "fire", "piercing from the left"),
        ("cold (while asleep)", "cold", "while asleep"),
    ],
)
def test_a_qualified_resistance_keeps_its_words(written, resists, note):
    (creature,) = read(PRINTED_2014.replace("cold; slashing from nonmagical attacks", written))
    assert creature.entry.sheet["resist"] == tuple(resists.split())
    assert (
        note in keys_of(creature)["Resistances"]["text"] if note else "Resistances" not in keys_of(creature)
    )


def test_improved_initiative_adds_its_modifier_to_dexterity_and_knows_players():
    hero = {**IMPROVED_INITIATIVE, "InitiativeModifier": 3, "Player": "player"}
    (creature,) = read(json.dumps({"PersistentCharacters.a": {"StatBlock": hero}}))
    assert (creature.entry.sheet["init_bonus"], creature.entry.side) == (4, "party")


def test_fight_club_lists_spells_and_slots_apart():
    casting = (
        "<trait><name>Spellcasting</name><text>It hums (spell save DC 12).</text></trait>"
        "<spells>Shield, Hold Person</spells><slots>3,1,0</slots></monster>"
    )
    (creature,) = read(compendium(FIGHT_CLUB_MONSTER.replace("</monster>", casting)))
    assert keys_of(creature)["Hold Person"] == {"spell": "hold-person"}
    assert {it.name: it.value for it in creature.entry.counters} == {
        "legendary": 2,
        "slots_1": 3,
        "slots_2": 1,
    }


def test_an_obsidian_block_extends_one_of_another_note():
    elder = statblock(
        "name: Elder",
        "extends: soot lurker",
        "hp: 90",
        "actions+: [{name: Hook, desc: 'Melee Attack Roll: +9. Hit: 5 Slashing damage.'}]",
        "traits-: [{name: Chimney Reek}]",
    )
    creature, _base = read(elder, OBSIDIAN, statblock("monster: Soot Lurker"))
    assert creature.entry.sheet == {**SHEET, "max_hp": 90}
    expected = {**ABILITIES, "Hook": {"to_hit": 9, "damage": "5[slashing]"}}
    assert keys_of(creature) == {name: keys for name, keys in expected.items() if name != "Chimney Reek"}


def test_an_obsidian_block_extends_a_creature_of_the_bestiary():
    (creature,) = read(statblock("monster: Goblin", "name: Snik", "hp: 3", "hp: 4"))
    assert (creature.entry.name, creature.entry.sheet["max_hp"], creature.entry.sheet["ac"]) == (
        "Snik",
        4,
        15,
    )
    assert "“hp” is given twice" in creature.warnings[0]
    assert "Goblin Warrior" in creature.warnings[1]


BOMB = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
BAD = {
    "an alias": (statblock("name: A", "a: &a [1, 2]", "b: [*a, *a]"), "alias or tag"),
    "a tag": (statblock("name: !!python/object/apply:builtins.len [[]]"), "alias or tag"),
    "deep YAML": (statblock("name: A", "b: " + "[" * 5_000), "nested too deeply"),
    "broken YAML": (statblock("name: A", "desc: Hit: 4: now"), "line 2 is not valid YAML"),
    "long YAML": (statblock("name: A", "b: " + "x" * 200_000), "longer than"),
    "another layout": (statblock("name: A", "layout: Basic Pathfinder 2e Layout", "hp: 9"), "another game"),
    "nine scores": (statblock("name: A", "ac: 9", "hp: 9", "stats: [1,2,3,4,5,6,7,8,9]"), "another game"),
    "an unknown base": (statblock("name: A", "extends: Nobody"), "“Nobody”, which is not here"),
    "a circle": (statblock("name: A", "extends: B") + statblock("name: B", "extends: A"), "extends itself"),
    "deep JSON": ("[" * 200_000, "nested too deeply"),
    "cut JSON": (json.dumps([IMPROVED_INITIATIVE], indent=1)[:200], "not valid JSON at line"),
    "other JSON": ('{"name": "left-pad"}', "not a creature"),
    "a huge number": ('{"Name": "A", "HP": ' + "9" * 5_000 + "}", "not a creature"),
    "odd types": ('{"Name": "A", "HP": [[3]], "AC": {"Value": {}}, "Actions": 7}', "hit points"),
    "entities": (f'<!DOCTYPE c [<!ENTITY e0 "x">{BOMB}]><c><monster>&e11;</monster></c>', "XML entities"),
    "an undeclared entity": (
        compendium("<monster><name>A</name><hp>&mine;</hp></monster>"),
        "not well formed",
    ),
    "deep XML": (
        compendium(f"<monster><name>A</name>{'<a>' * 50_000}{'</a>' * 50_000}</monster>"),
        "hit points",
    ),
    "other XML": ('<?xml version="1.0"?><svg/>', "holds no monster"),
    "only figures": ("AC 1\nHP 1\n" * 9, "no name"),
    "too many actions": (PRINTED_2014 + "Jab. It jabs.\n" * 100, "more than 100"),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_input_is_skipped_with_its_cause(case):
    text, saying = BAD[case]
    skipped, *_others, creature = read(text, PRINTED_2014)
    assert (saying in skipped.reason, creature.entry.name) == (True, "Soot Lurker")


@pytest.mark.parametrize(
    "text",
    [
        compendium(
            FIGHT_CLUB_MONSTER, "<monster><name>Broken</name><text>R&D</text></monster>", FIGHT_CLUB_MONSTER
        ),
        compendium(FIGHT_CLUB_MONSTER, "<monster><name>Broken</name>", FIGHT_CLUB_MONSTER),
        json.dumps([IMPROVED_INITIATIVE, {"Name": "Broken", "HP": None}, IMPROVED_INITIATIVE]),
        OBSIDIAN + statblock("name: Broken", "hp: [") + OBSIDIAN,
        f"{PRINTED_2014}\nBroken\nTiny ooze, unaligned\nArmor Class 9\nSpeed 1 ft.\n\n{PRINTED_2014}",
    ],
    ids=["ampersand", "unclosed", "JSON", "YAML", "printed"],
)
def test_one_broken_creature_is_named_and_the_rest_arrive(text):
    first, broken, last = read(text)
    assert (broken.name, keys_of(first), keys_of(last)) == ("Broken", ABILITIES, ABILITIES)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.sampled_from(list(FORMATS.values())),
    st.floats(0, 1),
    st.integers(0, 60),
    st.sampled_from(["", "\n", "(", ":", "*", '"', "<", "9" * 30, "\x1b", "²", "İ", ". ", "{{", "[", "- "]),
)
def test_a_damaged_text_is_read_or_skipped_and_never_crashes(text, where, cut, scrap):
    place = int(where * len(text))
    for found in read(text[:place] + scrap + text[place + cut :]):
        assert isinstance(found, Creature | Skipped)
        assert found.reason if isinstance(found, Skipped) else found.entry.sheet["max_hp"] > 0
