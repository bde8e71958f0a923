import pytest

from tests.support.stat_blocks import keys_of, read

HEAD = "Bog Imp\nSmall fiend, unaligned\nAC 12\nHP 9\nSTR DEX CON INT WIS CHA\n8 12 10 16 10 10\nCR 1\n"
HIT = "Melee Attack Roll: +3. Hit: 5 (1d6 + 2) Acid damage"
DAMAGE = {"to_hit": 3, "damage": "1d6+2[acid]"}
WEAPONS = (
    f"Actions\nFang. {HIT}.\nClaws. {HIT}.\nMud Ball. Ranged Attack Roll: +3. Hit: 1 Acid damage.\n"
    "Croak. Wisdom Saving Throw: DC 9. Failure: 2 Thunder damage.\n"
)
NEXT_TURN = {"rounds": 1, "until": "end", "of": "target"}


def abilities(body):
    (creature,) = read(HEAD + body)
    return keys_of(creature)


@pytest.mark.parametrize(
    ("rest", "keys"),
    [
        (", plus 3 (1d6) Fire damage if the attack roll had Advantage.", {"advantage_damage": "1d6[fire]"}),
        (
            ", or 2 (1d4) Acid damage if the imp is Bloodied—plus 1 Cold damage.",
            {"damage": "1d6+2[acid]+1[cold]", "bloodied_damage": "1d4[acid]+1[cold]"},
        ),
        (
            ", or 9 (2d6 + 2) acid damage when wet, plus 1 cold damage.",
            {"damage": "1d6+2[acid]+1[cold]", "text": "…or 9 (2d6 + 2) acid damage when wet"},
        ),
        (" plus 7 (2d6) fire damage against elves.", {"text": "…plus 7 (2d6) fire damage against elves"}),
        (
            ". If the target is a Tiny or smaller creature, it has the Blinded and Prone conditions.",
            {"effect": "blinded,prone", "max_size": "tiny"},
        ),
        (
            ", and the target is grappled (escape DC 9). Until this grapple ends, the creature is blinded.",
            {"effect": "grappled,blinded", "escape": 9},
        ),
        (
            ", and the target has the Deafened condition until the start of the imp's next turn.",
            {"effect": "deafened", "rounds": 1, "until": "start", "of": "user"},
        ),
        (", and it is stunned until the end of its next turn.", {"effect": "stunned", **NEXT_TURN}),
        (
            ", and the target must make a DC 9 Charisma saving throw, taking 7 (2d6) psychic damage on a failed "
            "save, or half as much on a success.",
            {"save": "cha:9", "save_damage": "2d6[psychic]", "half": 1},
        ),
        (
            ". The target must succeed on a DC 9 Wisdom save or be charmed for 2 minutes. That creature can repeat "
            "the save at the end of each of its turns, ending the condition on a success.",
            {"save": "wis:9", "effect": "charmed", "rounds": 20, "ends": "wis:9"},
        ),
        (
            ". If the target is a non-Plant creature, it suffers nothing more.",
            {"text": "If the target is a non-Plant creature, it suffers nothing more."},
        ),
        (", and the target is blinded if it has eyes.", {"text": "…the target is blinded if it has eyes."}),
        (
            ". On Tuesdays, add this. The target is stunned.",
            {"text": "On Tuesdays, add this. The target is stunned."},
        ),
        (
            ". The target must succeed on a DC 9 Wisdom save or forget its name.",
            {"text": "The target must succeed on a DC 9 Wisdom save or forget its name."},
        ),
    ],
)
def test_what_a_hit_does(rest, keys):
    assert abilities(f"Actions\nFang. {HIT}{rest}") == {"Fang": {**DAMAGE, **keys}}


def test_a_save_after_a_sure_condition_is_a_rider_of_its_own():
    found = abilities(f"Actions\nFang. {HIT}, and it is prone. It must make a DC 9 Con save or be poisoned.")
    assert found == {
        "Fang": {**DAMAGE, "effect": "prone"},
        "Fang save": {"on": "hit", "with": "Fang", "save": "con:9", "effect": "poisoned"},
    }


@pytest.mark.parametrize(
    ("prose", "keys"),
    [
        (
            "Ranged Spell Attack: +0 to hit, range 15/45 ft., one creature.",
            {"ranged": 1, "range": "15/45 ft"},
        ),
        ("Melee or Ranged Attack Roll: +0, reach 3 ft. or range 9 ft.", {"range": "3 ft or 9 ft"}),
        ("Melee Attack Roll: +0 (+2 in mud), reach 3 ft.", {"range": "3 ft", "text": "(+2 in mud)"}),
    ],
)
def test_how_an_attack_reaches(prose, keys):
    found = abilities(f"Actions\nFang. {prose} Hit: 2d4 damage.")
    assert found == {"Fang": {"to_hit": 0, "damage": "2d4", **keys}}


