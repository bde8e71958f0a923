"""Bringing the party in from another saved fight."""

from gmconsole.commands.act import Act
from gmconsole.commands.verb import Param, Verb
from gmconsole.engine import entries
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.names import new_names
from gmconsole.engine.schema.value_types import Kind, Name
from gmconsole.i18n import N_, Refusal, _
from gmconsole.i18n.text import spelling
from gmconsole.model.state import PARTY
from gmconsole.model.step import Entry


class FileName(Kind):
    hint = "FILE"


def party(act: Act) -> None:
    """A member who is here already is brought up to date, and keeps its handle and its place."""
    scene, file = act.scene, act.word("file")
    file = file[1:-1] if len(file) > 1 and file[0] == file[-1] == '"' else file
    members = act.bring(lambda: [it for it in act.entry_source.party(file) if entries.travels(it)])
    if not members:
        raise Refusal(_("Nobody in {file} is on the side “party”: add them one by one.", file=file))
    here = {} if scene.legacy else {spelling(who.name): who for who in scene.everyone if who.side == PARTY}
    entries.check_room(scene, sum(spelling(entry.name) not in here for entry in members))
    arrivals: list[tuple[Fighter, Entry]] = []
    for entry in members:
        if who := here.get(spelling(entry.name)):
            act.log.confide("{who} is brought up to date", who=who)
            entries.update(who, entry)
        else:
            (name,) = new_names(scene.state, Name().read(entry.name, scene), None)
            who = entries.admit(scene, entry, name, PARTY, {}, hidden=False, out=False)
            entries.announce(who)
        arrivals.append((who, entry))
    entries.settle_in(arrivals)
    scene.rules.turns.admit(scene, [who for who, _entry in arrivals if who not in here.values()], None)
    if act.entry_source.is_torn(file):
        act.log.confide("The last step of {file} is torn, and is left out", file=file)


VERB = Verb(
    "party",
    N_("Add the party of another saved fight, wounds and all"),
    party,
    (Param("file", FileName(), rest=True),),
    example="party ford.toml",
)
