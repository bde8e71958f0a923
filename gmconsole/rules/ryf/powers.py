"""Rules 20 and 25: powers, techniques and potions. Each is an ability of the sheet, or a row of the stock tables."""

from collections.abc import Callable, Iterable, Iterator
from typing import cast

from attrs import evolve

from gmconsole.commands.common.use import ROLLS, use_ability
from gmconsole.rules.kit import (
    BY,
    FORCE,
    MOD,
    N_,
    TARGETS,
    Ability,
    Act,
    Fighter,
    Flag,
    Game,
    Number,
    Param,
    Refusal,
    Row,
    Scene,
    Term,
    Text,
    Verb,
    _,
    abilities,
    counters,
    use_verb,
)
from gmconsole.rules.ryf import rolls
from gmconsole.rules.ryf.sheet import LABELS
from gmconsole.rules.ryf.turns import pay

EFFECTS = (N_("warded"), N_("hardened"), N_("regenerating"))
"""Those of the stock tables that no other game has, named here so that they are translated."""


class _PowerName(Text):
    """Any words. Those that are a known power and then its targets are refused, so that they read as those."""

    hint = "NAME"

    def read(self, text: str, scene: Scene) -> str:
        name, rest = _split(text, lambda name: _is_known(name, scene))
        if rest and _are_targets(rest, scene):
            raise Refusal(_("Name the targets of {ability}, or put free text in quotes.", ability=name))
        return text

    def offers(self, scene: Scene, who: Fighter | None) -> Iterable[tuple[str, str]]:
        own = [(it.name, "") for it in who.abilities if scene.rules.is_usable(it)] if who else []
        return [*own, *((row.id, str(row)) for row in scene.tables.rows("powers"))]


def _is_known(name: str, scene: Scene) -> bool:
    is_an_ability = any(who.abilities and abilities.named(who, name) for who in scene.everyone)
    return is_an_ability or scene.tables.find_translated("powers", name) is not None


def _are_targets(text: str, scene: Scene) -> bool:
    try:
        TARGETS.kind.read(text, scene)
    except Refusal:
        return False
    return True


def _split(text: str, is_a_name: Callable[[str], object]) -> tuple[str, str]:
    """The longest run of first words that is a name, and the words after it."""
    words = text.split()
    length = next((n for n in range(min(len(words), 8), 0, -1) if is_a_name(" ".join(words[:n]))), len(words))
    return " ".join(words[:length]), " ".join(words[length:])


def _ability_of(row: Row, scene: Scene, **price: str) -> Ability:
    """A row of the powers or the potions, whose other columns are keys of `ability`."""
    keys = {
        key: value for key, value in row.columns.items() if key not in ("cost", "technique", "difficulty")
    }
    return cast("Game", scene.rules).checked_ability(Ability(str(row.label), {**price, **keys}), scene)


def _stock_power(row: Row, scene: Scene) -> Ability:
    cost = f"{'energy' if row['technique'] else 'mana'}:{row['cost']}"
    return _ability_of(row, scene, cost=cost, check=f"mind,power:{row['difficulty']}")


def _stock_potion(row: Row, counter: str, scene: Scene) -> Ability:
    return _ability_of(row, scene, cost=f"{counter}:1", action="minor")


def at_hand(who: Fighter) -> Iterator[tuple[str, Ability]]:
    """The potions that `who` carries and, for one trained in power, the stock powers."""
    scene = who.scene
    for counter in who.counters:
        if counter.value and (row := scene.tables.find_translated("potions", counter.name)):
            yield "use", _stock_potion(row, counter.name, scene)
    if who["power"]:
        rows = scene.tables.rows("powers")
        yield from (("power", _stock_power(row, scene)) for row in rows if not abilities.named(who, row.id))


def _use(act: Act, who: Fighter, ability: Ability) -> None:
    """Rule 20: encumbrance hinders the roll of a power, but not that of a technique."""
    who.mark(burdened=int(abilities.cost_of(ability)[0] != "energy"))
    use_ability(act, who, ability)
    who.mark(burdened=0)


