"""The `set` verb: new values for a sheet, given outright or as so much more or less."""

from collections.abc import Mapping

from attrs import evolve as replace

from gmconsole.commands.act import Act
from gmconsole.commands.verb import Adjustment
from gmconsole.engine.entries import cap_pools
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.duration import Duration
from gmconsole.engine.schema.fields import Field
from gmconsole.engine.schema.value_types import Kind, ListOf, Number, Who, as_text
from gmconsole.i18n import Refusal, Term, _
from gmconsole.i18n.language import untranslated
from gmconsole.model.state import Value, Values


def set_values(act: Act) -> None:
    given, adjustments = act.command.sheet, act.command.adjustments
    if not (given or adjustments or "side" in act):
        raise Refusal(_("Nothing to set: type set WHO key=value."))
    if twice := next((it.key for it in adjustments if it.key in given), None):
        raise Refusal(_("“{key}” is given twice: keep one.", key=twice))
    for who in act.several():
        if "side" in act:
            _change_side(who, act.word("side"))
        values, was = dict(given), who.before.stats
        for adjustment in adjustments:
            values[adjustment.key] = _adjusted(who, adjustment, values)
        if values:
            _correct(who, values)
        for key in given:
            if (text := act.command.texts.get(key, "")).startswith("+") and was.get(key):
                act.log.explain("to add to it instead, type {key}+={n}", who=who, key=key, n=text[1:])


def _change_side(who: Fighter, side: str) -> None:
    if who.before.hazard:
        raise Refusal(_("{who} is a hazard, which belongs to no side.", who=who))
    if side == who.side:
        who.scene.log.confide("{who} stays on the side “{side}”", who=who, side=Term(side))
    else:
        who.scene.log.confide("{who} goes over to the side “{side}”", who=who, side=Term(side))
    who.side = side
    who.scene.rules.turns.change_side(who)


def _adjusted(who: Fighter, adjustment: Adjustment, so_far: Values) -> Value:
    scene, key = who.scene, adjustment.key
    field = next(field for field in scene.rules.fields if field.key == key)
    now = so_far[key] if key in so_far else _value_without_effects(who, key)
    try:
        if isinstance(field.kind, ListOf):
            return _adjusted_list(who, field.kind, now if isinstance(now, tuple) else (), adjustment)
        if not isinstance(now or field.kind.empty, int):
            raise Refusal(_("only a number or a list can be changed by so much: type {key}=VALUE.", key=key))
        if isinstance(field.kind, Duration):
            return max(0, int(str(now or 0)) + adjustment.sign * field.kind.read(adjustment.text, scene))
        return field.read(int(str(now or 0)) + adjustment.sign * Number().read(adjustment.text, scene), scene)
    except Refusal as refusal:
        raise Refusal(_("{key}: {reason}", key=key, reason=refusal)) from None


def _value_without_effects(who: Fighter, key: str) -> Value:
    """What the sheet gives, or else what the rules derive. An effect's bonus must not become lasting."""
    if (written := who.sheet.get(key, "")) != "" or key not in who.scene.rules.derived_keys:
        return written
    state = who.scene.state
    plain = replace(state.combatants[who.handle], sheet=who.sheet, marks=who.marks, effects=())
    state = replace(state, combatants={**state.combatants, who.handle: plain})
    return Scene(who.scene.rules, state, quiet=True)[who.handle].value(key)


