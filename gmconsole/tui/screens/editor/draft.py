"""A sheet being edited: what has been typed, the commands that it amounts to, and what they would do."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Kind, ListOf, Side, Text, Who, Word, as_text
from gmconsole.fight import Fight
from gmconsole.i18n import Refusal, fold, quote
from gmconsole.model.state import Combatant, State

# Rows that are no field of the game's. No field can be called so.
NAME, MODEL, SIDE, NOTE = "@name", "@from", "@side", "@note"
_NOBODY = "…"


class Result(NamedTuple):
    state: State
    handle: str

    @property
    def who(self) -> Combatant:
        return self.state.combatants[self.handle]


def _by_label(choices: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Of two with one label, the second goes by its id."""
    ids: dict[str, str] = {}
    for its_id, label in choices:
        ids[its_id if label in ids or "," in label else label] = its_id
    return ids


class Draft:
    def __init__(self, fight: Fight, handle: str | None) -> None:
        self.fight = fight
        self.is_new = handle is None
        self.fields = {field.key: field for field in fight.game.fields if field.role != "reported"}
        self.typed: dict[str, str] = {}
        self.error = ""
        self.faults: dict[str, str] = {}
        """Why a value cannot be read, by its key. The sheet is worked out without those."""
        self._known_choices: dict[str, dict[str, str]] = {}
        self._scene = Scene(fight.game, fight.state, quiet=True)
        self.base = self.result = Result(fight.state, handle or "")
        """The sheet before any value was typed, and after: or as it last made sense, while there is an error."""
        self.commands: list[str] = []
        self._work_out()

    @property
    def is_open(self) -> bool:
        """There is a sheet to show, as there is not where the fight has no room for a newcomer."""
        return bool(self.result.handle)

    def kind(self, key: str) -> Kind:
        return self.fields[key].kind if key in self.fields else Side() if key == SIDE else Text()

    def text(self, key: str) -> str:
        return self.typed[key] if key in self.typed else self._written(key)

    def type(self, key: str, text: str) -> None:
        self.typed[key] = text
        self._work_out()

    def choices(self, key: str) -> list[str]:
        """For the value, or for one item of a list."""
        return list(self._choices(key))

    def _choices(self, key: str) -> dict[str, str]:
        """Each in the GM's words, with the id that it stands for."""
        if key not in self._known_choices:
            self._known_choices[key] = self._list_choices(key)
        return self._known_choices[key]

    def _list_choices(self, key: str) -> dict[str, str]:
        if key == MODEL:
            creatures = self.fight.game.book.get("creatures", {}).values()
            own = {name: name for name in self.fight.entry_source.names()}
            return {"": "", **_by_label((row.id, str(row)) for row in creatures), **own}
        kind, state = self.kind(key), self.fight.state
        if isinstance(kind, Who):
            choices = {state.names[it]: it for it in state.queue.order if it != self.base.handle}
        else:
            choices = _by_label((it, kind.label_of(it, self._scene)) for it in kind.choices(self._scene))
        may_be_empty = key in self.fields and self.fields[key].may_be_empty
        return {"": "", **choices} if choices and may_be_empty else choices

    def last_item(self, key: str) -> tuple[str, str]:
        """The text up to the item being typed, and that item."""
        head, comma, item = self.text(key).rpartition(",")
        return (head + comma, item.strip()) if isinstance(self.kind(key), ListOf) else ("", self.text(key))

    def matches(self, key: str) -> list[str]:
        wanted = fold(self.last_item(key)[1])
        names = {choice: (fold(choice), fold(its_id)) for choice, its_id in self._choices(key).items()}
        found = [choice for choice in names if choice and any(wanted in name for name in names[choice])]
        return sorted(found, key=lambda it: (wanted not in names[it], not fold(it).startswith(wanted)))

    def meant(self, key: str) -> str:
        """The text, with a half-typed choice finished."""
        text, (head, item) = self.text(key).strip(), self.last_item(key)
        if not item:
            return head.rstrip(", ")
        kind = self.kind(key)
        takes_any_word = isinstance(kind.kind if isinstance(kind, ListOf) else kind, Word)
        if key in self.fields and not takes_any_word and not self._fault(key, text):
            return text
        found = self.matches(key)
        if takes_any_word:
            ids, start = self._choices(key), fold(item)
            found = [it for it in found if fold(it).startswith(start) or fold(ids[it]).startswith(start)]
        return head + found[0] if found else text

    def _in_ids(self, key: str, text: str) -> str:
        """As a command must have it."""
        if isinstance(kind := self.kind(key), Who):
            return text
        ids = {fold(label): its_id for label, its_id in self._choices(key).items()}
        items = text.split(",") if isinstance(kind, ListOf) else [text]
        return ",".join(ids.get(fold(item), item) for item in items)

    def _fault(self, key: str, text: str) -> str:
        try:
            if key in self.fields and text:
                self.fields[key].read(self._in_ids(key, text), self._scene)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _written(self, key: str) -> str:
        if key in (MODEL, NOTE) or (key == NAME and self.is_new):
            return ""
        who = self.base.who
        value = {NAME: who.name, SIDE: who.side}.get(key, who.sheet.get(key, ""))
        kind = self.kind(key)
        if isinstance(kind, Who):
            return kind.show(value, self._scene)
        labels = {its_id: choice for choice, its_id in self._choices(key).items()}
        items = map(as_text, value if isinstance(value, tuple) else [value])
        return ",".join(labels.get(item, item) for item in items)

    def _work_out(self) -> None:
        self.error, self.faults = "", {}
        try:
            if self.is_new:
                self.base = self._newcomer()
            changes = {key: text for key in self.typed if (text := self.meant(key)) != self._written(key)}
            self.faults |= {key: fault for key, text in changes.items() if (fault := self._fault(key, text))}
            changes = {key: text for key, text in changes.items() if key not in self.faults}
            self.commands = [self._add(changes)] if self.is_new else self._set(changes)
            if note := changes.get(NOTE):
                self.commands.append(f"note of={self._named()} {note}")
            if NAME in changes and not self.is_new:
                self.commands.append(f"rename {self._named()} {quote(changes[NAME])}")
            self.result = self._preview(self.commands) if self.commands else self.base
        except Refusal as refusal:
            self.error = str(refusal)

    def _newcomer(self) -> Result:
        try:
            return self._preview([self._add({})])
        except Refusal as refusal:
            if not self.meant(MODEL):
                raise
            self.faults[MODEL] = str(refusal)
            return self._preview([self._add({})])

    def _preview(self, commands: list[str]) -> Result:
        preview = self.fight.preview(commands)
        if preview.state is None:
            raise Refusal(preview.text)
        joined = (handle for handle in preview.state.combatants if handle not in self.fight.state.combatants)
        return Result(preview.state, next(joined, self.base.handle))

    def _add(self, changes: Mapping[str, str]) -> str:
        model = "" if MODEL in self.faults else self.meant(MODEL)
        name = self.text(NAME).strip() or model or _NOBODY
        source = [f"from={quote(self._in_ids(MODEL, model))}"] if model else []
        return " ".join(["add", quote(name), *source, *self._keys(changes)])

    def _set(self, changes: Mapping[str, str]) -> list[str]:
        keys = self._keys(changes)
        return [" ".join(["set", self._named(), *keys])] if keys else []

    def _named(self) -> str:
        """By handle, unless that has since become somebody's name."""
        state, handle = self.base
        is_shadowed = any(fold(who.name) == handle for who in state.combatants.values())
        return quote(self.base.who.name) if is_shadowed else handle

    def _keys(self, changes: Mapping[str, str]) -> list[str]:
        """A value that is rubbed out is taken off the sheet, unless the sheet must have one."""
        keys = [f"side={quote(self._in_ids(SIDE, changes[SIDE]))}"] if changes.get(SIDE) else []
        for key, field in self.fields.items():
            if changes.get(key):
                keys.append(f"{key}={quote(self._in_ids(key, changes[key]))}")
            elif key in changes and (field.may_be_empty or isinstance(field.kind, ListOf)):
                keys.append(f"{key}=none")
        return keys
