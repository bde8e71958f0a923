"""Topics on who could fight, or does: the GM's library, and the combatants."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby

from gmconsole.commands.game import Game
from gmconsole.display.descriptions import ability_state, counter_value, describe_effect
from gmconsole.display.state_display import Display
from gmconsole.engine.entries import admit
from gmconsole.engine.scene import Scene
from gmconsole.i18n import Refusal, _, quote, translate
from gmconsole.lookup.searched_columns import SearchedColumns
from gmconsole.lookup.topic import Facts, Page, Topic
from gmconsole.model.evolve import evolve_all
from gmconsole.model.state import FOES, State, Values
from gmconsole.model.step import Entry


def library_topics(
    game: Game, entries: Iterable[Entry], parties: Mapping[str, Sequence[Entry]]
) -> Iterator[Topic]:
    party, library = _("party"), _("library")
    searched = SearchedColumns(game, game.creature_search)

    def topic(name: str, label: str, page: partial[Page], sheet: Values) -> Topic:
        word, about = quote(name), " ".join([label, *searched.words(sheet)])
        label, figures = searched.label(label, sheet), searched.figures(sheet)
        return Topic(
            "library", name, label, page, (library,), about, f"add {word}", True, word, figures=figures
        )

    yield from (topic(name, party, partial(_party_page, members), {}) for name, members in parties.items())
    yield from (topic(it.name, library, partial(entry_page, game, it), it.sheet) for it in entries)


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
        who.abilities, who.counters = entry.abilities, entry.counters
        state = evolve_all(empty, scene.finish())
    except Refusal as refusal:
        return Page(str(refusal), origin="own")
    return Page("\n".join(entry.notes), _sheet(game, state, who.handle), origin="own")


def _party_page(members: Sequence[Entry]) -> Page:
    return Page("\n".join(member.name for member in members), origin="own")


def _combatant_page(game: Game, state: State, handle: str) -> Page:
    who = state.combatants[handle]
    health = " · ".join(filter(None, (translate(who.side), translate(who.health), who.gauge)))
    effects = [(translate(effect.name), describe_effect(effect, state.names)) for effect in who.effects]
    return Page("\n".join((health, *who.notes)), [*effects, *_sheet(game, state, handle)])


def _sheet(game: Game, state: State, handle: str) -> Facts:
    display, who = Display(game, state, game.terms), state.combatants[handle]
    facts: list[tuple[str, str]] = []
    for are_scores, lines in groupby(display.sheet_in_use(handle), lambda line: line.layout == "score"):
        if are_scores:
            facts.append(("", "  ".join(f"{line.label} {line.value}" for line in lines)))
        else:
            facts += [(it.label if it.label.isupper() else it.label.lower(), it.value) for it in lines]
    facts += [(counter.name, counter_value(counter)) for counter in who.counters]
    for ability in who.abilities:
        parts = (display.describe_ability(handle, ability), ability_state(ability))
        facts.append((ability.name, " · ".join(filter(None, parts))))
    return facts