def _adjusted_list(who: Fighter, kind: ListOf, now: tuple[Value, ...], adjustment: Adjustment) -> Value:
    scene = who.scene
    if isinstance(kind.kind, Number):
        amounts = [Number().read(part, scene) for part in adjustment.text.split(",")]
        if len(amounts) != len(now):
            raise Refusal(
                _("Cannot read “{text}”: write it as {form}.", text=adjustment.text[:40], form=kind.hint)
            )
        sums = [int(str(it)) + adjustment.sign * amount for it, amount in zip(now, amounts, strict=True)]
        return kind.read(as_text(sums), scene)
    items = list(now)
    for item in (kind.kind.read(part.strip(), scene) for part in adjustment.text.split(",")):
        if adjustment.sign > 0:
            items.append(item)
        elif item in items:
            items.remove(item)
        else:
            raise Refusal(
                _(
                    "{who} has no “{item}” to lose: the sheet has {items}.",
                    who=who,
                    item=kind.kind.show(item, scene),
                    items=", ".join(kind.kind.show(it, scene) for it in items) or "-",
                )
            )
    return kind.read(as_text(items), scene)


def _correct(who: Fighter, values: Values) -> None:
    scene = who.scene
    fields = [field for field in scene.rules.fields if field.key in values]
    shown = {field.key: who.value(field.key) for field in fields}
    before = {key: who.sheet.get(key, "") for key in values}
    logged = len(scene.events)
    who.set(**values)
    if any(field.vital for field in fields):
        who.mark(killed=0)
    if "weapon" in values:
        who.mark(empty_handed=0)
    cap_pools(who)
    scene.rules.corrected(who, before)
    # The new values are known only now, but their lines belong above whatever the rules made of them.
    consequences = scene.events[logged:]
    del scene.events[logged:]
    _log_changes(who, fields, shown, values)
    scene.events.extend(consequences)
    who.settle()


def _log_changes(who: Fighter, fields: list[Field], before: Mapping[str, Value], wanted: Values) -> None:
    scene, log = who.scene, who.scene.log
    alone = len(fields) == 1 and not _is_a_list_of_words(fields[0].kind)
    if not alone:
        log.confide("The sheet of {who} changes", who=who)
    for field in fields:
        old, new, key = before[field.key], who.value(field.key), Term(field.label)
        if isinstance(field.kind, ListOf) and _is_a_list_of_words(field.kind):
            _log_list(who, key, field.kind.kind, *(it if isinstance(it, tuple) else () for it in (old, new)))
            continue
        old, new = shown_as(field.kind, old, scene), shown_as(field.kind, new, scene)
        if alone:
            log.confide("{who}: {key} {before} → {after}", who=who, key=key, before=old, after=new)
        else:
            log.explain("{key}: {before} → {after}", who=who, key=key, before=old, after=new)
        if field.cap and isinstance(asked := wanted[field.key], int) and asked > who[field.key]:
            log.explain("that is the most: for more, set {key} too", who=who, key=field.cap)


def _log_list(who: Fighter, key: Term, kind: Kind, old: tuple[Value, ...], new: tuple[Value, ...]) -> None:
    scene, log = who.scene, who.scene.log
    lost, gained = list(old), []
    for item in new:
        if item in lost:
            lost.remove(item)
        else:
            gained.append(item)
    if len(lost) == len(gained) == 1:
        before, after = (shown_as(kind, item, scene) for item in (*lost, *gained))
        log.explain("{key}: {before} → {after}", who=who, key=key, before=before, after=after)
        return
    for item in lost:
        log.explain("{key}: − {item}", who=who, key=key, item=shown_as(kind, item, scene))
    for item in gained:
        log.explain("{key}: + {item}", who=who, key=key, item=shown_as(kind, item, scene))
    if old == new:
        log.explain("{key}: no change", who=who, key=key)
    elif not (lost or gained):
        log.explain("{key}: {item} comes first", who=who, key=key, item=shown_as(kind, new[0], scene))


def _is_a_list_of_words(kind: Kind) -> bool:
    return isinstance(kind, ListOf) and not isinstance(kind.kind, Number)


def shown_as(kind: Kind, value: Value, scene: Scene) -> str:
    """A value for the log. A word is kept in English as a term, so that the save reads in any language."""
    if value in ("", ()):
        return "-"
    with untranslated():
        text = kind.show(value, scene)
    return text if isinstance(kind, Who | Number) else Term(text)
