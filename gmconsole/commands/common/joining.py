"""Adding combatants: one, several copies, a mob or a summons."""

from attrs import evolve

from gmconsole.commands.act import Act
from gmconsole.commands.common import newcomers
from gmconsole.commands.common.conditions import Rounds
from gmconsole.commands.common.fields import sheet_keys, sheet_values
from gmconsole.commands.parsing.vocabulary import COPIES
from gmconsole.commands.verb import Flag, Param, Verb
from gmconsole.engine import effects, entries, mobs
from gmconsole.engine.effect_keys import effect_from, with_duration
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.names import new_names
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.duration import Duration
from gmconsole.engine.schema.value_types import Kind, Name, Side, Who
from gmconsole.engine.views import hours
from gmconsole.i18n import N_, Refusal, Term, _, fold, plural
from gmconsole.i18n.names import names_of
from gmconsole.model.state import FOES, Value
from gmconsole.model.step import Entry

_SUMMONED = N_("summoned")


class EntryName(Name):
    """A name that completes from the library and the game's creatures."""

    spans = True

    def __init__(self, hint: str) -> None:
        self.hint = hint


class _OrRoll(Kind):
    """A number of the sheet, or the word `roll`."""

    def __init__(self, kind: Kind) -> None:
        self._kind = kind
        self.hint = kind.hint

    def read(self, text: str, scene: Scene) -> Value:
        is_roll = fold(text) in map(fold, names_of(newcomers.ROLL))
        return newcomers.ROLL if is_roll else self._kind.read(text, scene)

    def choices(self, scene: Scene) -> list[str]:
        return [newcomers.ROLL]


def add(act: Act) -> None:
    scene = act.scene
    if _has(act, "of") and not _has(act, "for"):
        raise Refusal(_("of= says whose turns a summons counts: give for=ROUNDS as well."))
    arrival = newcomers.identify(act)
    if arrival.copies == 0:
        raise Refusal(_("x0 would add nobody: give x1 or more."))
    if "mob" in act and not arrival.copies:
        raise Refusal(_("A mob needs a number, such as x5: if “mob” is part of the name, put it in quotes."))
    copies = newcomers.rolled(scene, arrival.copies, "count", N_("how many")) if arrival.copies else None
    if copies is not None and copies < 1:
        act.log.confide("Nobody joins")
        return
    entries.check_room(scene, len(arrival.entries) * (copies or 1))
    joined = [(who, entry) for entry, name in arrival.entries for who in _join(act, entry, name, copies)]
    entries.settle_in(joined)
    fighters = [who for who, _entry in joined]
    if _has(act, "for"):
        _summon(act, fighters)
    total = act.value("init")
    scene.rules.turns.admit(scene, fighters, total if isinstance(total, int) else None)


def _has(act: Act, key: str) -> bool:
    """A game's own sheet may have a field of the same name, which wins."""
    return key in act and key not in act.command.sheet


def _join(act: Act, entry: Entry, wanted: str, copies: int | None) -> list[Fighter]:
    scene, wanted = act.scene, Name().read(wanted, act.scene)
    summoners_side = act.who("of").side if _has(act, "of") and not act.who("of").hazard else ""
    side = act.word("side") or summoners_side or Side().read(entry.side or FOES, scene)
    mob = mobs.new_name(scene, wanted) if "mob" in act else ""
    flags = {flag: 1 for flag in scene.rules.turns.newcomer_flags if flag in act}
    joined = []
    for name in new_names(scene.state, wanted, copies):
        given = newcomers.rolled_sheet(scene, sheet_values(act), entry)
        who = entries.admit(scene, entry, name, side, given, "hidden" in act, "out" in act)
        who.mob = mob
        who.mark(**flags)
        joined.append(who)
        if not mob or copies == 1:
            entries.announce(who)
    if mob and len(joined) > 1:
        first, last = joined[0], joined[-1]
        message = (
            N_("{first} to {last} join as a mob, hidden · {side}")
            if first.hidden
            else N_("{first} to {last} join as a mob · {side}")
        )
        act.log.announce(message, first=first, last=last, side=Term(side))
        entries.tell_if_out(first)
    return joined


def _summon(act: Act, fighters: list[Fighter]) -> None:
    """They bear an effect whose end removes them."""
    summoner = act.value("of") if _has(act, "of") else ""
    keys = with_duration(act.scene, {"rounds": act.value("for"), "of": summoner})
    for who in fighters:
        effects.begin(who, evolve(effect_from(str(_SUMMONED), keys, who), summons=True))
    if isinstance(rounds := keys["rounds"], int):
        act.log.explain(plural("summoned for {n} round", "summoned for {n} rounds"), n=rounds)
    else:
        act.log.explain("summoned for {time}", time=hours(Duration().read(str(rounds), act.scene)))


def verb(rules: RuleSet) -> Verb:
    sheet = [
        evolve(key, kind=_OrRoll(key.kind)) if key.key in rules.rolled_from else key
        for key in sheet_keys(rules, rolled=True)
    ]
    keys = (
        Param("from", EntryName("ENTRY"), N_("the creature or library entry whose sheet it takes")),
        Param("side", Side(), N_("party for the players; foes if left out"), label=N_("side")),
        Param("init", rules.turns.initiative_kind, N_("its initiative, in place of the roll")),
    )
    summons = (
        Param("for", Rounds(), N_("it is summoned, and leaves after so many rounds")),
        Param("of", Who(hazard_too=True), N_("who summons it: their turns count, and it takes their side")),
    )
    flags = (
        Flag(COPIES, N_("so many numbered copies; dice are rolled")),
        Flag("mob", N_("the copies roll one initiative and take one turn")),
        Flag("hidden", N_("the players do not see it")),
        Flag("out", N_("it waits in the wings")),
        *(Flag(flag, summary) for flag, summary in rules.turns.newcomer_flags.items()),
    )
    return Verb(
        "add",
        N_("Add a combatant, from the library or the game's creatures if the name is there"),
        add,
        (Param("name", EntryName("NAME")),),
        (*keys, *(it for it in summons if it.key not in rules.fields_by_name), *sheet),
        flags,
        rolls=tuple(it for it in ("count", "roll", "rounds") if it not in rules.fields_by_name),
        initiative=True,
        letter="+",
        example="add Ana side=party",
    )
