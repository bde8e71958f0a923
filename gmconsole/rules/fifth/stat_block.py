"""A sheet as a stat block, abilities in a few words, and what the queue shows."""

from collections.abc import Iterator

from attrs import evolve as replace

from gmconsole.rules.fifth import actions, attacks, health, legendary_resistance, spells
from gmconsole.rules.fifth.keys import OCCASIONS, listed
from gmconsole.rules.fifth.sheet import (
    DETAILS,
    FIELDS,
    LABELS,
    SAVES,
    SCORE_GROUP,
    SCORES,
    SKILLS,
    modifier,
    score_behind,
)
from gmconsole.rules.kit import (
    N_,
    Ability,
    Fighter,
    QueueNote,
    SheetLine,
    Values,
    _,
    counts_actions,
    describe_ability,
    signed_parts,
)

_SHORT = dict(zip(SCORES, (N_("STR"), N_("DEX"), N_("CON"), N_("INT"), N_("WIS"), N_("CHA")), strict=True))
_FIELDS = {field.key: field for field in FIELDS}
_TRAITS = {
    "magic-resistance": N_("advantage on saves against magic"),
    "undead-fortitude": N_("a save may keep it at 1 hp"),
    "legendary-resistance": N_("resist makes a failed save a success"),
    "pack-tactics": N_("add adv when an ally is beside the target"),
    "evasion": N_("half damage from a Dexterity save, or none on a success"),
}
_ACTIONS = {"bonus": N_("bonus action"), "reaction": N_("reaction"), "legendary": N_("legendary action")}
_GROUPS = {"bonus": N_("Bonus actions"), "reaction": N_("Reactions"), "legendary": N_("Legendary actions")}
_TOLD_HERE = (
    *("to_hit", "ranged", "range", "area", "advantage_damage", "bloodied_damage", "save_damage", "max_size"),
    *(
        "multiattack",
        "spell",
        "level",
        "trait",
        "unless",
        "action",
        "with",
        "magical",
        "of",
        "until",
        "needs",
    ),
    *("adv_if", "absorbs", "drains", "remind", "short_rest", "escape", "worsens", "fragile", "ends"),
)


def lines(who: Fighter) -> Iterator[SheetLine]:
    kind = " ".join(filter(None, (_(who.word("size")), who.word("type"))))
    rank = (
        _("CR {cr} ({xp} XP)", cr=who.word("cr"), xp=who["xp"])
        if who.word("cr")
        else _("level {n}", n=who["level"])
    )
    yield SheetLine("", "", f"{kind[:1].upper()}{kind[1:]}, {rank}", key="type", layout="headline")
    armour = {name: part for name, part in attacks.armour_class(who).items() if part}
    why = signed_parts(armour) if len(armour) > 1 else ""
    yield SheetLine("", _("AC"), str(sum(armour.values())), why, "ac")
    yield SheetLine("", _("HP"), f"{who['hp']}/{who['max_hp']}", key="hp")
    yield from _those_set(who, "", ("temp_hp", "exhaustion", "concentrating"))
    yield SheetLine("", _("initiative"), f"{who['init_bonus']:+}", key="init_bonus")
    if who["attacks"] > 1:
        yield SheetLine("", _("attacks"), str(who["attacks"]), key="attacks")
    yield from _those_set(who, "", ("speed",))
    for score, short in _SHORT.items():
        yield SheetLine(
            _(SCORE_GROUP), _(short), str(who[score]), f"{modifier(who, score):+}", score, layout="score"
        )
    details = _(DETAILS)
    for keys, label in ((SAVES, _("saves")), (SKILLS, _("skills"))):
        if trained := [key for key in keys if who[key] != modifier(who, score_behind(key))]:
            names = (_(_SHORT[score_behind(key)] if key in SAVES else LABELS[key]) for key in trained)
            text = ", ".join(f"{name} {who[key]:+}" for name, key in zip(names, trained, strict=True))
            yield SheetLine(details, label, text, key=trained[0])
    yield from _those_set(who, details, ("vulnerable", "resist", "immune", "senses", "languages", "gear"))
    if any(who.given(key) is not None for key in ("spell_dc", "spell_attack", "spell_mod")):
        text = _("DC {dc}, {bonus} to hit", dc=who["spell_dc"], bonus=f"{who['spell_attack']:+}")
        yield SheetLine(details, _("spells"), text, key="spell_dc")


