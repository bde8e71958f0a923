"""A sheet as a stat block, and what the queue shows."""

from collections.abc import Iterator

from gmconsole.rules.fifth import actions, attacks, health, legendary_resistance
from gmconsole.rules.fifth.sheet import (
    DETAILS,
    FIELDS,
    LABELS,
    SAVES,
    SCORE_GROUP,
    SHORT_NAMES,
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
    _,
    counts_actions,
    signed_parts,
)

_FIELDS = {field.key: field for field in FIELDS}
_GROUPS = {"bonus": N_("Bonus actions"), "reaction": N_("Reactions"), "legendary": N_("Legendary actions")}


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
    for score, short in SHORT_NAMES.items():
        yield SheetLine(
            _(SCORE_GROUP), _(short), str(who[score]), f"{modifier(who, score):+}", score, layout="score"
        )
    details = _(DETAILS)
    for keys, label in ((SAVES, _("saves")), (SKILLS, _("skills"))):
        if trained := [key for key in keys if who[key] != modifier(who, score_behind(key))]:
            names = (_(SHORT_NAMES[score_behind(key)] if key in SAVES else LABELS[key]) for key in trained)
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
            text = ", ".join(map(_, who.words(key))) or field.kind.show(value, who.scene)
            yield SheetLine(group, _(field.label), text, key=key)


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
    if (left := actions.legendary_left(who)) and who.handle != who.scene.queue.turn:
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
