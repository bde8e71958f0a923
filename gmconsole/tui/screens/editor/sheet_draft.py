"""A sheet that is being edited: the commands that the changes amount to, and what they would do."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from attrs import evolve as replace

from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Kind, ListOf, Side, Text, Who
from gmconsole.engine.views import SheetLine
from gmconsole.fight import Fight
from gmconsole.i18n import Refusal, _, fold, quote, translate
from gmconsole.model.state import Combatant, State, Value
from gmconsole.tui.screens.editor.draft import Draft, by_label

# The keys of rows that are not fields of the game. No field can be called so.
NAME, MODEL, SIDE, NOTE = "@name", "@from", "@side", "@note"
_NAMELESS = "…"

Edit = Callable[[str], Sequence[str]]
"""The commands that change an ability, a counter or a note, given the word that names their owner."""


class Result(NamedTuple):
    state: State
    handle: str

    @property
    def who(self) -> Combatant:
        return self.state.combatants[self.handle]


class SheetDraft(Draft):
    """The draft of a sheet. Without a `handle` it is a newcomer's, and raises `Refusal` if the fight is full."""

    def __init__(self, fight: Fight, handle: str | None) -> None:
        super().__init__(Scene(fight.game, fight.state, quiet=True))
        self.fight = fight
        self.is_new = handle is None
        self.fields = {field.key: field for field in fight.game.fields if field.role != "reported"}
        self.edits: list[Edit] = []
        self.commands: list[str] = []
        self.base = Result(fight.state, handle or "")
        """The sheet before any value was typed."""
        if self.is_new:
            self.base = self._newcomer()
        self.result = self.base
        """The sheet with the values that can be read. While there is an error, it is the last one that made sense."""
        self._base_sheet = self._sheet = self._sheet_of(self.base)
        self.work_out()

    @property
    def name(self) -> str:
        return self.text(NAME).strip() or self.meant(MODEL)

    def kind(self, key: str) -> Kind:
        return self.fields[key].kind if key in self.fields else Side() if key == SIDE else Text()

    def may_be_empty(self, key: str) -> bool:
        return self.fields[key].may_be_empty if key in self.fields else key == MODEL

    def stored(self, key: str) -> Value:
        if key in (MODEL, NOTE) or (key == NAME and self.is_new):
            return ""
        who = self.base.who
        return {NAME: who.name, SIDE: who.side}.get(key, who.sheet.get(key, ""))

    def read(self, key: str, text: str) -> Value:
        return self.fields[key].read(text, self.scene) if key in self.fields else super().read(key, text)

    def meant(self, key: str) -> str:
        if key == MODEL and self.text(MODEL).strip():
            return next(iter(self.matches(MODEL)), self.text(MODEL).strip())
        return super().meant(key)

    def number(self, key: str) -> int:
        who = self.result.who
        return next((it for it in (who.sheet.get(key), who.stats.get(key)) if isinstance(it, int)), 0)

    def list_choices(self, key: str) -> dict[str, str]:
        state = self.fight.state
        if key == MODEL:
            creatures = self.fight.game.book.get("creatures", {}).values()
            own = {name: name for name in self.fight.entry_source.names()}
            return by_label((row.id, str(row)) for row in creatures) | own
        if isinstance(self.kind(key), Who):
            return {state.names[it]: it for it in state.queue.order if it != self.base.handle}
        return super().list_choices(key)

    def lines(self) -> list[SheetLine]:
        own = {NAME: (_("name"), self.name)}
        if self.is_new:
            own[MODEL] = (_("like"), self.meant(MODEL))
        own |= {SIDE: (_("side"), translate(self.result.who.side)), NOTE: (_("new note"), self.text(NOTE))}
        first = [SheetLine("", label, it or "-", key=key, idle=not it) for key, (label, it) in own.items()]
        return first + self._sheet

    def is_changed(self, line: SheetLine) -> bool:
        before = (it for it in self._base_sheet if (it.label, it.value) == (line.label, line.value))
        return bool(line.group) and not any(before)

    def advice(self, line: SheetLine) -> str:
        parts, field = [f"{line.value} = {line.why}" if line.why else ""], self.fields.get(line.key)
        if field and field.role == "derived":
            parts.append(_("leave it empty to have it worked out"))
        if field and not self.can_step(field.key):
            parts.append(f"{field.key}={field.kind.hint}")
        return " · ".join(filter(None, parts))

    def work_out(self) -> None:
        self.error, self.faults = "", {}
        try:
            if self.is_new:
                self.base = self._newcomer()
                self._base_sheet = self._sheet_of(self.base)
            self.faults |= self.faults_in(self.changes())
            self.commands = self._commands()
            self.result = self._preview(self.commands) if self.commands else self.base
            self._sheet = self._sheet_of(self.result)
        except Refusal as refusal:
            self.error = str(refusal)

    def try_edit(self, edit: Edit) -> Result:
        """The sheet as it would be with one more edit. Raises `Refusal`."""
        return self._preview(self._commands(edit))

    def add_edit(self, edit: Edit) -> None:
        """Raises `Refusal`, and then changes nothing."""
        self.try_edit(edit)
        self.edits.append(edit)
        self.work_out()

    def settle_note(self) -> None:
        """Turn the text of the row "new note" into an edit, so that later edits can count on its number."""
        if (note := self.meant(NOTE)) and not self.error:
            del self.typed[NOTE]
            self.add_edit(lambda who: [f"note of={who} {note}"])

    def _commands(self, *more: Edit) -> list[str]:
        """The commands for the values that can be read, and for the edits."""
        changes = {key: text for key, text in self.changes().items() if key not in self.faults}
        who, keys = self._word_for_owner(), self._keys(changes)
        commands = [self._add(keys)] if self.is_new else [" ".join(["set", who, *keys])] if keys else []
        commands += [command for edit in (*self.edits, *more) for command in edit(who)]
        if note := changes.get(NOTE):
            commands.append(f"note of={who} {note}")
        if NAME in changes and not self.is_new:
            commands.append(f"rename {who} {quote(changes[NAME])}")
        return commands

    def _add(self, keys: Sequence[str]) -> str:
        model = "" if MODEL in self.faults else self.meant(MODEL)
        source = [f"from={quote(self.in_ids(MODEL, model))}"] if model else []
        return " ".join(["add", quote(self.text(NAME).strip() or model or _NAMELESS), *source, *keys])

    def _keys(self, changes: Mapping[str, str]) -> list[str]:
        """A value that is rubbed out is taken off the sheet, unless the sheet must have one."""
        keys = [f"side={quote(self.in_ids(SIDE, changes[SIDE]))}"] if changes.get(SIDE) else []
        for key, field in self.fields.items():
            if changes.get(key):
                keys.append(f"{key}={quote(self.in_ids(key, changes[key]))}")
            elif key in changes and (field.may_be_empty or isinstance(field.kind, ListOf)):
                keys.append(f"{key}=none")
        return keys

    def _word_for_owner(self) -> str:
        """The handle, unless that has since become somebody's name."""
        state, handle = self.base
        is_shadowed = any(fold(who.name) == handle for who in state.combatants.values())
        return quote(self.base.who.name) if is_shadowed else handle

    def _newcomer(self) -> Result:
        try:
            return self._preview([self._add([])])
        except Refusal as refusal:
            if not self.meant(MODEL):
                raise
            self.faults[MODEL] = str(refusal)
            return self._preview([self._add([])])

    def _preview(self, commands: list[str]) -> Result:
        preview = self.fight.preview(commands)
        if preview.state is None:
            raise Refusal(preview.text)
        joined = (handle for handle in preview.state.combatants if handle not in self.fight.state.combatants)
        return Result(preview.state, next(joined, self.base.handle))

    def _sheet_of(self, result: Result) -> list[SheetLine]:
        shown = self.fight.display(result.state).sheet(result.handle)
        return [line if line.key in self.fields else replace(line, key="") for line in shown]
