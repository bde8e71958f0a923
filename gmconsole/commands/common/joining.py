"""Coming into the fight and leaving it."""

from collections.abc import Sequence

from gmconsole.commands.act import Act
from gmconsole.commands.common.fields import sheet_keys, sheet_values
from gmconsole.commands.parse import COPIES
from gmconsole.commands.verb import SEVERAL, Flag, Param, Verb
from gmconsole.engine import entries
from gmconsole.engine.fight_tables import row_key
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.names import new_names
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Kind, Name, Side, Who
from gmconsole.i18n import N_, Refusal, Term, _, fold, quote, unknown
from gmconsole.model.state import FOES
from gmconsole.model.step import Entry


class EntryName(Name):
    """A name that completes from the library and the game's creatures."""

    spans = True

    def __init__(self, hint: str) -> None:
        self.hint = hint


class FileName(Kind):
    hint = "FILE"


def add(act: Act) -> None:
    name, source = act.word("name"), act.word("from")
    if "copies" in act and not act["copies"]:
        raise Refusal(_("x0 would add nobody: give x1 or more."))
    found = act.bring(lambda: _look_up(act, source or name))
    if source and not found:
        raise unknown(source, N_("creature or library entry"), entry_names(act), creature_labels(act.scene))
    if len(found) > 1 or (found and not source and fold(found[0].name) != fold(name)):
        _join(act, [(entry, entry.name) for entry in found])
    else:
        _join(act, [(found[0] if found else Entry(name), name)])


def party(act: Act) -> None:
    file = act.word("file")
    file = file[1:-1] if len(file) > 1 and file[0] == file[-1] == '"' else file
    members = act.bring(lambda: act.entry_source.party(file))
    if not members:
        raise Refusal(_("Nobody in {file} is on the side “party”: add them one by one.", file=file))
    _join(act, [(entry, entry.name) for entry in members])
    if act.entry_source.is_torn(file):
        act.log.confide("The last step of {file} is torn, and is left out", file=file)


def entry_names(act: Act) -> list[str]:
    return [*act.entry_source.names(), *act.scene.rules.book.get("creatures", ())]


def creature_labels(scene: Scene) -> dict[str, str]:
    """The id of each creature, by its name in the GM's language."""
    return {str(row): row.id for row in scene.rules.book.get("creatures", {}).values()}


def joining_as(name: str, creature: str) -> str:
    """What to type after `add`, so that the newcomer has that name and that creature's sheet."""
    return quote(creature) if row_key(name) == row_key(creature) else f"{quote(name)} from={quote(creature)}"


def _look_up(act: Act, name: str) -> Sequence[Entry]:
    if found := act.entry_source.find(name):
        return found
    creature = act.scene.tables.find("creatures", name)
    return [Entry(name, sheet=creature.columns)] if creature else []


def _join(act: Act, joining: Sequence[tuple[Entry, str]]) -> None:
    scene, given = act.scene, sheet_values(act)
    entries.check_room(scene, len(joining) * (act["copies"] or 1))
    newcomers: list[tuple[Fighter, Entry]] = []
    for entry, wanted in joining:
        side = act.word("side") or Side().read(entry.side or FOES, scene)
        for name in new_names(scene.state, Name().read(wanted, scene), act["copies"] or None):
            who = entries.admit(scene, entry, name, side, given, "hidden" in act, "out" in act)
            newcomers.append((who, entry))
            if who.hidden:
                act.log.announce("{who} joins, hidden · {side}", who=who, side=Term(side))
            else:
                act.log.announce("{who} joins · {side}", who=who, side=Term(side))
    entries.settle_in(newcomers)
    total = act.value("init")
    scene.rules.turns.admit(
        scene, [who for who, _entry in newcomers], total if isinstance(total, int) else None
    )


def remove(act: Act) -> None:
    # The one who acts goes last, so that the turn cannot pass to another who is leaving.
    for who in sorted(act.several(), key=lambda who: who.handle == act.scene.queue.turn):
        act.log.announce("{who} is removed", who=who)
        act.scene.rules.turns.dismiss(who)


def hide(act: Act) -> None:
    for who in _changing(act, "hidden", True, N_("{who} is hidden already: use reveal to show them.")):
        act.log.confide("{who} is hidden from the players", who=who)


def reveal(act: Act) -> None:
    for who in _changing(act, "hidden", False, N_("{who} is not hidden: use hide to hide them.")):
        act.log.announce("{who} appears", who=who)


def out(act: Act) -> None:
    for who in _changing(act, "out", True, N_("{who} is out already: use back to bring them in.")):
        act.log.announce("{who} is out of the fight", who=who)


def back(act: Act) -> None:
    for who in _changing(act, "out", False, N_("{who} is not out: use out to take them out.")):
        act.log.announce("{who} is back in the fight", who=who)


def _changing(act: Act, switch: str, value: bool, already: str) -> list[Fighter]:
    named = act.several()
    changing = [who for who in named if getattr(who, switch) != value]
    if not changing:
        raise Refusal(_(already, who=named[0]))
    for who in changing:
        setattr(who, switch, value)
    return changing


def verbs(rules: RuleSet) -> tuple[Verb, ...]:
    keys = (
        Param("from", EntryName("ENTRY"), N_("the creature or library entry whose sheet it takes")),
        Param("side", Side(), N_("party for the players; foes if left out"), label=N_("side")),
        Param("init", rules.turns.initiative_kind, N_("its initiative, in place of the roll")),
    )
    flags = (
        Flag(COPIES, N_("so many numbered copies")),
        Flag("hidden", N_("the players do not see it")),
        Flag("out", N_("it waits in the wings")),
    )
    return (
        Verb(
            "add",
            N_("Add a combatant, from the library or the game's creatures if the name is there"),
            add,
            (Param("name", EntryName("NAME")),),
            (*keys, *sheet_keys(rules)),
            flags,
            initiative=True,
            letter="+",
            example="add Ana side=party",
        ),
        Verb(
            "party",
            N_("Add the party of another saved fight, wounds and all"),
            party,
            (Param("file", FileName(), rest=True),),
            example="party ford.toml",
        ),
        Verb("remove", N_("Take someone off the list for good"), remove, (SEVERAL,), initiative=True),
        Verb("hide", N_("Keep someone from the players' view"), hide, (SEVERAL,)),
        Verb("reveal", N_("Show someone hidden to the players"), reveal, (SEVERAL,)),
        Verb(
            "out", N_("Someone flees, surrenders or waits: still listed, but with no turns"), out, (SEVERAL,)
        ),
        Verb(
            "back", N_("Someone who was out returns"), back, (Param("who", Who(several=True, out_too=True)),)
        ),
    )
