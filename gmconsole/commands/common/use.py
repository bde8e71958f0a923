"""`use`: one of the actor's abilities, or anything else as free text."""

from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches

from attrs import evolve

from gmconsole.commands.act import Act, check_alive, counts_actions
from gmconsole.commands.common.health import check_curable
from gmconsole.commands.verb import BY, FORCE, MOD, Flag, Param, Verb
from gmconsole.engine import abilities, ability_use
from gmconsole.engine.counters import name_key
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Text, Who
from gmconsole.i18n import N_, Refusal, _, translate, unknown
from gmconsole.i18n.names import names_of
from gmconsole.i18n.text import is_slip_for
from gmconsole.model.state import Ability

UseAbility = Callable[[Act, Fighter, Ability], None]
Carried = Callable[[Fighter], Iterable[str]]
"""The names of what someone carries and the game lets them `use`, such as potions."""
TARGETS = Param("targets", Who(several=True, hint="TARGETS"), optional=True)
ROLLS = ("dmg", "sv", "roll", "rounds")
_ALIKE = 0.75
_SHORTEST_START = 3


class AbilityWords(Text):
    """An ability's name or free text. Words that go on after a name are refused, so that they read as targets."""

    hint = "NAME"

    def __init__(self, carried: Carried) -> None:
        super().__init__()
        self._carried = carried

    def read(self, text: str, scene: Scene) -> str:
        words = text.split()
        if len(words) > 1:
            known = {name_key(it.name) for who in scene.state.combatants.values() for it in who.abilities}
            starts = (" ".join(words[:length]) for length in range(1, len(words)))
            if name_key(text) not in known and (
                name := next((it for it in starts if name_key(it) in known), "")
            ):
                raise Refusal(_("Name the targets of {ability}, or put free text in quotes.", ability=name))
        return text

    def read_quoted(self, text: str, scene: Scene) -> str:
        return text

    def offers(self, scene: Scene, who: Fighter | None) -> Iterable[tuple[str, str]]:
        usable = [it for it in who.abilities if scene.rules.is_usable(it)] if who else []
        own = [(it.name, "" if it.ready else _("spent")) for it in usable]
        others = ((it.name, owner.name) for owner, it in _out_of_turn(scene) if owner is not who and it.ready)
        items = ((name, "") for name in (self._carried(who) if who else ()))
        return [*own, *items, *others]


def _out_of_turn(scene: Scene) -> list[tuple[Fighter, Ability]]:
    """The abilities that are used on the turns of others, each with its owner."""
    actions = (*scene.rules.actions_out_of_turn, *scene.rules.actions_between_turns)
    owners = scene.everyone if actions else ()
    return [(who, it) for who in owners for it in who.abilities if it.keys.get("action") in actions]


def _by_its_owner(act: Act) -> Act:
    """A reaction or a legendary action that only one combatant has needs no `by=`."""
    text = act.word("text")
    if "by" in act or abilities.named(act.named_actor(), text):
        return act
    owners = [who for who, it in _out_of_turn(act.scene) if name_key(it.name) == name_key(text)]
    if len(owners) != 1:
        return act
    values = {**act.command.values, "by": f"@{owners[0].handle}"}
    return Act(act.scene, evolve(act.command, values=values), act.entry_source)


def use_ability(act: Act, who: Fighter, ability: Ability) -> None:
    """The usual way. `who` has been named, but not yet checked."""
    if "mod" in act and "check" not in ability.keys:
        raise Refusal(_("{ability} has no check for mod= to change: leave it out.", ability=ability.name))
    act.actor(any_time=ability.keys.get("action") == "none")
    ability_use.use(who, ability, targets_of(act, who, ability), act["mod"])


def targets_of(act: Act, who: Fighter, ability: Ability) -> list[Fighter]:
    targets = act.several("targets") or [who]
    if who.hazard and targets == [who]:
        if any(key in ability.keys for key in ("damage", "heal", "effect", "save")):
            raise Refusal(_("A hazard is never a target: say whom {ability} strikes.", ability=ability.name))
        return []
    return [check_curable(it) if "heal" in ability.keys else check_alive(it) for it in targets]


