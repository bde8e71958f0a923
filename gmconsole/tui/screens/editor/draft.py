"""Values that are being typed into the editor, and the choices that each of them has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping

from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Kind, ListOf, Number, Who, Word, as_text
from gmconsole.engine.views import SheetLine
from gmconsole.i18n import Refusal, fold
from gmconsole.model.state import Value


class Draft(ABC):
    """A set of fields, each known by its key. The GM types a choice in their own language, or just its start."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.typed: dict[str, str] = {}
        self.faults: dict[str, str] = {}
        """Why a value cannot be read, by its key."""
        self.error = ""
        """Why the values would be refused together."""
        self._choices: dict[str, dict[str, str]] = {}

    @abstractmethod
    def kind(self, key: str) -> Kind: ...

    @abstractmethod
    def stored(self, key: str) -> Value:
        """The value before anything was typed."""

    @abstractmethod
    def lines(self) -> list[SheetLine]:
        """What the editor shows. The lines that can be edited have a key."""

    @abstractmethod
    def advice(self, line: SheetLine) -> str:
        """A line of help on a field."""

    @abstractmethod
    def work_out(self) -> None:
        """Bring `faults`, `error` and `lines` up to date with what is typed."""

    def may_be_empty(self, key: str) -> bool:
        return True

    def faults_in(self, texts: Mapping[str, str]) -> dict[str, str]:
        return {key: fault for key, text in texts.items() if (fault := self.fault(key, text))}

    def is_changed(self, line: SheetLine) -> bool:
        return line.key in self.changes()

    def read(self, key: str, text: str) -> Value:
        return self.kind(key).read(text, self.scene)

    def number(self, key: str) -> int:
        """The number from which the arrows count."""
        return int(text) if (text := self.text(key)).removeprefix("-").isdecimal() else 0

    def list_choices(self, key: str) -> dict[str, str]:
        """The ids that a field takes, by their labels."""
        kind = self.kind(key)
        return by_label((it, kind.label_of(it, self.scene)) for it in kind.choices(self.scene))

    def choices(self, key: str) -> dict[str, str]:
        if key not in self._choices:
            found = self.list_choices(key)
            self._choices[key] = {"": "", **found} if found and self.may_be_empty(key) else found
        return self._choices[key]

    def text(self, key: str) -> str:
        return self.typed[key] if key in self.typed else self.written(key)

    def written(self, key: str) -> str:
        """The stored value, as the GM would type it."""
        kind, value = self.kind(key), self.stored(key)
        if isinstance(kind, Who):
            return kind.show(value, self.scene)
        if value == "":
            return ""
        labels = {its_id: label for label, its_id in self.choices(key).items()}
        return ",".join(
            labels.get(it, it) for it in map(as_text, value if isinstance(value, tuple) else [value])
        )

    def type(self, key: str, text: str) -> None:
        self.typed[key] = text
        self.work_out()

    def can_step(self, key: str) -> bool:
        return isinstance(self.kind(key), Number) or bool(self.choices(key))

    def step(self, key: str, by: int) -> None:
        """Go to the next choice, or to the next number."""
        if isinstance(kind := self.kind(key), Number):
            self.type(key, str(max(kind.least, min(self.number(key) + by, kind.most))))
            return
        labels, head = list(self.choices(key)), self.last_item(key)[0]
        now = self.meant(key)[len(head) :].strip()
        closest = map(labels.index, self.matches(key) if now else ())
        place = labels.index(now) + by if now in labels else next(closest, min(by, 0))
        self.type(key, head + labels[place % len(labels)])

    def last_item(self, key: str) -> tuple[str, str]:
        """The text up to the item of a list that is being typed, and that item."""
        head, comma, item = self.text(key).rpartition(",")
        return (head + comma, item.strip()) if isinstance(self.kind(key), ListOf) else ("", self.text(key))

    def matches(self, key: str) -> list[str]:
        """The choices that hold what is typed, the closest first."""
        wanted = fold(self.last_item(key)[1])
        names = {label: (fold(label), fold(its_id)) for label, its_id in self.choices(key).items() if label}
        found = [label for label in names if any(wanted in name for name in names[label])]
        return sorted(found, key=lambda it: (wanted not in names[it], not fold(it).startswith(wanted)))

    def meant(self, key: str) -> str:
        """The text, with a half-typed choice finished."""
        text, (head, item) = self.text(key).strip(), self.last_item(key)
        if not item:
            return head.rstrip(", ")
        kind = self.kind(key)
        takes_any_word = isinstance(kind.kind if isinstance(kind, ListOf) else kind, Word)
        if not takes_any_word and not self.fault(key, text):
            return text
        found = self.matches(key)
        if takes_any_word:
            ids, start = self.choices(key), fold(item)
            found = [it for it in found if fold(it).startswith(start) or fold(ids[it]).startswith(start)]
        return head + found[0] if found else text

    def changes(self) -> dict[str, str]:
        return {key: text for key in self.typed if (text := self.meant(key)) != self.written(key)}

    def in_ids(self, key: str, text: str) -> str:
        """The text as a command must have it."""
        if isinstance(kind := self.kind(key), Who):
            return text
        ids = {fold(label): its_id for label, its_id in self.choices(key).items()}
        items = text.split(",") if isinstance(kind, ListOf) else [text]
        return ",".join(ids.get(fold(item), item) for item in items)

    def fault(self, key: str, text: str) -> str:
        try:
            if text:
                self.read(key, self.in_ids(key, text))
        except Refusal as refusal:
            return str(refusal)
        return ""


def by_label(choices: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From pairs of an id and a label. Of two with one label, the second goes by its id."""
    ids: dict[str, str] = {}
    for its_id, label in choices:
        ids[its_id if label in ids or "," in label else label] = its_id
    return ids
