"""The console's actions that open another screen. Each screen is loaded when it is first asked for."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from gmconsole.i18n import _

if TYPE_CHECKING:
    from gmconsole.tui.screens.console.screen import ConsoleScreen
    from gmconsole.tui.screens.lookup import Picked


def look_up(console: "ConsoleScreen", query: str = "", rules: tuple[int, ...] = ()) -> None:
    from gmconsole.tui.screens.lookup import LookupScreen

    def take(picked: "Picked | None") -> None:
        if picked and picked.run:
            console.carry_out(picked.command)
        elif picked:
            console.line.open(picked.command)

    console.open(LookupScreen(console.fight, query, rules, typed=console.line.text), take)


def why(console: "ConsoleScreen") -> None:
    lines = console.lines_of(step) if (step := console.step_in_view()) else []
    if rules := tuple(dict.fromkeys(rule for line in lines for rule in line.rules)):
        look_up(console, rules=rules)
    else:
        look_up(console, step.command.split()[0] if step else "")


def odds(console: "ConsoleScreen") -> None:
    from gmconsole.tui.screens.odds import OddsScreen

    if console.line.text.strip():
        console.open(OddsScreen(console.fight, console.line.text), console.carry_out_as_typed)
    else:
        console.line.open("odds " + console.opening_of("attack"))


def edit(console: "ConsoleScreen", handle: str | None) -> None:
    from gmconsole.tui.screens.editor.screen import SheetEditor

    console.open(SheetEditor(console.fight, handle), console.carry_out)


def form(console: "ConsoleScreen") -> None:
    if not (asked := console.board.shown.display.form()):
        console.tell(_("There is no form to fill in at this point of the fight."), "warning")
        return
    from gmconsole.tui.screens.form.answers import RowOfAnswers
    from gmconsole.tui.screens.form.screen import FormScreen

    rows = [RowOfAnswers(row) for row in asked.rows]

    def ask() -> None:
        """Again, as it was filled in, if the prompt for real dice is dropped."""
        console.open(FormScreen(console.fight, asked, rows), lambda lines: console.carry_out(lines, ask))

    ask()


def replay(console: "ConsoleScreen") -> None:
    from gmconsole.tui.screens.replay.screen import ReplayScreen

    console.open(ReplayScreen(console.fight))


def summary(console: "ConsoleScreen") -> None:
    from gmconsole.tui.screens.summary import SummaryScreen

    console.open(SummaryScreen(console.fight))


def simulate(console: "ConsoleScreen") -> None:
    from gmconsole.tui.screens.simulate import SimulateScreen

    console.open(SimulateScreen(console.fight))


def import_roster(console: "ConsoleScreen") -> None:
    from gmconsole.tui.screens.importing import ImportScreen

    console.open(ImportScreen(console.fight.game))


def fights(console: "ConsoleScreen") -> None:
    from gmconsole.tui.screens.start.screen import StartScreen

    console.open(StartScreen(), lambda _nothing: console.fight.speak())


def palette(console: "ConsoleScreen") -> None:
    from gmconsole.tui.screens.console.palette import Palette, offers

    console.open(Palette(offers(console)), lambda offer: offer and offer.take())


def show_help(console: "ConsoleScreen") -> None:
    from gmconsole.tui.screens.console.help import HelpScreen

    console.open(HelpScreen(console.fight.game, console.usable_actions(), console.place_in_use()))


ERRANDS: dict[str, Callable[["ConsoleScreen"], None]] = {
    "lookup": look_up,
    "why": why,
    "odds": odds,
    "sheet": lambda console: edit(console, console.selection.who),
    "create": lambda console: edit(console, None),
    "form": form,
    "replay": replay,
    "summary": summary,
    "simulate": simulate,
    "import": import_roster,
    "fights": fights,
    "palette": palette,
    "help": show_help,
    "quit": lambda console: console.app.exit(),
}