@pytest.mark.parametrize(("printed", "damage"), [("45 (l0d8)", "10d8[acid]"), ("4 (l0d8)", None)])
def test_a_scanned_digit_is_mended_only_if_the_average_proves_it(printed, damage):
    fang = abilities(f"Actions\nFang. Melee Attack Roll: +3. Hit: {printed} acid damage.")["Fang"]
    assert (fang.get("damage"), "text" in fang) == (damage, damage is None)


@pytest.mark.parametrize(
    ("prose", "keys"),
    [
        (
            "Wisdom Saving Throw: DC 9, one Small or smaller creature within 7 feet. Failure: The target has the "
            "Charmed condition until the end of its next turn. While Charmed, it has the Deafened condition.",
            {"range": "7 ft", "max_size": "small", "effect": "charmed,deafened", **NEXT_TURN},
        ),
        (
            "Wisdom Saving Throw: DC 9. Failure: 3 Cold damage, and the target is pushed 9 feet away from the imp "
            "and has the Prone condition. Success: Half damage.",
            {"damage": "3[cold]", "effect": "prone", "half": 1}
            | {"text": "…the target is pushed 9 feet away from the imp"},
        ),
        (
            "Each creature within 9 feet of the imp must make a DC 9 Wisdom saving throw. On a failure, it takes "
            "3 cold damage. On a success, it takes half as much damage.",
            {"range": "9 ft", "area": 1, "damage": "3[cold]", "half": 1},
        ),
        (
            "Wisdom Saving Throw: DC 9, each singing creature. Failure: It sulks.",
            {"area": 1, "text": "…each singing creature. It sulks."},
        ),
    ],
)
def test_what_a_save_guards(prose, keys):
    assert abilities(f"Actions\nCroak. {prose}") == {"Croak": {"save": "wis:9", **keys}}


@pytest.mark.parametrize(
    ("prose", "slots", "left"),
    [
        ("The imp makes two Claw attacks and uses Croak.", "Claws,Claws,Croak", None),
        (
            "It makes two attacks, using Fang or Mud Ball in any combination.",
            "Fang|Mud Ball,Fang|Mud Ball",
            None,
        ),
        ("The imp can use its Croak. It then makes one attack with its fangs.", "Croak,Fang", None),
        (
            "Grubb makes two Fang attacks. It can replace one attack with a use of Croak.",
            "Fang,Fang|Croak",
            None,
        ),
        ("The imp makes two melee attacks.", "Fang|Claws,Fang|Claws", None),
        (
            "The imp makes two Fang attacks or two ranged attacks.",
            "Fang|Mud Ball,Fang|Mud Ball",
            "two ranged",
        ),
        (
            "The imp makes two Fang attacks. It can use Croak in place of one.",
            "Fang,Fang|Croak",
            "in place of",
        ),
        ("The imp makes one Fang attack and one Wing attack.", "Fang", "one Wing attack"),
        ("The imp makes 1d4 Fang attacks.", None, "1d4"),
    ],
)
def test_multiattack(prose, slots, left):
    found = abilities(f"{WEAPONS}Multiattack. {prose}")["Multiattack"]
    assert found.get("multiattack") == slots
    assert left in found["text"] if left else "text" not in found


def test_legendary_actions_use_other_actions_and_do_not_replace_them():
    found = abilities(
        f"{WEAPONS}Legendary Actions\nFang (Costs 3 Actions). The imp makes a fang attack.\n"
        "Echo. The imp uses Croak. The imp can't take this action again until the start of its next turn."
    )
    assert found["Fang"] == DAMAGE
    assert found["Fang (legendary)"] == {"multiattack": "Fang", "action": "legendary", "cost": "legendary:3"}
    assert found["Echo"] == {**found["Croak"], "recharge": 1, "action": "legendary", "cost": "legendary:1"}


@pytest.mark.parametrize(
    ("heading", "title", "keys"),
    [
        ("Actions", "Mend (2/Day)", {"uses": 2}),
        ("Actions", "Mend (Recharges after a Long Rest)", {"uses": 1}),
        ("Bonus Actions", "Mend (Recharge 6)", {"action": "bonus", "recharge": 6}),
        (
            "Reactions",
            "Mend (1/Day; Toad Form Only)",
            {"action": "reaction", "uses": 1, "text": "(Toad Form Only)"},
        ),
    ],
)
def test_what_an_action_takes_and_how_often(heading, title, keys):
    found = abilities(f"{heading}\n{title}. The imp regains 4 (1d4 + 2) hit points.")
    assert found == {"Mend": {"heal": "1d4+2", **keys}}


