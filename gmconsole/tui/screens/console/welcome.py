"""What to type, for a fight that has not begun."""

from gmconsole.commands.on_screen import line_on_screen
from gmconsole.engine.schema.tables import name_to_type
from gmconsole.fight import Fight
from gmconsole.i18n import _, quote
from gmconsole.model.state import PARTY
from gmconsole.tui.base_app import BaseApp
from gmconsole.tui.rows import Row, cells, pad, paragraph, wrap

_FAMILIAR_FOES = ("goblin", "bandit")


def welcome(fight: Fight, app: BaseApp, width: int) -> list[Row]:
    """The steps that are still to do before the fight can begin."""
    state = fight.state
    if state.queue.phase != "setup":
        return []
    sides = {who.side for who in state.combatants.values()}
    creatures = fight.game.book.get("creatures", {})
    numbers = " hp=20 ac=14" if {"hp", "ac"} <= {field.key for field in fight.game.fields} else ""
    foe = next((it for it in (*_FAMILIAR_FOES, *creatures) if it in creatures), None)
    row = creatures[foe] if foe else None
    foes = f"add {quote(name_to_type(row))} x3" if row else f"add Bandit x3{numbers}"
    to_do = [
        *([] if PARTY in sides else [(f"add Ana side=party{numbers}", _("a player's character"))]),
        *([] if sides - {PARTY} else [(foes, _("three foes"))]),
        ("start", _("the fight begins")),
    ]
    to_do = [(line_on_screen(fight.game, command), what) for command, what in to_do]
    bar, help_key = app.key_for("bar"), app.key_for("help")
    rows = paragraph(_("Press {key}, and type:", key=bar), width, "strong")
    column = max(cells(command) for command, _what in to_do) + 2
    if all(2 + column + cells(what) <= width for _command, what in to_do):
        rows += [[("  " + pad(command, column), "key"), (what, "quiet")] for command, what in to_do]
    else:
        for command, what in to_do:
            rows += [*wrap([("  " + command, "key")], width, 4), [("    " + what, "quiet")]]
    if not sides:
        more = _(
            "Tab completes any word, and {key} lists every key. Each step is saved at once.", key=help_key
        )
        rows += [[], *paragraph(more, width, "quiet")]
    return rows
