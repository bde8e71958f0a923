"""What to type, for a fight that has not begun."""

from gmconsole.fight import Fight
from gmconsole.i18n import _, quote
from gmconsole.model.state import PARTY
from gmconsole.tui.base_app import BaseApp
from gmconsole.tui.rows import Row, cells, pad, paragraph, wrap


def welcome(fight: Fight, app: BaseApp, width: int) -> list[Row]:
    """The steps that are still to do before the fight can begin."""
    state = fight.state
    if state.queue.phase != "setup":
        return []
    sides = {who.side for who in state.combatants.values()}
    creature = quote(next(iter(fight.game.book.get("creatures", ())), "Bandit"))
    to_do = [
        *([] if PARTY in sides else [("add Ana side=party", _("a player's character"))]),
        *([] if sides - {PARTY} else [(f"add {creature} x3", _("three foes"))]),
        ("start", _("the fight begins")),
    ]
    bar, help_key = app.key_for("bar"), app.key_for("help")
    rows = paragraph(_("Press {key}, and type:", key=bar), width, "strong")
    column = max(cells(command) for command, _what in to_do) + 2
    for command, what in to_do:
        rows += wrap([("  " + pad(command, column), "key"), (what, "quiet")], width, 4)
    if not sides:
        more = _(
            "Tab completes any word, and {key} lists every key. Each step is saved at once.", key=help_key
        )
        rows += [[], *paragraph(more, width, "quiet")]
    return rows
