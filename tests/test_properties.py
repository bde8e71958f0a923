"""What holds in every bundled game, starter file and the manual's plug-in, on seeded random fights.

`GMCONSOLE_STORM=20` plays twenty times as many.
"""

import json
import math
import re
from collections import Counter
from itertools import groupby
from random import Random
from statistics import fmean, pstdev

import pytest

from gmconsole import Fight
from gmconsole.analysis.player_view.output import as_json, as_text
from gmconsole.analysis.player_view.view import players_view
from gmconsole.analysis.summary.export import export
from gmconsole.model.events import Hurt, PhaseBegun, RoundBegun, Turned
from gmconsole.model.evolve import evolve_all
from tests.support.every_game import BUNDLED, PLUG_IN, STARTERS, installed  # noqa: F401
from tests.support.random_fight import TABLE_LINES, a_check, random_command, random_commands, table_command
from tests.support.storm import STRENGTH, seeds
from tests.support.verb_tour import PARTY_FILE, verb_tour

pytestmark = [
    pytest.mark.parametrize("rules", [*BUNDLED, *STARTERS, PLUG_IN]),
    pytest.mark.usefixtures("installed"),
]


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
    assert queue.alongside <= set(combatants), command
    if queue.phase == "running":
        mobs = [mob for mob, _members in groupby(combatants[handle].mob for handle in queue.order) if mob]
        assert len(mobs) == len(set(mobs)), f"{command} split a mob"
        now = queue.round if queue.clock is None else queue.clock
        assert all((it.round or it.clock) > now for it in fight.state.scheduled), command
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


def check_replay(fight, seen):
    assert all(fight.snapshot(step) == json.loads(json.dumps(then)) for step, then in seen.items())
    replayed = evolve_all(fight.at(0), (event for step in fight.history.in_force for event in step.events))
    assert (replayed.queue, replayed.combatants) == (fight.state.queue, fight.state.combatants)


def check_undo(fight):
    live, undone = fight.snapshot(), 0
    while fight.execute("undo").ok:
        undone += 1
    assert but_for_step(fight.snapshot()) == but_for_step(fight.snapshot(0))
    assert all(fight.execute("redo").ok for _step in range(undone))
    assert but_for_step(fight.snapshot()) == but_for_step(live)


def check_amending_to_itself(fight):
    """Amending the first step decides every later one again."""
    before, first = fight.snapshot(), fight.history.in_force[0]
    outcome = fight.execute(f"amend {first.number} {first.command}")
    assert outcome.ok, outcome.error
    assert but_for_step(fight.snapshot()) == but_for_step(before)


def check_every_promise(fight, commands):
    seen = {}
    for command in commands:
        check_the_step(fight, command)
        seen[fight.state.step] = fight.snapshot()
        display = fight.display()
        for handle in fight.state.queue.order[:2]:
            assert display.sheet(handle) or fight.state.combatants[handle].hazard
            display.queue_note(handle), display.map(handle)
        display.form(), display.round_steps()
    if fight.state.queue.clock is None:
        check_one_turn_a_round(fight)
    check_replay(fight, seen)
    check_amending_to_itself(fight)
    check_undo(fight)
    fight.close()
    with Fight.open(fight.path) as resumed:
        assert resumed.state == fight.state
        assert resumed.history.steps == fight.history.steps


@pytest.fixture
def saved_fight(rules, seed, installed, tmp_path):  # noqa: F811
    with Fight.new(rules, path=tmp_path / PARTY_FILE) as earlier:
        assert earlier.execute("add Veteran side=party").ok
    with Fight.new(rules, seed=seed, path=tmp_path / "fight.toml") as fight:
        yield fight


def never_played(fight, played):
    """A clock refuses three verbs whatever is typed."""
    refused = {"turn", "delay", "order"} if fight.game.turns.has_clock else set()
    if fight.game.turns.by_side or not fight.game.turns.has_totals:
        refused.add("init")
    return {verb.name for verb in fight.game.all_verbs} - played - refused


@pytest.mark.parametrize("seed", seeds(1))
def test_a_random_fight_keeps_every_promise(saved_fight, seed):
    check_every_promise(saved_fight, random_commands(saved_fight, seed, 120))


@pytest.mark.parametrize("seed", seeds(1))
def test_a_fight_that_plays_every_verb_keeps_every_promise(saved_fight, seed):
    played = set()
    check_every_promise(saved_fight, verb_tour(saved_fight, seed, played))
    assert never_played(saved_fight, played) == set(), "give the verb its moment in verb_tour.py"


@pytest.mark.parametrize("seed", seeds(1))
def test_every_verb_is_answered_in_every_phase(rules, seed):
    random, fight = Random(seed), Fight.new(rules, seed=seed)
    for phase in ([], ["add Ana side=party", "add grunt x3"], ["start", "next"], ["end"]):
        assert all(fight.execute(command).ok for command in phase)
        for verb in fight.game.all_verbs:
            if verb.name not in ("undo", "redo"):
                step = fight.state.step
                check_the_step(fight, random_command(fight, verb, random))
                if fight.state.step > step:
                    fight.execute("undo")


@pytest.mark.parametrize("seed", seeds(1))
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
    for command in random_commands(fight, seed, 80):
        cut, to = sorted(random.randrange(len(command) + 1) for _end in range(2))
        mangled = command[:cut] + random.choice(scraps) + command[random.choice([cut, to]) :]
        check_the_step(fight, mangled)
        assert all(it.line.strip() for it in fight.complete(mangled[:to]))
        fight.execute(command)