def _power(act: Act) -> None:
    if "cost" in act and "vs" in act:
        _improvise(act)
        return
    scene, who = act.scene, act.named_actor()
    name, rest = _split(act.word("name"), lambda name: _is_known(name, scene))
    ability, stock = abilities.named(who, name), scene.tables.find_translated("powers", name)
    if ability is None and stock:
        ability = _stock_power(stock, scene)
    if ability is None or "cost" in act or "vs" in act or "technique" in act:
        raise Refusal(
            _("Name one of the abilities of {who} or a stock power, or type power NAME cost=N vs=N.", who=who)
        )
    if rest:
        TARGETS.kind.read(rest, scene)  # Raises a refusal that says what is wrong with the targets.
    if "targets" not in act and ("damage" in ability.keys or "save" in ability.keys):
        raise Refusal(_("This power needs a target: type power {power} TARGET.", power=name))
    who.mark(edge=int("edge" in act))
    _use(act, who, ability)
    who.mark(edge=0)


def _improvise(act: Act) -> None:
    """A power whose effect is left to the GM. The cost is paid whether it works or not."""
    who, technique = act.actor(), "technique" in act
    pay(who, major=1)
    pool = "energy" if technique else "mana"
    before, label = who[pool], Term(LABELS[pool])
    if act["cost"] > before:
        act.scene.forbid("{who} cannot pay for that ({pool}: {n}).", rule=20, who=who, pool=label, n=before)
    headline = N_("{who} uses a technique: {name}") if technique else N_("{who} uses a power: {name}")
    name = " ".join(filter(None, (act.word("name"), act.command.spelling.get("targets"))))
    act.log.announce(headline, rule=20, who=who, name=name)
    who.spend(pool, act["cost"])
    act.log.tell("{pool}: {before} → {after}", who=who, pool=label, before=before, after=who[pool])
    asked = rolls.own_call(act, who, "mind", "power", {} if technique else rolls.burden(who))
    rolls.attempt(act, who, asked, act["vs"], rule=20)


def _potions_of(who: Fighter) -> list[str]:
    return [it.name for it in who.counters if who.scene.tables.find_translated("potions", it.name)]


def _potion_or_text(act: Act) -> None:
    """A stock potion is drunk by one who counts some. Any other words take the minor action, and are logged."""
    scene, who, text = act.scene, act.actor(), act.word("text")
    name, rest = _split(text, lambda name: scene.tables.find_translated("potions", name))
    potion = None if "text" in act.command.quoted else scene.tables.find_translated("potions", name)
    counter = potion and (counters.find(who, potion.id) or counters.find(who, name))
    if potion and counter:
        targets = {"targets": TARGETS.kind.read(rest, scene)} if rest else {}
        drink = Act(scene, evolve(act.command, values={**act.command.values, **targets}))
        use_ability(drink, who, _stock_potion(potion, counter.name, scene))
        return
    pay(who, minor=1)
    act.log.announce("{who} uses {what}", rule=7, who=who, what=text)
    if potion:
        command = f"count {who.handle} {potion.id} 1"
        act.log.explain(
            "{who} carries none, so nothing is applied: see {command}", 25, who=who, command=command
        )


VERBS = (
    use_verb(
        _potion_or_text,
        summary=N_("Use an ability; or, as a minor action, a potion, a device, dropping or handing over"),
        with_ability=_use,
        carried=_potions_of,
        spells=("powers", "power"),
        aka=("usar", "activar", "tomar", "dar"),
        rule=7,
    ),
    use_verb(
        None,
        name="invoke",
        summary=N_("Use an ability; unlike use, it never takes free text"),
        with_ability=_use,
    ),
    Verb(
        "power",
        N_("Major: use an ability or a stock power; with cost= and vs=, any other"),
        _power,
        (Param("name", _PowerName()), TARGETS),
        (
            Param("cost", Number(0), N_("the mana or energy that it takes"), aka=("coste",)),
            rolls.DIFFICULTY,
            BY,
            MOD,
        ),
        (
            Flag("technique", N_("it takes energy, and encumbrance does not hinder it"), ("técnica",)),
            rolls.EDGE,
            FORCE,
        ),
        ROLLS,
        aka=("poder", "conjuro"),
        example="power fire-bolt g2",
        rule=20,
    ),
)
