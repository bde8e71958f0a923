"""Rules 12 to 15 and 18: casting, resisting, effects that last by the clock, and spells made in play."""

from gmconsole.rules.kit import (
    BY,
    FORCE,
    MOD,
    N_,
    Act,
    Effect,
    Fighter,
    Item,
    Param,
    Refusal,
    Row,
    Scene,
    Term,
    Verb,
    Who,
    Word,
    _,
    ability_use,
    effects,
    hours,
    now,
)
from gmconsole.rules.olympia import blows, grid, turns
from gmconsole.rules.olympia.sheet import CHANGES, CHARACTERISTICS, TABLES, changes_of


def _cast(act: Act) -> None:
    caster, spell = act.actor(), act.scene.tables.row("spells", act.word("spell"))
    target = act.target() if "target" in act else caster
    cells = _check_range(caster, target, spell)
    if caster["mana"] < spell["mana"]:
        values = {"spell": spell, "cost": spell["mana"], "left": caster["mana"]}
        act.scene.forbid("{who} has {left} mana, and {spell} costs {cost}.", 12, who=caster, **values)
    caster.spend("mana", spell["mana"])
    if spell.word("kind") == "offensive":
        turns.begin_attack(caster, target)
        _announce(caster, target, spell)
        _offensive(act, caster, target, spell, cells)
    else:
        turns.spend_action(caster)
        _announce(caster, target, spell)
        _take_effect(caster, target, spell, resisting=0)


def _check_range(caster: Fighter, target: Fighter, spell: Row) -> int:
    """Rule 12. Gives the distance."""
    if spell.word("range") == "self" and target is not caster:
        raise Refusal(_("Only the caster can receive {spell}: leave out the target.", spell=spell))
    if target is caster and (spell.word("kind") == "offensive" or spell.word("range") == "melee"):
        raise Refusal(_("Someone else must receive {spell}: name a target.", spell=spell))
    cells = grid.between(caster, target)
    if spell.word("range") == "melee" and cells > 1:
        raise Refusal(
            _(
                "Not in contact: {target} is at distance {n}, and {spell} needs a touch.",
                target=target,
                n=cells,
                spell=spell,
            )
        )
    grid.check_sees(caster, cells)
    return cells


def _announce(caster: Fighter, target: Fighter, spell: Row) -> None:
    log = caster.scene.log
    ability_use.count_use(caster, str(spell.label))
    if target is caster:
        log.announce("{who} casts {spell}", rule=12, who=caster, spell=spell)
    else:
        log.announce("{who} casts {spell} on {target}", rule=12, who=caster, target=target, spell=spell)
    log.conclude("{n} mana", who=caster, n=spell["mana"])


def _offensive(act: Act, caster: Fighter, target: Fighter, spell: Row, cells: int) -> None:
    """Rule 13: will against will, if the spell gets there at all."""
    needed = act.scene.number("spell-carry") * (cells - 1)
    if needed:
        act.log.conclude("distance {cells} needs {n}", rule=13, who=caster, cells=cells, n=needed)
    attack, defence = (N_("will"), caster["fm"]), (N_("will"), target["fm"])
    if not blows.contest(
        act, caster, target, attack, defence, 13, least=(needed, N_("the spell is lost"), 13)
    ):
        return
    values = {"m": caster["m"], "other": target["m"], "bonus": spell["bonus"]}
    act.log.explain(
        "damage: {m} magic -{other} magic +{bonus} spell", 13, who=caster, target=target, **values
    )
    blows.wound(caster, target, caster["m"] - target["m"] + spell["bonus"], spell.label)
    _take_effect(caster, target, spell, resisting=target["fm"])


def _take_effect(caster: Fighter, target: Fighter, spell: Row, resisting: int) -> None:
    """Rules 14 and 15. `resisting` is the target's will, which a defensive spell counts as 0."""
    scene = caster.scene
    if target.status == "dead":
        return
    if spell.word("heals"):
        ability_use.mend([target], caster[spell.word("heals")])
    if name := spell.word("effect"):
        changes = changes_of(scene.tables.row("effects", name))
        lasts = 60 * max(1, scene.number("effect-hours") + caster["fm"] - resisting)
        scene.log.tell(
            "{who}: {effect} for {time}", rule=15, who=target, effect=Term(name), time=hours(lasts)
        )
        effects.begin(target, Effect(name, expires=now(scene) + lasts, changes=changes))


def _make_spell(act: Act) -> None:
    """The characteristics among the keys are what its effect changes."""
    tables, name = act.scene.tables, act.word("name")
    known = tables.find("spells", name)
    if (model := act.row("from", "spells") or known) is None and "kind" not in act:
        raise Refusal(
            _("Say which spell it is like, or its kind: type spell NAME from=SPELL, or kind=defensive.")
        )
    spell_id = known.id if known else "-".join(name.lower().split())
    given = {key: act.value(key) for key in act.command.texts if key != "from"}
    columns = {"mana": 0, "range": "sight", **(model.columns if model else {})}
    columns |= {key: value for key, value in given.items() if key not in CHANGES}
    if changes := {key: value for key, value in given.items() if key in CHANGES}:
        inherited = tables.row("effects", str(columns["effect"])).columns if columns.get("effect") else {}
        tables.define("effects", spell_id, {"name": name, **inherited, **changes})
        columns["effect"] = spell_id
    tables.define("spells", spell_id, {"name": name, **columns})
    act.log.confide("{name} is a spell of this fight", rule=18, name=name)
    shown = {key: value for key, value in {**columns, **changes}.items() if value != spell_id}
    act.log.explain("{changes}", changes=" ".join(f"{key}={value}" for key, value in shown.items()))


class _SpellName(Word):
    spans = True

    def read(self, text: str, scene: Scene) -> str:
        super().read(text, scene)
        return text.strip()


SPELL = Verb(
    "spell",
    N_("Make a spell of your own, kept in this fight's save"),
    _make_spell,
    (Param("name", _SpellName()),),
    (
        Param("from", Item("spells", N_("spell"), "SPELL"), N_("the spell that it is like")),
        *(Param(key, kind) for key, kind in TABLES["spells"].columns.items()),
        *(
            Param(it.key, CHANGES[it.key], N_("added while its effect lasts"), aka=it.aka, label=it.label)
            for it in CHARACTERISTICS
        ),
    ),
    example="spell weakness kind=offensive mana=5 f=-2",
    rule=18,
)
CAST = Verb(
    "cast",
    N_("Cast a spell; without a target, on oneself"),
    _cast,
    (
        Param("spell", Item("spells", N_("spell"), "SPELL")),
        Param("target", Who(hint="TARGET"), optional=True),
    ),
    (BY, MOD),
    (FORCE,),
    blows.ROLLS,
    aka=("lancer", "sort"),
    example="cast stone-spike g2",
    rule=12,
)
