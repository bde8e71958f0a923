"""Topics on who could fight, or does: the GM's library, and the combatants."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from gmconsole.commands.game import Game
from gmconsole.display.state_display import Display, describe_effect
from gmconsole.engine.entries import admit
from gmconsole.engine.scene import Scene
from gmconsole.i18n import Refusal, _, quote, translate
from gmconsole.lookup.topic import Facts, Page, Topic
from gmconsole.model.evolve import evolve_all
from gmconsole.model.state import FOES, State
from gmconsole.model.step import Entry


def library_topics(
    game: Game, entries: Iterable[Entry], parties: Mapping[str, Sequence[Entry]]
) -> Iterator[Topic]:
    def topic(name: str, label: str, page: partial[Page]) -> Topic:
        word = quote(name)
        return Topic("library", name, label, page, (library,), label, f"add {word}", True, word)

    party, library = _("party"), _("library")
    yield from (topic(name, party, partial(_party_page, members)) for name, members in parties.items())
    yield from (topic(entry.name, library, partial(entry_page, game, entry)) for entry in entries)


def combatant_topics(game: Game, state: State) -> Iterator[Topic]:
    for handle in state.queue.order:
        page = partial(_combatant_page, game, state, handle)
        label = _("{handle}, in the fight", handle=handle)
        yield Topic("combatant", state.combatants[handle].name, label, page, (handle,), word=handle)


def entry_page(game: Game, entry: Entry) -> Page:
    """The sheet as it would be on joining, derived values and all."""
    empty = State(game.id)
    scene = Scene(game, empty, quiet=True)
    try:
        who = admit(scene, entry, entry.name, FOES, {}, hidden=False, out=False)
        state = evolve_all(empty, scene.finish())
    except Refusal as refusal:
        return Page(str(refusal), origin="own")
    return Page("\n".join(entry.notes), _sheet(game, state, who.handle), origin="own")


def _party_page(members: Sequence[Entry]) -> Page:
    return Page("\n".join(member.name for member in members), origin="own")


def _combatant_page(game: Game, state: State, handle: str) -> Page:
    who = state.combatants[handle]
    health = " · ".join(filter(None, (translate(who.side), translate(who.health), who.gauge)))
    effects = [(translate(effect.name), describe_effect(effect)) for effect in who.effects]
    return Page("\n".join((health, *who.notes)), [*effects, *_sheet(game, state, handle)])


def _sheet(game: Game, state: State, handle: str) -> Facts:
    lines = Display(game, state).sheet(handle)
    return [(line.label.lower(), line.value) for line in lines if not line.idle]
