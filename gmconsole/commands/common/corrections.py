"""The GM's last word on a name, a death or a weapon."""

from gmconsole.commands.act import Act
from gmconsole.commands.common.fields import sheet_keys
from gmconsole.commands.common.set_values import set_values, shown_as
from gmconsole.commands.verb import ANY_ONE, ANY_SEVERAL, SEVERAL, Param, Verb
from gmconsole.engine.hands import WEAPON
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.schema.fields import column_label
from gmconsole.engine.schema.value_types import Name, Side
from gmconsole.i18n import N_, Refusal, Term, _, fold
from gmconsole.i18n.text import spelling


class _LongName(Name):
    spans = True


def rename(act: Act) -> None:
    who, name = act.who(), act.word("name")
    others = (act.scene[handle] for handle in act.scene.state.combatants if handle != who.handle)
    if any(spelling(other.name) == spelling(name) for other in others):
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
    columns = scene.rules.tables["weapons"].columns
    changes = {key: act.value(key) for key in act.command.texts if key != "from"}
    weapon_id = known.id if known else "-".join(name.lower().split())
    scene.tables.define("weapons", weapon_id, {"name": name, **model.columns, **changes})
    act.log.confide("{name} is a weapon of this fight, like {model}", name=name, model=model)
    for key, value in changes.items():
        act.log.explain(
            "{key}: {before} → {after}",
            key=Term(column_label(scene.rules.fields, key)),
            before=shown_as(columns[key], model.value(key), scene),
            after=shown_as(columns[key], value, scene),
        )
    for who in scene.everyone:
        if weapon_id in who.words("weapon"):
            who.refresh()


def verbs(rules: RuleSet) -> tuple[Verb, ...]:
    side = Param("side", Side(), N_("the side that it fights on"), label=N_("side"))
    table = rules.tables.get("weapons")
    columns = tuple(
        Param(key, kind, label=column_label(rules.fields, key))
        for key, kind in (table.columns.items() if table else ())
    )
    own_weapon = Verb(
        "weapon",
        N_("Make a weapon of your own, kept in this fight's save"),
        weapon,
        (Param("name", _LongName()),),
        (Param("from", WEAPON, N_("the weapon that it is like")), *columns),
    )
    return (
        Verb(
            "set",
            N_("Change any value of a sheet"),
            set_values,
            (ANY_SEVERAL,),
            (*sheet_keys(rules), side),
            relative=True,
            example="set Ana max_hp+=3" if "max_hp" in rules.fields_by_name else "",
        ),
        Verb(
            "rename",
            N_("Give someone another name; the handle stays"),
            rename,
            (ANY_ONE, Param("name", _LongName())),
        ),
        Verb("kill", N_("Someone is dead, whatever the sheet says"), kill, (SEVERAL,)),
        *([own_weapon] if table else []),
    )
