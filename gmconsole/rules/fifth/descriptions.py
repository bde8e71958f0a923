"""An ability or a spell in a few words, for the sheet and for lookup."""

from collections.abc import Iterator

from gmconsole.rules.fifth import spells
from gmconsole.rules.fifth.keys import EFFECT_KEYS, OCCASIONS, listed
from gmconsole.rules.fifth.sheet import LABELS, SHORT_NAMES
from gmconsole.rules.kit import (
    N_,
    Ability,
    Check,
    Fighter,
    Row,
    Switch,
    Value,
    Values,
    _,
    describe_ability,
    ngettext,
    parse_dice,
)

_ACTIONS = {"bonus": N_("bonus action"), "reaction": N_("reaction"), "legendary": N_("legendary action")}
_TRAITS = {
    "magic-resistance": N_("advantage on saves against magic"),
    "undead-fortitude": N_("a save may keep it at 1 hp"),
    "legendary-resistance": N_("resist makes a failed save a success"),
    "pack-tactics": N_("add adv when an ally is beside the target"),
    "evasion": N_("half damage from a Dexterity save, or none on a success"),
}
_WITH_DICE = {
    "damage": N_("{dice} damage"),
    "advantage_damage": N_("{dice} more with advantage"),
    "bloodied_damage": N_("{dice} while bloodied"),
}
_WITH_TYPES = {
    "unless": N_("but not after {types}"),
    "absorbs": N_("healed by {types}"),
    "drains": N_("{types} drains maximum hp"),
}
_FLAGS = {
    "ends": N_("saves again each turn"),
    "fragile": N_("ends on damage"),
    "concentration": N_("concentration"),
    "short_rest": N_("back at a short rest"),
}
_UNTOLD = ("ranged", "area", "spell", "level", "with", "magical", "of", "until", "needs", "remind")
_EFFECT_FLAGS = tuple(field.key for field in EFFECT_KEYS if isinstance(field.kind, Switch))
_SPECIALS = {
    "darts": N_("each dart hits by itself"),
    "drains": N_("heals the caster by half the damage"),
    "heals-all": N_("heals all hit points"),
    "kills": N_("kills a weak target, and damages any other"),
    "raises-max": N_("raises the maximum too"),
    "revives": N_("brings back the dead"),
    "stabilizes": N_("stabilizes the dying"),
}


def of_ability(who: Fighter, ability: Ability) -> str:
    keys = dict(_with_spell(who, ability.keys))
    text = keys.pop("text", "")
    parts = [*_use(keys), *_harm(keys), *_qualifiers(keys)]
    parts += [_("not applied: {text}", text=_(str(text)))] if text else []
    return ", ".join(filter(None, parts))


def of_spell(spell: Row) -> list[tuple[str, str]]:
    """Each fact with its label. The caster's numbers are not known."""
    save = _("half damage on a success") if spell["half"] else _("nothing on a success")
    effect = {key: value for key, value in spell.columns.items() if key in spells.EFFECT_COLUMNS}
    effect.pop("concentration", None)
    effect |= {"ends": 1} if spell["repeats_save"] else {}
    amount = _(", plus the spell modifier") if spell["adds_mod"] else ""
    facts = {
        _("level"): str(spell["level"] or _("cantrip")),
        _("takes"): _(_ACTIONS.get(spell.word("action"), N_("action"))),
        _("concentration"): _("yes") if spell["concentration"] else "",
        _("attack"): spell.word("spell_attack") and _(spell.word("spell_attack")),
        _("save"): spell.word("save") and f"{_(SHORT_NAMES[spell.word('save')])}, {save}",
        _("damage"): spell.word("damage") and _dice(spell.word("damage")) + amount,
        _("healing"): spell.word("heal") and spell.word("heal") + amount,
        _("temporary hp"): spell.word("temp"),
        _("types"): _words(spell.values, "types"),
        _("rays or darts"): str(spell["beams"] or ""),
        _("each higher level"): spell.word("per_level") and f"+{_dice(spell.word('per_level'))}",
        _("effect"): ", ".join(filter(None, (_effect(effect), *_qualifiers(effect)))),
        _("ends"): _words(spell.values, "cures"),
        _("most hp of a target"): str(spell["most_hp"] or ""),
        _("also"): _(_SPECIALS[special]) if (special := spell.word("special")) else "",
        _("later turns"): _("cast it again, with no slot") if spell.word("again") else "",
        _("not applied"): _("The console only logs this spell")
        if spells.is_only_logged(spell)
        else spell.word("text"),
    }
    return [(label, text) for label, text in facts.items() if text]


