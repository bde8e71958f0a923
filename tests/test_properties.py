"""What holds for every installed game, on seeded random fights.

`GMCONSOLE_STORM=20` plays twenty times as many.
"""

import json
from collections import Counter
from random import Random

import pytest

from gmconsole import Fight
from gmconsole.model.events import PhaseBegun, RoundBegun, Turned
from gmconsole.model.evolve import evolve_all
from gmconsole.rules.registry import game_ids
from tests.support.random_fight import random_command, random_commands
from tests.support.storm import seeds

pytestmark = pytest.mark.parametrize("rules", game_ids())


def but_for_step(snapshot):
    return {**snapshot, "step": None}


def check_the_step(fight, command):
    before = fight.state
    preview, outcome = fight.preview(command), fight.execute(command)
    assert preview.ok == outcome.ok or command.startswith("odds"), command
    if not outcome.ok:
        assert fight.state == before, command
        assert "\n" not in outcome.error
        assert "{" not in outcome.error.replace(command, ""), outcome.error
        return
    assert outcome.log, command
    assert not any("{" in line for line in outcome.log), outcome.log
    queue, combatants = fight.state.queue, fight.state.combatants
    assert sorted(queue.order) == sorted(combatants), command
    assert queue.turn is None or queue.turn in combatants, command
    for who in combatants.values():
        assert len(who.filled) == len(who.pyramid.tiers) > 0, command
        assert all(who.stats[pool] <= who.stats[cap] for pool, cap in fight.game.caps.items()), command


def check_one_turn_a_round(fight):
    begun = Counter()
    for event in (event for step in fight.history.in_force for event in step.events):
        if isinstance(event, RoundBegun | PhaseBegun):
            begun.clear()
        elif isinstance(event, Turned) and event.how == "begun":
            begun[event.who] += 1
            assert begun[event.who] == 1


@pytest.mark.parametrize("seed", seeds(4))
def test_a_random_fight_keeps_every_promise(rules, seed, tmp_path):
    path = tmp_path / "fight.toml"
    with Fight.new(rules, seed=seed, path=path) as fight:
        seen = {}
        for command in random_commands(fight, seed, 120):
            check_the_step(fight, command)
            seen[fight.state.step] = fight.snapshot()
            display = fight.display()
            for handle in fight.state.queue.order[:2]:
                assert display.sheet(handle)
                display.queue_note(handle), display.map(handle)
            display.form(), display.round_steps()
        assert all(fight.snapshot(step) == json.loads(json.dumps(then)) for step, then in seen.items())
        if fight.state.queue.clock is None:
            check_one_turn_a_round(fight)

        replayed = evolve_all(
            fight.at(0), (event for step in fight.history.in_force for event in step.events)
        )
        assert (replayed.queue, replayed.combatants) == (fight.state.queue, fight.state.combatants)

        live, undone = fight.snapshot(), 0
        while fight.execute("undo").ok:
            undone += 1
        assert but_for_step(fight.snapshot()) == but_for_step(fight.snapshot(0))
        assert all(fight.execute("redo").ok for _step in range(undone))
        assert but_for_step(fight.snapshot()) == but_for_step(live)

    with Fight.open(path) as resumed:
        assert resumed.state == fight.state
        assert resumed.history.steps == fight.history.steps


@pytest.mark.parametrize("seed", seeds(2))
def test_amending_a_step_with_itself_changes_nothing(rules, seed):
    fight = Fight.new(rules, seed=seed)
    for command in random_commands(fight, seed, 100):
        if not command.startswith("amend"):
            fight.execute(command)
    before, first = fight.snapshot(), fight.history.in_force[0]
    outcome = fight.execute(f"amend {first.number} {first.command}")
    assert outcome.ok, outcome.error
    assert but_for_step(fight.snapshot()) == but_for_step(before)


@pytest.mark.parametrize("seed", seeds(1))
def test_every_verb_is_answered_in_every_phase(rules, seed):
    random, fight = Random(seed), Fight.new(rules, seed=seed)
    for phase in ([], ["add Ana side=party", "add grunt x3"], ["start", "next"], ["end"]):
        assert all(fight.execute(command).ok for command in phase)
        for verb in fight.game.all_verbs * 3:
            if verb.name not in ("undo", "redo"):
                step = fight.state.step
                check_the_step(fight, random_command(fight, verb, random))
                if fight.state.step > step:
                    fight.execute("undo")


@pytest.mark.parametrize("seed", seeds(2))
def test_mangled_commands_are_answered_without_a_crash(rules, seed):
    random, fight = Random(seed), Fight.new(rules, seed=seed)
    scraps = [
        *'"=,*@-+!%d0 9\\[\x00é',
        "==",
        "  ",
        "x0",
        "1e9",
        "٣",
        "²",
        "9" * 30,
        "by=",
        "force",
        "\u0301",
        "𝒜",
    ]
    for command in random_commands(fight, seed, 150):
        cut, to = sorted(random.randrange(len(command) + 1) for _end in range(2))
        mangled = command[:cut] + random.choice(scraps) + command[random.choice([cut, to]) :]
        check_the_step(fight, mangled)
        assert all(it.line.strip() for it in fight.complete(mangled[:to]))
        fight.execute(command)
