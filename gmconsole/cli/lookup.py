"""`gmconsole lookup`: the console's search, from the command line."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from gmconsole.cli.options import GAME
from gmconsole.cli.output import say, warn
from gmconsole.i18n import N_, _, printable

if TYPE_CHECKING:
    from gmconsole.lookup import Topic

_IN_FULL = 3
_LISTED = 12


@click.command("lookup", help=N_("Look up a rule, a weapon, a creature, a command or a library entry."))
@click.argument("words", nargs=-1, required=True)
@click.option("--rules", type=GAME, help=N_("Search this game only."))
def lookup_command(words: Sequence[str], rules: str | None) -> None:
    from gmconsole.lookup import Index, search
    from gmconsole.storage import game_files

    games, problems = ([game_files.load(rules)], []) if rules else game_files.load_all()
    for problem in problems:
        warn(problem)
    game_of = {topic: game for game in games for topic in _topics(game.id)}
    query = printable(" ".join(words))
    found = search(query, Index(game_of))
    # The commands that all games share would otherwise come once for each.
    pages: dict[str, tuple[str, list[str]]] = {}
    for topic in found.topics:
        with game_of[topic].terms():
            body = list(_body(topic))
        heading = " · ".join([topic.title, topic.label, *([] if rules else [game_of[topic].id])])
        pages.setdefault("\n".join([topic.title, *body]), (heading, body))
        if len(pages) == _LISTED:
            break
    headings = [heading for heading, _body in pages.values()]
    if found.nearest:
        say(_("Nothing matches “{words}”. The nearest are:", words=query[:40]))
        say("\n".join(f"  {heading}" for heading in headings))
        return
    say("\n\n".join("\n".join([heading, *body]) for heading, body in list(pages.values())[:_IN_FULL]))
    if more := headings[_IN_FULL:]:
        say("\n".join(["", _("Also:"), *(f"  {heading}" for heading in more)]))


def _topics(rules: str) -> list["Topic"]:
    from gmconsole.fight import Fight
    from gmconsole.lookup import fight_topics, library_topics

    fight = Fight.new(rules)
    with fight.game.terms():
        library = fight.entry_source.library
        for problem in (*fight.notices, *library.problems):
            warn(problem)
        own = library_topics(fight.game, library.combatants, library.parties)
        return [*fight_topics(fight.game, fight.state), *own]


def _body(topic: "Topic") -> Iterator[str]:
    page, width = topic.page(), min(shutil.get_terminal_size().columns, 100)
    for paragraph in page.text.splitlines():
        yield from textwrap.wrap(paragraph, width, initial_indent="  ", subsequent_indent="  ")
    facts = [*page.facts, (_("example"), page.example), (_("origin"), page.source)]
    column = max(len(label) for label, _value in facts)
    yield from (f"  {label:<{column}}  {value}" for label, value in facts if value)
