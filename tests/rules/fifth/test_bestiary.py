import re

import pytest

from gmconsole.rules.fifth.bestiary import CREATURES

HERO = "add Hero side=party ac=12 hp=5000"
BATCHES = [list(CREATURES)[start::10] for start in range(10)]


def test_the_index_agrees_with_the_rows():
    assert len(CREATURES) == len(CREATURES.index) == 330
    for creature, heading in CREATURES.index.items():
        row = CREATURES[creature]
        assert heading == (row["name"], tuple(row.get("aka", ())), row["type"], row["cr"])
    other_names = [name for heading in CREATURES.index.values() for name in heading.aka]
    assert len({*other_names, *CREATURES}) == len(other_names) + 330


def test_hit_points_are_the_average_of_the_hit_dice():
    for row in CREATURES.values():
        count, sides, bonus = re.fullmatch(r"(\d+)d(\d+)([-+]\d+)?", row["hit_dice"]).groups("0")
        assert row["max_hp"] == max(1, int(count) * (int(sides) + 1) // 2 + int(bonus)), row["name"]


def test_whatever_is_not_applied_has_a_note_and_every_multiattack_its_parts():
    applied = {"to_hit", "save", "damage", "effect", "heal", "multiattack", "spell"}
    for row in CREATURES.values():
        abilities = row.get("abilities", {})
        for name, keys in abilities.items():
            assert applied & keys.keys() or keys.get("trait", "note") != "note" or keys["text"], name
            assert set(re.findall("[^,|]+", keys.get("multiattack", ""))) <= abilities.keys(), row["name"]


@pytest.mark.parametrize(
    ("creature", "scores"),
    [
        ("ancient-red-dragon", [30, 10, 29, 18, 15, 27]),
        ("remorhaz", [24, 13, 21, 4, 10, 5]),
        ("will-o-wisp", [1, 28, 10, 13, 14, 11]),
    ],
)
def test_ability_scores(creature, scores):
    assert [CREATURES[creature][score] for score in ("str", "dex", "con", "int", "wis", "cha")] == scores