def test_two_breaths_under_one_title_each_get_its_recharge():
    found = abilities(
        "Actions\nBreaths (Recharge 6). The imp picks one of the following breaths.\n"
        "Mud Breath. Wisdom Saving Throw: DC 9. Failure: 1 Acid damage.\n"
        "Fog Breath. Wisdom Saving Throw: DC 9. Failure: 1 Cold damage."
    )
    assert (found["Mud Breath"]["recharge"], found["Fog Breath"]["recharge"]) == (6, 6)


@pytest.mark.parametrize(
    ("trait", "keys"),
    [
        ("Magic Resistance. It has advantage on saves against spells.", {"trait": "magic-resistance"}),
        ("Magic Resistance. Wands sneeze near it.", {"trait": "note", "text": "Wands sneeze near it."}),
        (
            "Legendary Resistance (2/Day). When it fails a save, let it succeed.",
            {"trait": "legendary-resistance", "uses": 2},
        ),
        ("Pack Tactics. It has advantage on attacks beside an ally.", {"trait": "pack-tactics"}),
        ("Undead Fortitude. At 0 hit points it saves against 5 + the damage.", {"trait": "undead-fortitude"}),
        (
            "Regeneration. The imp regains 3 hit points at the start of its turn. If it takes cold or thunder "
            "damage, this trait doesn't work for a round. It then sulks.",
            {"trait": "regeneration", "regen": 3, "unless": "cold,thunder", "text": "It then sulks."},
        ),
        (
            "Pop. It bursts on dying. Wisdom Saving Throw: DC 9. Failure: 1 Acid damage.",
            {"save": "wis:9", "damage": "1[acid]", "action": "none", "text": "It bursts on dying."},
        ),
    ],
)
def test_traits(trait, keys):
    assert list(abilities(trait).values()) == [keys]


def test_spells_become_abilities_slots_and_numbers():
    (creature,) = read(
        f"{HEAD}Spellcasting. Its spellcasting ability is Intelligence (spell save DC 13). It has prepared:\n"
        "Cantrips (at will): ray of frost\n1st level (2 slots): shield*, hunter's mark\n"
        "2/Day Each: Fireball (level 4 version), Fly (on toads only)\n"
        "Damp. It drips.\nReactions\nFlinch (1/Day). The imp casts Misty Step."
    )
    found = keys_of(creature)
    assert found["Ray of Frost"] == {"spell": "ray-of-frost"}
    assert found["Hunter's Mark"] == {"spell": "hunters-mark"}
    assert found["Fireball"] == {"spell": "fireball", "level": 4, "uses": 2}
    assert found["Fly"] == {"spell": "fly", "uses": 2, "text": "on toads only"}
    assert found["Flinch"] == {"spell": "misty-step", "action": "reaction", "uses": 1}
    assert [creature.entry.sheet[key] for key in ("spell_dc", "spell_attack", "spell_mod")] == [13, 5, 3]
    assert [(it.name, it.value, it.refill) for it in creature.entry.counters] == [("slots_1", 2, "rest")]
    assert (creature.partly_applied, creature.not_applied) == (("Fly",), ("Damp",))


def without_source(body, name):
    return {key: value for key, value in abilities(body)[name].items() if key != "source"}


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("Pan: +4 to hit, 1d6+2 slashing damage", {"to_hit": 4, "damage": "1d6+2[slashing]"}),
        (
            "Pan. +4 to hit, range 20 ft. Hit: 2d4 fire damage.",
            {"to_hit": 4, "range": "20 ft", "ranged": 1, "damage": "2d4[fire]"},
        ),
        (
            "Pan. Melee Attack: +4 to hit, 5 ft., 1d4 + 2 bludgeoning.",
            {"to_hit": 4, "range": "5 ft", "damage": "1d4+2[bludgeoning]"},
        ),
        (
            "Pan (1/Short Rest). One creature makes a DC 14 Str save, taking 3d6 fire damage on a fail or half on a "
            "success.",
            {"save": "str:14", "damage": "3d6[fire]", "half": 1, "uses": 1, "short_rest": 1},
        ),
        (
            f"Pan. {HIT}, and it is grappled (escape DC 9) and restrained until the grapple ends.",
            {**DAMAGE, "effect": "grappled,restrained", "escape": 9},
        ),
    ],
)
def test_the_terse_wording_of_a_gms_own_notes(line, keys):
    assert without_source(f"Actions\n{line}\n", "Pan") == keys


def test_a_spell_is_known_without_its_wizard_and_an_unknown_one_is_only_text():
    (creature,) = read(f"{HEAD}Spellcasting. DC 12. At will: Pim's acid arrow, Pim's hand, mud dart\n")
    keys = keys_of(creature)
    assert (keys["Pim's Acid Arrow"]["spell"], keys["Pim's Hand"]["spell"]) == ("acid-arrow", "arcane-hand")
    assert "Mud Dart" in creature.not_applied