def _those_set(who: Fighter, group: str, keys: tuple[str, ...]) -> Iterator[SheetLine]:
    for key in keys:
        if value := who.value(key):
            field = _FIELDS[key]
            yield SheetLine(group, _(field.label), field.kind.show(value, who.scene), key=key)


def group_of(ability: Ability) -> str:
    keys = ability.keys
    if "trait" in keys:
        return _("Traits")
    return _(_GROUPS.get(str(keys.get("action")), N_("Spells") if "spell" in keys else N_("Actions")))


def queue_note(who: Fighter) -> QueueNote:
    if who.hazard:
        return QueueNote()
    details = []
    if health.is_dying(who):
        details.append(_("saves {passed}✓ {failed}✗", passed=who["successes"], failed=who["failures"]))
    if legendary_resistance.can_resist(who):
        details.append(_("may resist"))
    if name := who.word("concentration"):
        details.append(_("conc. {what}", what=_(name)))
    if who["temp_hp"]:
        details.append(_("+{n} temp", n=who["temp_hp"]))
    if left := actions.legendary_left(who):
        details.append(_("legendary {n}", n=left))
    return QueueNote(actions=_pips(who), details=tuple(details))


def _pips(who: Fighter) -> str:
    """The attacks that are left, then the bonus action; or, on the turns of others, a reaction that is spent."""
    if not (who.up and who.scene.running):
        return ""
    if not counts_actions(who):
        return "↩" if who["reaction_used"] else ""
    left = len(actions.slots_left(who))
    return ("●" * left if left < 6 else f"●×{left}") + "○" * (not left) + "◆" * (not who["bonus_used"])


def describe(who: Fighter, ability: Ability) -> str:
    keys = _with_spell(who, ability.keys)
    parts = [_(_ACTIONS[action])] if (action := str(keys.get("action"))) in _ACTIONS else []
    if "multiattack" in keys:
        parts.append(", ".join(slot.replace("|", "/") for slot in listed(keys, "multiattack")))
    if (trait := str(keys.get("trait"))) in _TRAITS:
        parts.append(_(_TRAITS[trait]))
    elif trait == "regeneration":
        stopped = ", ".join(map(_, listed(keys, "unless")))
        parts.append(_("regains {n} a turn", n=keys.get("regen", 0)))
        parts += [_("but not after {types}", types=stopped)] if stopped else []
    if "to_hit" in keys:
        parts.append(_("{bonus} to hit", bonus=f"{keys['to_hit']:+}"))
    parts += [str(keys["range"])] if "range" in keys else []
    told = (
        *_TOLD_HERE,
        "text",
        *["regen"] * ("trait" in keys),
        *["cost"] * (keys.get("cost") == "legendary:1"),
    )
    parts.append(
        describe_ability(replace(ability, keys={key: it for key, it in keys.items() if key not in told}))
    )
    for key, message in (
        ("advantage_damage", N_("{value} more with advantage")),
        ("bloodied_damage", N_("{value} while bloodied")),
        ("save_damage", N_("{value} more on a failed save")),
        ("escape", N_("escape DC {value}")),
    ):
        parts += [_(message, value=keys[key])] if key in keys else []
    parts += [_("saves again each turn")] if "ends" in keys else []
    parts += [_("then {condition}", condition=_(str(keys["worsens"])))] if "worsens" in keys else []
    parts += [_("ends on damage")] if "fragile" in keys else []
    parts += [_("advantage if {why}", why=_(OCCASIONS[str(keys["adv_if"])]))] if "adv_if" in keys else []
    for key, message in (("absorbs", N_("healed by {types}")), ("drains", N_("{types} drains maximum hp"))):
        parts += [_(message, types=", ".join(map(_, listed(keys, key))))] if key in keys else []
    parts += [_("back at a short rest")] if "short_rest" in keys else []
    parts += [_("up to {size}", size=_(str(keys["max_size"])))] if "max_size" in keys else []
    parts += [_("not applied: {text}", text=_(str(keys["text"])))] if "text" in keys else []
    return ", ".join(filter(None, parts))


def _with_spell(who: Fighter, keys: Values) -> Values:
    spell = who.scene.tables.find("spells", str(keys["spell"])) if "spell" in keys else None
    if spell is None or "effect" in keys:
        return keys
    cast = spells.keys_of(who, spells.Casting(spell, int(str(keys.get("level", spell["level"])))))
    told = ("to_hit", "damage", "heal", "save", "half", "effect", "concentration")
    about = {key: value for key in ("action", "text") if (value := spell.word(key))}
    return {**{key: cast[key] for key in told if key in cast}, **about, **keys}
