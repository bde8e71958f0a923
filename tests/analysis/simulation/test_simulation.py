"""The simulator: its tactics, its endings, and its sharing of the work."""

import math
import multiprocessing

import pytest

from gmconsole.analysis.derive_cache import CachedFighter
from gmconsole.analysis.simulation import simulate
from gmconsole.engine.fighter import Fighter
from tests.support.table import Table

SKIRMISHES = {
    "pyramid": ["add A side=party throwing=2 weapon=knife,bow", "add B x2 strength=2 agility=2"],
    "ryf": ["add A side=party ranged=6 weapon=crossbow armour=mail", "add goblin", "effect A cut 2 bleed=1"],
    "wrm": ["add A side=party rogue=6 skills=bows weapon=crossbow", "add wolf", "option serious_wounds=on"],
    "d100": ["add A side=party shoot=60 weapon=pistol,dagger", "add B x2 weapon=club"],
    "olympia": ["add A from=elf side=party at=0,0 weapon=bow,gladius ammo=2 hp=20", "add B at=12,3 hp=20"],
}


def simulated(table, runs, seed=1, **options):
    return simulate(table.fight.game, table.fight.state, runs, seed, **options).as_json()


@pytest.mark.parametrize("rules", SKIRMISHES)
@pytest.mark.parametrize("phase", [[], ["start", "next"], ["start", "next", "end"]])
def test_every_game_is_played_to_an_end_from_any_phase(rules, phase):
    table = Table(rules, *SKIRMISHES[rules], *phase)
    before = table.state
    found = simulated(table, 20)
    assert sum(found["wins"].values()) + found["draws"] == pytest.approx(1)
    assert found["draws"] <= 0.1
    assert 1 <= found["mean_rounds"] < 30
    assert found["combatants"][0]["drop"] >= found["wins"]["foes"]
    assert table.state == before


@pytest.mark.parametrize("rules", SKIRMISHES)
def test_remembering_derived_values_changes_no_result(rules, monkeypatch):
    table = Table(rules, *SKIRMISHES[rules])
    remembered = simulated(table, 15)
    monkeypatch.setattr(CachedFighter, "derived", Fighter.derived)
    assert simulated(table, 15) == remembered


def test_a_duel_of_single_blows_is_won_as_the_exact_odds_say():
    table = Table("wrm", "add A side=party hp=1 weapon=sword", "add B hp=1 warrior=4 weapon=sword")
    first, second = (table.do(f"odds attack {it}").outcome.odds["drop"] for it in ("B by=A", "A by=B"))
    exact = first / (1 - (1 - first) * (1 - second))
    found = simulated(table.do("start first=party"), 1500, cores=1)
    assert found["wins"]["party"] == pytest.approx(exact, abs=4 * math.sqrt(0.25 / 1500))
    low, high = found["intervals"]["party"]
    assert low < found["wins"]["party"] < high
    assert high - low == pytest.approx(2 * 1.96 * math.sqrt(exact * (1 - exact) / 1500), rel=0.05)


def test_a_seed_gives_the_same_result_on_any_number_of_cores():
    table = Table(
        "ryf", "weapon maul from=mace damage=3d6", "add A side=party melee=6 weapon=maul", "add Orc"
    )
    alone = simulated(table, 200, cores=1)
    assert simulated(table, 200, cores=3) == alone
    assert simulated(table, 200, seed=2, cores=1) != {**alone, "seed": 2}


def test_the_runs_of_a_worker_that_dies_are_played_again():
    table = Table("pyramid", "add A side=party", "add B")
    killed = []

    def kill_the_workers(done):
        for worker in multiprocessing.active_children():
            worker.kill()
            killed.append(worker)

    assert simulated(table, 120, cores=2, progress=kill_the_workers) == simulated(table, 120, cores=1)
    assert killed


def test_cancelling_leaves_no_process_behind():
    def cancel(done):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulated(Table("pyramid", "add A side=party", "add B"), 50_000, cores=2, progress=cancel)
    assert not multiprocessing.active_children()


def test_three_sides_each_have_a_chance_and_those_who_are_out_take_no_part():
    table = Table("pyramid", "add A side=party", "add B", "add C side=wolves", "add D out strength=9")
    found = simulated(table, 60)
    assert all(found["wins"][side] > 0.1 for side in ("party", "foes", "wolves"))
    assert found["combatants"][3] == {"name": "D", "side": "foes", "drop": 0, "dead": 0}


@pytest.mark.parametrize("deadlock", ["set A,B armour=99", "effect A,B asleep skip"])
def test_a_fight_that_nobody_can_win_is_a_draw_after_100_rounds(deadlock):
    found = simulated(Table("pyramid", "add A side=party", "add B", deadlock), 2)
    assert (found["draws"], found["mean_rounds"], found["wins"]) == (1, 100, {"party": 0, "foes": 0})


def test_the_rounds_are_counted_from_the_one_under_way():
    table = Table("pyramid", "add A side=party strength=30 agility=30", "add B", "start", *["next"] * 8)
    assert simulated(table, 5)["rounds"] == {"1": 1}


def test_a_name_that_looks_like_a_handle_misleads_nobody():
    table = Table("pyramid", "add Ann side=party strength=30 agility=30", "add Bob", "rename Ann b")
    assert simulated(table, 5)["wins"]["party"] == 1
