"""Rule 7: what each condition does, and the effects that are ready-made."""

from collections.abc import Mapping

from attrs import Factory, frozen

from gmconsole.rules.fifth.keys import listed
from gmconsole.rules.kit import N_, Effect, Fighter, Values, _, fold


@frozen
class Condition:
    summary: str
    powers: Values = Factory(dict)
    """Keys of `effect`, and three that only conditions have: `incapacitated`, `fails` and `helpless`."""
    lasts: Values = Factory(dict)
    """The keys that a new effect of this name starts with."""
    aka: tuple[str, ...] = ()


_FROZEN: Values = {"incapacitated": 1, "fails": "str_save,dex_save", "against": "adv"}
_UNTIL_NEXT_TURN: Values = {"rounds": 1, "until": "start"}

READY_MADE: Mapping[str, Condition] = {
    "blinded": Condition(
        N_("Attacks with disadvantage, and is attacked with advantage."),
        {"dis": 1, "against": "adv"},
        aka=("blind",),
    ),
    "charmed": Condition(N_("Cannot attack the charmer."), aka=("charm",)),
    "deafened": Condition(N_("Hears nothing."), aka=("deaf", "deafen")),
    "frightened": Condition(
        N_("Disadvantage on attacks and checks, and cannot move closer."),
        {"disadvantage": "attacks,checks"},
        aka=("fright", "frighten"),
    ),
    "grappled": Condition(
        N_("Cannot move, and attacks all but the grappler with disadvantage."), aka=("grapple",)
    ),
    "incapacitated": Condition(N_("No actions, reactions or concentration."), {"incapacitated": 1}),
    "invisible": Condition(
        N_("Attacks with advantage, and is attacked with disadvantage."),
        {"advantage": "attacks,initiative", "against": "dis"},
        aka=("invis",),
    ),
    "paralyzed": Condition(
        N_("No actions. Fails Str and Dex saves. Attacked with advantage, and melee hits are critical."),
        {**_FROZEN, "helpless": 1},
        aka=("paralysed", "paralyze", "paralyse"),
    ),
    "petrified": Condition(
        N_("No actions. Fails Str and Dex saves. Attacked with advantage, but resists all damage."),
        {**_FROZEN, "resist": "all", "immune": "poisoned"},
        aka=("petrify",),
    ),
    "poisoned": Condition(
        N_("Disadvantage on attacks and checks."), {"disadvantage": "attacks,checks"}, aka=("poison",)
    ),
    "prone": Condition(
        N_("Attacks with disadvantage. Attacked with advantage in melee, with disadvantage from afar."),
        {"dis": 1, "against": "near"},
    ),
    "restrained": Condition(
        N_("Cannot move. Disadvantage on attacks and Dex saves, and is attacked with advantage."),
        {"disadvantage": "attacks,dex_save", "against": "adv"},
        aka=("restrain",),
    ),
    "stunned": Condition(
        N_("No actions. Fails Str and Dex saves, and is attacked with advantage."), _FROZEN, aka=("stun",)
    ),
    "unconscious": Condition(
        N_(
            "Prone, with no actions. Fails Str and Dex saves. Attacked with advantage, and melee hits are critical."
        ),
        {**_FROZEN, "helpless": 1},
    ),
    N_("bless"): Condition(
        N_("+1d4 on attacks and saves."), {"attack": "1d4", "saves": "1d4"}, {"rounds": 10}, ("blessed",)
    ),
    N_("bane"): Condition(
        N_("−1d4 on attacks and saves."), {"attack": "-1d4", "saves": "-1d4"}, {"rounds": 10}
    ),
    N_("dodge"): Condition(
        N_("Attacked with disadvantage, and has advantage on Dex saves."),
        {"against": "dis", "advantage": "dex_save"},
        _UNTIL_NEXT_TURN,
        ("dodging",),
    ),
    N_("help"): Condition(
        N_("Advantage on the next attack or check."),
        {"advantage": "attacks,checks", "once": 1},
        {"rounds": 1},
        ("helped",),
    ),
    N_("rage"): Condition(
        N_("Resists weapon damage. Advantage on Strength, and +2 to melee damage."),
        {"resist": "bludgeoning,piercing,slashing", "advantage": "str_check,str_save", "melee_damage": "2"},
        {"rounds": 100},
        ("raging",),
    ),
    "burning": Condition(N_("1d4 fire damage as each turn starts."), lasts={"bleed": "1d4[fire]"}),
}
_UNCONSCIOUS = ("unconscious", READY_MADE["unconscious"].powers)
_PRONE = ("prone", READY_MADE["prone"].powers)


def find(name: str) -> tuple[str, Values] | None:
    wanted = fold(name)
    known = wanted if wanted in READY_MADE else _by_other_name(wanted)
    return (
        (str(known), {**READY_MADE[known].lasts, "text": str(READY_MADE[known].summary)}) if known else None
    )


def _by_other_name(name: str) -> str:
    return next((known for known, it in READY_MADE.items() if name in it.aka or name == fold(_(known))), "")


def powers_of(effect: Effect) -> Values:
    known = READY_MADE.get(effect.name)
    return {**known.powers, **effect.keys} if known else effect.keys


def powers_on(who: Fighter) -> list[tuple[str, Values]]:
    """The name and the powers of each effect on `who`, and of the conditions that those imply."""
    if not who.effects and who.status != "down":
        return []
    powers = {effect.name: powers_of(effect) for effect in who.effects}
    if who.status == "down" or "unconscious" in powers:
        powers = dict([_UNCONSCIOUS, _PRONE, *powers.items()])
    if any("incapacitated" in keys for keys in powers.values()) or powers.keys() & {"grappled", "restrained"}:
        powers.pop("dodge", None)
    return list(powers.items())


def cause(who: Fighter, power: str) -> str:
    """The name of an effect that gives `who` that power, if any does."""
    return next((name for name, keys in powers_on(who) if power in keys), "")


def defences(who: Fighter, key: str) -> dict[str, str]:
    """What `who` has under `resist`, `immune` or `vulnerable`, each with the effect that gives it, if one does."""
    given = {word: name for name, keys in powers_on(who) for word in listed(keys, key)}
    return given | dict.fromkeys(who.words(key), "")


def holder_of(effect: Effect, bearer: Fighter) -> str:
    """The handle of the grappler or the charmer, if the effect names one."""
    return effect.needs or ("" if effect.anchor == bearer.handle else effect.anchor)
