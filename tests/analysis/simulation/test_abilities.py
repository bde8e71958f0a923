"""The simulator with abilities, hazards, mobs and the schedule. Each fight leaves nothing to chance."""

import pytest

from gmconsole.analysis.simulation import simulate
from tests.support.table import Table

SURE = "attack=99"
HELPLESS = "attack=-99 damage=0"


def simulated(*lines):
    fight = Table("any", *lines).fight
    found = simulate(fight.game, fight.state, 5, 1, cores=1, entry_source=fight.entry_source).as_json()
    return found["wins"].get("party", 0), found["mean_rounds"]


@pytest.mark.parametrize(("blast", "rounds"), [(6, 2), (1, 4)])
def test_an_ability_is_used_only_if_it_does_more_than_an_attack(blast, rounds):
    lines = (f"add Ana side=party {SURE} damage=3", f"add Ogre hp=12 {HELPLESS}")
    assert simulated(*lines, f"ability Ana blast damage={blast}") == (1, rounds)


def test_uses_and_costs_run_out():
    lines = (f"add Ana side=party {SURE} damage=1", f"add Ogre hp=13 {HELPLESS}")
    assert simulated(*lines, "ability Ana blast damage=5 uses=2") == (1, 5)
    assert simulated(*lines, "count Ana bombs 1", "ability Ana bomb damage=5 cost=bombs:1") == (1, 9)


def test_an_ability_with_a_save_catches_four():
    lines = (f"add Ana side=party {HELPLESS}", f"add rat x8 hp=2 {HELPLESS}")
    assert simulated(*lines, "ability Ana blast damage=4 save=attack:99 half") == (1, 2)


def test_what_takes_no_action_is_left_to_the_gm():
    lines = (f"add Ana side=party {SURE} damage=1", f"add Ogre hp=3 {HELPLESS}")
    assert simulated(*lines, "ability Ana trap damage=9 action=none") == (1, 3)


def test_an_ally_who_is_down_is_healed():
    lines = (
        f"add Ana side=party init=20 {HELPLESS}",
        f"add Bo side=party init=15 hp=5 {SURE} damage=9",
        f"add Ogre init=1 hp=9 {HELPLESS}",
        "damage Bo 5",
    )
    assert simulated(*lines)[0] == 0
    assert simulated(*lines, "ability Ana mend heal=3") == (1, 1)


def test_a_hazard_strikes_the_party():
    lines = (f"add Ana side=party hp=6 {HELPLESS}", f"add Ogre {HELPLESS}", "hazard Rockfall init=first")
    assert simulated(*lines, "ability Rockfall stones damage=2") == (0, 3)


def test_every_member_of_a_mob_attacks():
    lines = (f"add Ana side=party hp=12 {HELPLESS}", f"add rat x3 mob {SURE} damage=1")
    assert simulated(*lines) == (0, 4)


@pytest.mark.parametrize(
    "coming", [[f"at 3 add Ogre hp=2 {HELPLESS}"], [f"add Ogre hp=2 out {HELPLESS}", "at 3 enter Ogre"]]
)
def test_a_fight_is_not_over_before_the_reinforcements_come(coming):
    lines = (f"add Ana side=party {SURE} damage=1", f"add rat hp=1 {HELPLESS}")
    assert simulated(*lines) == (1, 1)
    assert simulated(*lines, *coming) == (1, 4)