def _free_text(act: Act) -> None:
    who = act.actor()
    if counts_actions(who) and not who.hazard:
        act.scene.rules.spend_action(who, "")
    act.log.announce("{who} uses {what}", who=who, what=act.word("text"))


def use_verb(
    free_text: Callable[[Act], None] | None = _free_text,
    *,
    summary: str = N_("Use an ability, or log any other action"),
    name: str = "use",
    with_ability: UseAbility = use_ability,
    carried: Carried = lambda who: (),
    spells: tuple[str, str] | None = None,
    keys: tuple[Param, ...] = (),
    flags: tuple[Flag, ...] = (),
    rolls: tuple[str, ...] = ROLLS,
    aka: tuple[str, ...] = (),
    rule: int = 0,
) -> Verb:
    """`free_text` finds the words under `text`. Without it, the words must name an ability.

    `spells` is a table and the verb for its rows, to which the log points when free text names one of them.
    """

    def use(act: Act) -> None:
        quoted = "text" in act.command.quoted and "targets" not in act
        act = act if quoted else _by_its_owner(act)
        who, text = act.named_actor(), act.word("text")
        if free_text and quoted and not (act.command.typed or "mod" in act):
            free_text(act)
        elif ability := abilities.named(who, text):
            if not act.scene.rules.is_usable(ability):
                raise Refusal(
                    _("{ability} applies by itself, and is not used by name.", ability=ability.name)
                )
            with_ability(act, who, ability)
        else:
            if not act.scene.legacy:
                _refuse_near_miss(who, text, free_text is not None)
                _refuse_near_item(text, list(carried(who)))
            if free_text is None or "targets" in act or "mod" in act:
                raise unknown(text, N_("ability"), (it.name for it in who.abilities))
            free_text(act)
            if spells:
                _point_to_verb(act, text, *spells)

    words = (Param("text", AbilityWords(carried)), TARGETS)
    return Verb(name, summary, use, words, (BY, MOD, *keys), (*flags, FORCE), rolls, aka=aka, rule=rule)


def _point_to_verb(act: Act, text: str, table: str, verb: str) -> None:
    if any(act.scene.tables.find_translated(table, start) for start in _starts_of(text)):
        act.log.explain("Nothing is applied: for that, type {command}", command=f"{verb} {text}")


def _starts_of(text: str) -> list[str]:
    words = name_key(text).split()
    return [" ".join(words[:length]) for length in range(len(words), 0, -1)]


def _near_name(text: str, names: Iterable[str]) -> str:
    """The one of `names` that the first words of `text` seem to be a slip or a start of."""
    known = {name_key(it): name for name in names for it in (name, translate(name))}
    for start in _starts_of(text):
        near = get_close_matches(start, known, 1, _ALIKE) or [
            name
            for name in known
            if len(start) >= _SHORTEST_START and (f" {start}" in f" {name}" or is_slip_for(start, name))
        ]
        if near:
            return known[near[0]]
    return ""


def _refuse_near_item(text: str, carried: Sequence[str]) -> None:
    exact = {name_key(it) for name in carried for it in (name, *names_of(name))}
    if exact.isdisjoint(_starts_of(text)) and (near := _near_name(text, carried)):
        raise _did_you_mean(near)


def _refuse_near_miss(who: Fighter, text: str, may_be_text: bool) -> None:
    if may_be_text and (near := _near_name(text, (it.name for it in who.abilities))):
        message = N_("{who} has no ability “{word}”: type “{near}”, or put free text in quotes.")
        raise Refusal(_(message, who=who, word=text[:40], near=near))
    for other in who.scene.state.combatants.values():
        if other.handle != who.handle and any(name_key(it.name) == name_key(text) for it in other.abilities):
            message = N_(
                "“{word}” belongs to {other}, not to {who}: add by={handle}, or put free text in quotes."
            )
            raise Refusal(_(message, word=text[:40], other=other.name, who=who, handle=other.handle))
    if may_be_text and (near := _near_name(text, (it.name for _owner, it in _out_of_turn(who.scene)))):
        raise _did_you_mean(near)


def _did_you_mean(near: str) -> Refusal:
    return Refusal(_("Did you mean “{near}”? Type that, or put free text in quotes.", near=near))


VERBS = (
    use_verb(),
    use_verb(None, name="invoke", summary=N_("Use an ability; unlike use, it never takes free text")),
)