# Each of these takes out of `keys` what it has told.


def _use(keys: dict[str, Value]) -> Iterator[str]:
    if (action := str(keys.pop("action", ""))) in _ACTIONS:
        yield _(_ACTIONS[action])
    if keys.pop("on", ""):
        yield _("on a hit")
    if keys.get("cost") == "legendary:1":
        del keys["cost"]
    if slots := keys.pop("multiattack", ""):
        yield str(slots).replace(",", ", ").replace("|", "/")
    if (trait := str(keys.pop("trait", ""))) in _TRAITS:
        yield _(_TRAITS[trait])
    elif trait == "regeneration":
        yield _("regains {n} a turn", n=keys.pop("regen", 0))
    if "to_hit" in keys:
        yield _("{bonus} to hit", bonus=f"{keys.pop('to_hit'):+}")
    yield str(keys.pop("range", ""))


def _harm(keys: dict[str, Value]) -> Iterator[str]:
    for key, message in _WITH_DICE.items():
        if key in keys:
            yield _(message, dice=_dice(keys.pop(key)))
    further = _("{dice} damage", dice=_dice(keys.pop("save_damage"))) if "save_damage" in keys else ""
    outcome = " + ".join(filter(None, (further, _effect(keys))))
    if "save" not in keys:
        yield outcome
        return
    check = Check.parse(str(keys.pop("save")))
    score = _(SHORT_NAMES.get(check.stat.removesuffix("_save")) or LABELS[check.stat])
    save = _("DC {dc} {score} save", dc=check.vs, score=score)
    save = _("{save} for half", save=save) if keys.pop("half", "") else save
    yield _("{save} or {outcome}", save=save, outcome=outcome) if outcome else save


def _effect(keys: dict[str, Value]) -> str:
    names, rounds = _words(keys, "effect", " + "), keys.pop("rounds", "")
    keys.pop("effect", None)
    lasts = ngettext("{n} round", "{n} rounds", rounds) if isinstance(rounds, int) else rounds
    return f"{names} ({lasts})" if lasts else names


def _qualifiers(keys: dict[str, Value]) -> Iterator[str]:
    if "max_size" in keys:
        yield _("up to {size}", size=_(str(keys.pop("max_size"))))
    if "escape" in keys:
        yield _("escape DC {dc}", dc=keys.pop("escape"))
    if "adv_if" in keys:
        yield _("advantage if {why}", why=_(OCCASIONS[str(keys.pop("adv_if"))]))
    for key, message in _WITH_TYPES.items():
        if key in keys:
            yield _(message, types=_words(keys, key))
    yield from (_(message) for key, message in _FLAGS.items() if keys.pop(key, ""))
    if "worsens" in keys:
        yield _("then {condition}", condition=_(str(keys.pop("worsens"))))
    rest = {key: value for key, value in keys.items() if key not in (*_UNTOLD, *_WITH_TYPES)}
    yield from (flag for flag in _EFFECT_FLAGS if rest.pop(flag, ""))
    yield describe_ability(Ability("", rest))


def _words(keys: Values, key: str, between: str = ", ") -> str:
    return between.join(map(_, listed(keys, key)))


def _dice(text: Value) -> str:
    """
    >>> _dice("1d10+8[slashing]+2d4[fire]")
    '1d10+8 slashing + 2d4 fire'
    """
    dice = parse_dice(str(text))
    words = str(dice).replace("]+", "] + ")
    for label in dice.labels:
        words = words.replace(f"[{label}]", f" {_(label)}")
    return words


def _with_spell(who: Fighter, keys: Values) -> Values:
    spell = who.scene.tables.find("spells", str(keys["spell"])) if "spell" in keys else None
    if spell is None or "effect" in keys:
        return keys
    casting = spells.Casting(spell, int(str(keys.get("level", spell["level"]))))
    cast, beams = spells.keys_of(who, casting), spells.beams_of(who, casting)
    told = ("to_hit", "damage", "heal", "save", "half", "effect", "concentration")
    about = {key: value for key in ("action", "text") if (value := spell.word(key))}
    about |= {"range": f"×{beams}"} if beams > 1 else {}
    return {**{key: cast[key] for key in told if key in cast}, **about, **keys}
