"""Exact odds against the frequencies of the real command, in every game."""

import math

import pytest

from gmconsole.model.events import Hurt, Struck
from tests.rules.game_file.support import GAMES, install
from tests.support.storm import STRENGTH
from tests.support.table import Table

TRIES = 150 * STRENGTH
SIGMAS = 4

# The attacker is A and the target T. The last command of each case is the one compared.
CASES = {
    "any": [
        "add A attack=3 damage=1d8[cut]+1d4[fire]; add T hp=8 ac=15; attack T by=A adv",
        "add A; add T hp=9; ability A bolt damage=4d4ro1 save=init_bonus:12 half; use bolt T by=A",
        "add A; add T hp=6; ability A venom on=hit damage=1d6*2 save=ac:21; attack T by=A",
        "add T hp=9 ac=15; add rat x4 mob damage=1d4; attack T by=rat*",
    ],
    "5e": [
        "add A from=ogre; add T from=bugbear-warrior; attack T by=A adv",
        "add A from=ghoul; add T from=bandit; effect T prone; attack T by=A",
        "add A from=wolf; add T from=skeleton; effect A bless; attack T by=A",
        "add A; add T from=zombie; ability A smash damage=6d6[bludgeoning] save=dex:12 half; use smash T by=A",
        "add A from=young-red-dragon; add T from=ogre; use fire-breath T by=A",
    ],
    "pyramid": [
        "add A strength=4 axe=2 weapon=axe; add T sword=2 weapon=sword armour=2; attack T by=A block",
        "option modifiers=dice; add A bow=2 weapon=bow; add T; damage A 5; effect T slow defence=-1; attack T by=A",
        "add A strength=1 weapon=knife; add T strength=3 wounds=3,2,0; throw T by=A undefended mod=2",
        "option defence=action; add A init=30; add T init=1 martial=1; start; attack T mod=3",
    ],
    "ryf": [
        "add A physique=6 melee=3 weapon=dagger,short-sword; add T max_hp=9 armour=leather; attack T by=A dual",
        "option margin=per-ten; add A ranged=9 weapon=longbow; add T shield=round; attack T by=A range=60 edge",
        "add A melee=5 weapon=mace; add T hp=6; damage A 19; effect A bless attack=2; attack T by=A behind",
        "add H; add A ride=3 melee=1 weapon=spear mount=H; add T from=goblin; attack T by=A",
    ],
    "wrm": [
        "add A warrior=5 skills=swords weapon=greatsword; add T from=bandit; attack T by=A fate",
        "option serious_wounds=on; add A rogue=6 skills=bows weapon=bow hp=2; add T hp=4; attack T by=A range=50",
        "add A warrior=4; add T hp=2; attack T by=A mod=1",
        "add A mage=4 skills=thaumaturgy; add T; cast lightning-bolt T by=A enhance=1",
    ],
    "d100": [
        "option chain=hit; add A melee=70 weapon=sword; add T max_hp=14 armour=2; add B; attack T by=A",
        "add A brawl=80; add T dodge=40 hp=3; attack T by=A dodge",
        "add A shoot=70 weapon=rifle; add T armour=leather; attack T by=A range=100 light=dim mod=10",
        "option chain=hit; add A melee=85 weapon=axe; add T weapon=club; attack T by=A parry",
    ],
    "olympia": [
        "add A from=dwarf at=0,0 weapon=gladius; add T from=dwarf at=1,1 hp=5 malus=1; attack T by=A mod=-2",
        "add A from=elf at=0,0 weapon=bow ammo=3; add T at=4,0 wear=helmet; attack T by=A",
        "option reach=distance; add A ct=9 at=0,0 weapon=javelin; add T at=4,2 agi=2 cc=2; attack T by=A",
        "add A from=elf at=0,0; add T at=5,0 fm=7 hp=6; cast water-arrow T by=A",
    ],
    "descending-armour": ["add A from=ghoul strength=4; add T hp=2 armour=5; attack T by=A"],
    "attribute-pools": ["add A strength=5 melee=3 weapon=broadsword; add T from=raider; attack T by=A dodge"],
    "step-dice": ["add A from=captain; add T from=thug; effect T shaken; attack T by=A"],
}


def play_once(table, line):
    """Each step has dice of its own, so the same command after an undo is a new try."""
    table.do(line)
    events = table.fight.history.to_undo.events
    dropped = table.fight.state.combatants["t"].status in ("down", "dead")
    table.do("undo")
    landed = any(isinstance(it, Struck) and it.landed and it.target == "t" for it in events)
    return landed, sum(it.amount for it in events if isinstance(it, Hurt) and it.who == "t"), dropped


@pytest.mark.parametrize(("rules", "case"), [(rules, case) for rules in CASES for case in CASES[rules]])
def test_the_real_command_comes_out_as_the_odds_say(rules, case):
    *setup, line = case.split("; ")
    if (GAMES / f"{rules}.toml").exists():
        install(rules)
    table = Table(rules, *setup, seed=7)
    exact = table.do(f"odds {line}").outcome.odds
    assert 0.1 < exact["hit"] < 0.999, "a case in which the dice hardly matter proves little"
    hits, damages, drops = zip(*(play_once(table, line) for _ in range(TRIES)), strict=True)
    for chance, seen in ((exact["hit"], hits), (exact["drop"], drops)):
        spread = math.sqrt(chance * (1 - chance) / TRIES)
        assert sum(seen) / TRIES == pytest.approx(chance, abs=SIGMAS * spread + 1 / TRIES)
    mean = sum(damages) / TRIES
    spread = math.sqrt(sum((damage - mean) ** 2 for damage in damages)) / TRIES
    assert mean == pytest.approx(exact["mean_damage"], abs=SIGMAS * spread)


def test_an_opposed_roll_comes_out_as_the_odds_say():
    table = Table("ryf", "add A melee=3", "add T melee=2 weapon=mace")
    exact = table.do("odds disarm T by=A").outcome.odds
    results = [
        table.do("disarm T by=A").outcome.result for _ in range(TRIES) if table.do("set T weapon=mace")
    ]
    won = sum(result["success"] for result in results) / TRIES
    assert won == pytest.approx(exact["success"], abs=SIGMAS * 0.5 / math.sqrt(TRIES))
    # Being compared first must not bend the roll's own distribution.
    assert exact["mean"] == pytest.approx(6 + 3 + 5.5 / 0.972, abs=1e-4)