def test_each_line_for_the_table_is_accepted_and_can_be_undone(rules):
    """Otherwise the random fights would cover a verb only by refusing it."""
    random, fight = Random(1), Fight.new(rules, seed=1)
    people = ("add Ana side=party", "add Bo side=party", "add grunt x2 mob", "add spy hidden")
    later = "at 90h remind it" if fight.game.turns.has_clock else "at 90 remind it"
    for command in (*people, "ability * blast damage=1", "count * coins 3", later, "start", "next"):
        assert fight.execute(command).ok, command
    # These do not apply to every way of taking turns, or need the sides to be in contact on a grid.
    optional = ("option", "order", "attack") if fight.game.turns.has_clock else ("option",)
    for line in (it for it in TABLE_LINES if not it.startswith(optional)):
        before = fight.snapshot()
        tries = (
            table_command(fight, line + " force" * line.startswith(("use", "attack")), random)
            for _ in range(30)
        )
        assert any(fight.execute(command).ok for command in tries), line
        assert fight.execute("undo").ok
        assert but_for_step(fight.snapshot()) == but_for_step(before), line


def gives_a_secret_away(state):
    """Whether the GM has shown the players one who was kept from them, or brought a foe's secrets to the party."""
    for who in state.combatants.values():
        if "zq" in who.name.lower() and not (who.hidden or who.alias):
            return True
        if who.side == "party" and "zq" in str((who.name, who.counters, who.abilities)).lower():
            return True
    return False


@pytest.mark.parametrize("seed", seeds(1))
def test_the_players_see_no_secret(saved_fight, seed):
    """Every secret has “zq” in it."""
    fight, played = saved_fight, set()
    when = "+20h" if fight.game.turns.has_clock else "+1"
    secrets = [
        "add Zqlich hidden",
        "alias Zqlich Stranger",
        "reveal Zqlich masked",
        "add Zqspy x2 mob hidden",
        "count foes zqgold 3",
        "ability foes zqbite on=hit text=zqtext cost=zqgold:99",
        "effect * zqhex secret",
        f"at {when} remind zqplan",
        f"at {when} note zqnote",
        "remind zqnow",
    ]
    assert [command for command in secrets if not fight.execute(command).ok] == []
    for place, command in enumerate(verb_tour(fight, seed, played)):
        if "zq" in command.lower() or re.match(r"amend (\d|10) ", command):
            continue
        if fight.execute(command).ok and gives_a_secret_away(fight.state):
            assert fight.execute("undo").ok
        if place % 40 == 0:
            check_no_secret_shows(fight)
    check_no_secret_shows(fight)
    assert never_played(fight, played) == set()


def check_no_secret_shows(fight):
    view = players_view(fight.game, fight.history)
    page = export(fight.game, fight.history, "text", players=True)
    seen = "\n".join([json.dumps(as_json(view)), as_text(view), page]).lower()
    assert [line for line in seen.splitlines() if "zq" in line] == []


# The user is A and the target T. The last command of each case is the one compared.
ODDS_CASES = (
    "ability A blast damage=1d4+1 save={check} half; use blast T by=A",
    "ability A venom on=hit damage=1d3 save={check}; attack T by=A",
    "damage T 1d4 save={check}",
    "check A {stat} against=T",
)
ODDS_CASES_OF_A_GAME = {
    "5e": ("set A spell_attack=5; cast fire-bolt T by=A force", "save T dex vs=12 dis"),
    "d100": ("shove T by=A", "effect T pinned; attack T by=A finish"),
    "olympia": ("spell zap kind=offensive bonus=2; cast zap T by=A",),
    "pyramid": ("option weapons=points blocking=like; set A weapon=knife; throw T by=A",),
    "ryf": ("set A mind=9 power=5; power flame-burst T by=A", "ambush T by=A"),
    "wrm": ("set A mage=5; cast firebolt T by=A",),
}


def an_even_check(fight):
    """A stat, and a save of it that the default sheet may well pass or fail."""
    for seed in range(200):
        stat, check = a_check(fight.game, Random(seed))
        vs = "".join(f" vs={it}" for it in check.split(":")[1:])
        if 0.1 < fight.execute(f"odds check T {stat}{vs}").odds["success"] < 0.9:
            return {"stat": stat, "check": check}
    raise AssertionError("no check of this game is in doubt")


def play_and_undo(fight, line):
    """The damage that T takes, and whether the roll succeeds. Each step has dice of its own."""
    outcome = fight.execute(line)
    assert outcome.ok, f"{line}: {outcome.error}"
    damage = sum(it.amount for it in fight.history.to_undo.events if isinstance(it, Hurt) and it.who == "t")
    fight.execute("undo")
    return {"mean_damage": damage, "success": outcome.result and outcome.result["success"]}


def test_play_comes_out_as_the_odds_say(rules):
    tries = 40 * STRENGTH
    for case in (*ODDS_CASES, *ODDS_CASES_OF_A_GAME.get(rules, ())):
        fight = Fight.new(rules, seed=3)
        at = ("at=0,0", "at=1,0") if "at" in fight.game.fields_by_name else ("", "")
        assert all(fight.execute(it).ok for it in (f"add A {at[0]}", f"add T side=party {at[1]}"))
        *setup, line = case.format(**an_even_check(fight)).split("; ")
        assert [command for command in setup if not fight.execute(command).ok] == []
        answer = fight.execute(f"odds {line}")
        assert answer.ok, f"{line}: {answer.error}"
        key = "mean_damage" if "mean_damage" in answer.odds else "success"
        seen = [play_and_undo(fight, line)[key] for _try in range(tries)]
        tolerance = 4 * pstdev(seen) / math.sqrt(tries) + 4 / tries
        assert fmean(seen) == pytest.approx(answer.odds[key], abs=tolerance), line
