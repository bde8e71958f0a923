"""The console's actions that open another screen. Each screen is imported when it is first asked for."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from gmconsole.i18n import _, quote
from gmconsole.i18n.names import typed_name
from gmconsole.tui.screens.console.live_line import about
from gmconsole.tui.screens.console.play import PlayScreen
from gmconsole.tui.screens.console.selection import has_abilities

if TYPE_CHECKING:
    from gmconsole.tui.screens.abilities import AbilityUse
    from gmconsole.tui.screens.lookup import Picked


class OpensScreens(PlayScreen):
    def action_lookup(self, query: str = "", rules: tuple[int, ...] = ()) -> None:
        from gmconsole.tui.screens.lookup import LookupScreen

        lookup = LookupScreen(self.fight, query, rules, typed=self.bar.text, selected=self.selection.who)
        self.app.push_screen(lookup, self._take_picked)

    def _take_picked(self, picked: "Picked | None") -> None:
        if picked and picked.run:
            self.carry_out(picked.command)
        elif picked:
            self.bar.open(picked.command)

    def action_why(self) -> None:
        lines = self.lines_of(step) if (step := self.step_in_view()) else []
        if rules := tuple(dict.fromkeys(rule for line in lines for rule in line.rules)):
            self.action_lookup(rules=rules)
        else:
            self.action_lookup(step.command.split()[0] if step else "")

    def action_odds(self) -> None:
        from gmconsole.tui.screens.odds import OddsScreen

        if self.bar.text.strip():
            self.app.push_screen(OddsScreen(self.fight, self.bar.text), self.carry_out_as_typed)
        else:
            self.bar.open(f"{typed_name('odds')} {self.opening_of('attack')}")

    def action_abilities(self) -> None:
        from gmconsole.tui.screens.abilities import AbilitiesScreen

        state = self.fight.state
        user, target = self.selection.user_and_target(self.fight)
        if user is None:
            self.tell(_("Nobody is here yet."), "warning")
        elif not has_abilities(self.fight, user):
            text = _(
                "{who} has no abilities: {key} opens the sheet, where you can add some.",
                who=state.names[user],
                key=self.app.key_for("sheet"),
            )
            self.tell(text, "warning")
            if cast := self.fight.game.verbs_by_name.get("cast"):
                self.tell(about(self.fight.game, cast), "quiet")
        else:
            self.app.push_screen(AbilitiesScreen(self.fight, user, target), self._take_ability)

    def _take_ability(self, use: "AbilityUse | None") -> None:
        if use:
            self.bar.open(use.command + " ", proposal=use.targets)

    def action_edit_sheet(self) -> None:
        self._open_editor(self.selection.who)

    def action_create(self) -> None:
        self._open_editor(None)

    def _open_editor(self, handle: str | None) -> None:
        from gmconsole.tui.screens.editor.screen import SheetEditor

        with self.app.saying_refusals():
            self.app.push_screen(SheetEditor(self.fight, handle), self.carry_out)

    def action_form(self) -> None:
        if not (form := self.board.shown.display.form()):
            self.tell(_("There is no form to fill in at this point of the fight."), "warning")
            return
        from gmconsole.tui.screens.form.answers import RowOfAnswers
        from gmconsole.tui.screens.form.screen import FormScreen

        rows = [RowOfAnswers(row) for row in form.rows]

        def ask() -> None:
            """The form comes back as it was filled in if the GM escapes from a prompt for dice."""
            self.app.push_screen(FormScreen(self.fight, form, rows), lambda lines: self.carry_out(lines, ask))

        ask()

    def action_replay(self) -> None:
        from gmconsole.tui.screens.replay.screen import ReplayScreen

        self.app.push_screen(ReplayScreen(self.fight))

    def action_summary(self) -> None:
        from gmconsole.tui.screens.summary import SummaryScreen

        self.app.push_screen(SummaryScreen(self.fight))

    def action_simulate(self) -> None:
        from gmconsole.tui.screens.simulate import SimulateScreen

        self.app.push_screen(SimulateScreen(self.fight))

    def action_share(self) -> None:
        from gmconsole.tui.screens.share import open_share_screen

        open_share_screen(self.app)

    def action_import(self) -> None:
        from gmconsole.tui.screens.importing.screen import ImportScreen

        self.app.push_screen(ImportScreen(self.fight.game))

    def import_stat_block(self, pasted: str) -> bool:
        """Open the import's preview if the text is a stat block, and say whether it is."""
        from gmconsole.storage.importers.reading import looks_like_stat_block

        if found := looks_like_stat_block(pasted, self.fight.game):
            from gmconsole.tui.screens.importing.screen import ImportScreen

            self.app.push_screen(ImportScreen(self.fight.game, pasted=pasted), self._offer_to_add)
        return found

    def _offer_to_add(self, names: tuple[str, ...] | None) -> None:
        if names and len(names) == 1:
            self.bar.open(f"{typed_name('add')} {quote(names[0])} ")

    def action_fights(self) -> None:
        from gmconsole.tui.screens.start.screen import StartScreen

        self.app.push_screen(StartScreen())

    def action_campaign(self) -> None:
        """Outside a campaign this leaves the fight at once, so a stray key in mid-fight must not do it."""
        from gmconsole.campaign import Campaign
        from gmconsole.tui.screens.campaign.screen import carry_party_on

        if self.fight.state.queue.phase == "over" or (self.fight.path and Campaign.holding(self.fight.path)):
            carry_party_on(self.app, self.fight)
        else:
            text = _(
                "After end, {key} carries the party into the next fight.", key=self.app.key_for("campaign")
            )
            self.tell(text, "warning")

    def action_palette(self) -> None:
        from gmconsole.tui.screens.console.palette_commands import ConsoleCommands
        from gmconsole.tui.screens.palette import PaletteScreen

        self.app.push_screen(PaletteScreen(ConsoleCommands(self)), self._run_chosen)

    def _run_chosen(self, command: Callable[[], object] | None) -> None:
        if command:
            self.call_later(command)

    async def action_help(self) -> None:
        from gmconsole.tui.screens.console.help import console_help
        from gmconsole.tui.screens.help import HelpScreen

        self.app.push_screen(HelpScreen(*console_help(self)))
