"""The GM's last word on a sheet, a name or a weapon."""

from gmconsole.commands.act import Act
from gmconsole.commands.common.fields import sheet_keys, sheet_values
from gmconsole.commands.verb import SEVERAL, WHO, Param, Verb
from gmconsole.engine.entries import cap_pools
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.hands import WEAPON
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Item, Kind, ListOf, Name, Side, as_text
from gmconsole.i18n import N_, Refusal, Term, _, fold
from gmconsole.model.state import Value, Values


class _LongName(Name):
    spans = True


def set_values(act: Act) -> None:
    values = sheet_values(act)
    if not values and "side" not in act:
        raise Refusal(_("Nothing to set: type set WHO key=value."))
    for who in act.several():
        act.log.confide("{who} is corrected", who=who)
        if "side" in act:
            who.side = act.word("side")
            act.log.explain(
                "{key}: {before} → {after}",
                who=who,
                key=N_("Side"),
                before=Term(who.before.side),
                after=Term(who.side),
            )
            act.scene.rules.turns.change_side(who)
        _correct(who, values)


def _correct(who: Fighter, values: Values) -> None:
    rules = who.scene.rules
    fields = [field for field in rules.fields if field.key in values]
    shown = {field.key: who.value(field.key) for field in fields}
    before = {key: who.sheet.get(key, "") for key in values}
    who.set(**values)
    if any(field.vital for field in fields):
        who.mark(killed=0)
    if "weapon" in values:
        who.mark(empty_handed=0)
    cap_pools(who)
    rules.corrected(who, before)
    for field in fields:
        old, new = (_text(field.kind, value, who.scene) for value in (shown[field.key], who.value(field.key)))
        who.scene.log.explain(
            "{key}: {before} → {after}", who=who, key=Term(field.label), before=old, after=new
        )
        if field.cap and isinstance(wanted := values[field.key], int) and wanted > who[field.key]:
            who.scene.log.explain("that is the most: for more, set {key} too", who=who, key=field.cap)
    who.settle()


def _text(kind: Kind, value: Value, scene: Scene) -> str:
    """Nothing is translated here, since the save must read in any language: so a list keeps its ids."""
    text, item = as_text(value), kind.kind if isinstance(kind, ListOf) else kind
    if isinstance(item, Item) and (row := scene.tables.find(item.table, text)):
        return row.label
    return scene.state.names.get(text[1:], text) if text.startswith("@") else text or "-"


def rename(act: Act) -> None:
    who, name = act.who(), act.word("name")
    if any(fold(other.name) == fold(name) and other is not who for other in act.scene.everyone):
        raise Refusal(_("There is already a “{name}” in the fight: choose another name.", name=name))
    act.log.confide("{old} is now called {who}", who=who, old=who.name)
    who.name = name


def kill(act: Act) -> None:
    named = act.several()
    if all(who.status == "dead" for who in named):
        raise Refusal(_("{who} is dead already.", who=named[0]))
    for who in named:
        who.kill()


def weapon(act: Act) -> None:
    scene, name = act.scene, act.word("name")
    if "," in name or name.startswith("@") or fold(name) in ("none", "-", "auto"):
        raise Refusal(_("“{name}” cannot name a weapon: use plain words, without commas.", name=name))
    known = scene.tables.find("weapons", name)
    if (model := act.row("from", "weapons") or known) is None:
        raise Refusal(_("Say which weapon it is like: type weapon NAME from=WEAPON."))
    changes = {key: act.value(key) for key in act.command.texts if key != "from"}
    weapon_id = known.id if known else "-".join(name.lower().split())
    scene.tables.define("weapons", weapon_id, {"name": name, **model.columns, **changes})
    act.log.confide("{name} is a weapon of this fight, like {model}", name=name, model=model)
    for key, value in changes.items():
        act.log.explain(
            "{key}: {before} → {after}",
            key=key,
            before=as_text(model.value(key)) or "-",
            after=as_text(value) or "-",
        )
    for who in scene.everyone:
        if weapon_id in who.words("weapon"):
            who.refresh()


def verbs(rules: RuleSet) -> tuple[Verb, ...]:
    side = Param("side", Side(), N_("the side that it fights on"), label=N_("side"))
    table = rules.tables.get("weapons")
    columns = tuple(Param(key, kind) for key, kind in table.columns.items()) if table else ()
    own_weapon = Verb(
        "weapon",
        N_("Make a weapon of your own, kept in this fight's save"),
        weapon,
        (Param("name", _LongName()),),
        (Param("from", WEAPON, N_("the weapon that it is like")), *columns),
    )
    return (
        Verb("set", N_("Change any value of a sheet"), set_values, (SEVERAL,), (*sheet_keys(rules), side)),
        Verb(
            "rename",
            N_("Give someone another name; the handle stays"),
            rename,
            (WHO, Param("name", _LongName())),
        ),
        Verb("kill", N_("Someone is dead, whatever the sheet says"), kill, (SEVERAL,)),
        *([own_weapon] if table else []),
    )
