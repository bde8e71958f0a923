import re
from collections import Counter
from pathlib import Path

import pytest

from gmconsole.analysis.simulation import simulate
from gmconsole.engine.scene import Scene
from gmconsole.lookup import Index, fight_topics, search
from gmconsole.rules.fifth.bestiary import CREATURES
from gmconsole.rules.fifth.spells import load_table
from tests.support.table import Table

MANUAL = Path(__file__).parents[3] / "docs" / "games" / "5e.md"
APPLIED = {"to_hit", "save", "damage", "effect", "heal", "multiattack", "spell"}
HERO = "add Hero side=party ac=12 hp=5000"
BATCHES = [list(CREATURES)[start::10] for start in range(10)]


def test_no_name_finds_two_creatures():
    other_names = [name for row in CREATURES.values() for name in row.get("aka", ())]
    assert len({*other_names, *CREATURES}) == len(other_names) + 330


def test_hit_points_are_the_average_of_the_hit_dice():
    for row in CREATURES.values():
        count, sides, bonus = re.fullmatch(r"(\d+)d(\d+)([-+]\d+)?", row["hit_dice"]).groups("0")
        assert row["max_hp"] == max(1, int(count) * (int(sides) + 1) // 2 + int(bonus)), row["name"]


def test_whatever_is_not_applied_has_a_note_and_every_multiattack_its_parts():
    for row in CREATURES.values():
        abilities = row.get("abilities", {})
        for name, keys in abilities.items():
            assert APPLIED & keys.keys() or keys.get("trait", "note") != "note" or keys["text"], name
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


@pytest.mark.parametrize("batch", BATCHES)
def test_every_creature_joins_and_uses_each_of_its_abilities(batch):
    for creature in batch:
        table = Table("5e", HERO, "add Corpse", "damage Corpse 10", f"add Foe from={creature}")
        for name, keys in CREATURES[creature].get("abilities", {}).items():
            if "trait" in keys or "on" in keys:
                continue
            spell = load_table().get(keys.get("spell"), {})
            target = "" if spell.get("self") else "Corpse" if spell.get("special") == "revives" else "Hero"
            assert "does not know" not in table.do(f'invoke "{name}" {target} by=Foe').log
            table.do("undo")


@pytest.mark.parametrize("batch", BATCHES)
def test_every_creature_finishes_a_simulated_fight(batch):
    for creature in batch:
        table = Table("5e", "add Hero side=party ac=15 hp=300 attacks=3", f"add Foe from={creature}")
        table.do("ability Hero blade to_hit=12 damage=4d10[force]+4d10[radiant]")
        report = simulate(table.fight.game, table.fight.state, runs=2, seed=1, cores=1).as_json()
        assert sum(report["wins"].values()) == pytest.approx(1), creature


def test_every_ability_could_be_typed_by_a_gm():
    fight = Table("5e").fight
    scene = Scene(fight.game, fight.state)
    for row in scene.tables.rows("creatures"):
        for ability in row.abilities:
            assert fight.game.checked_ability(ability, scene).keys.keys() == ability.keys.keys(), row.id


def test_the_manual_counts_what_is_applied():
    counts = Counter()
    for row in CREATURES.values():
        for keys in row.get("abilities", {}).values():
            if "spell" not in keys:
                is_applied = APPLIED & keys.keys() or keys.get("trait", "note") != "note"
                counts["trait" in keys, 2 if not is_applied else "text" in keys] += 1
    for spell in load_table().values():
        is_applied = spell.keys() - {"name", "origin", "level", "action", "concentration", "text"}
        counts["spell", 2 if not is_applied else "text" in spell] += 1
    manual = MANUAL.read_text(encoding="utf-8")
    for kind, label in ((False, "Actions of every kind"), (True, "Traits"), ("spell", "Spells")):
        assert f"| {label} | {counts[kind, 0]} | {counts[kind, 1]} | {counts[kind, 2]} |" in manual


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("undead cr 2", "Ghast"),
        ("owlbear", "Owlbear"),
        ("fireball", "Fireball"),
        ("prone", "Prone"),
        ("cover", "Attacks"),
    ],
)
def test_lookup_finds_creatures_spells_conditions_and_rules(query, title):
    fight = Table("5e").fight
    found = search(query, Index(fight_topics(fight.game, fight.state)))
    assert found.topics[0].title.startswith(title)


def test_every_row_has_a_page():
    fight = Table("5e").fight
    topics = [it for it in fight_topics(fight.game, fight.state) if it.table in ("creatures", "spells")]
    assert len(topics) == 330 + 339
    assert all(topic.page().facts for topic in topics)
