"""One search over a game's rules, tables and commands, the combatants, and the GM's library."""

from collections.abc import Callable
from functools import partial

from gmconsole.commands.game import Game
from gmconsole.engine.scene import Scene
from gmconsole.lookup.index import Found, Index, search
from gmconsole.lookup.people import combatant_topics, library_topics
from gmconsole.lookup.rows import row_topics
from gmconsole.lookup.rules import article_topics, command_topics, option_topics, rule_topics
from gmconsole.lookup.topic import Page, Topic
from gmconsole.model.state import State

__all__ = ["Found", "Index", "Topic", "fight_topics", "library_topics", "search"]


def fight_topics(game: Game, state: State) -> list[Topic]:
    """In the order in which equal matches are offered, and in the language in use."""
    scene = Scene(game, state, quiet=True)
    with game.terms():
        topics = [
            *rule_topics(game),
            *combatant_topics(game, state),
            *article_topics(game),
            *row_topics(game, scene),
            *command_topics(game, scene),
            *option_topics(game, state),
        ]
    return [topic._replace(page=partial(_page_in_terms, game, topic.page)) for topic in topics]


def _page_in_terms(game: Game, page: Callable[[], Page]) -> Page:
    with game.terms():
        return page()
