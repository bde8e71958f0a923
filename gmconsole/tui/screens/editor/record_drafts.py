"""An ability or a counter that is being edited, and the commands that it amounts to."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Mapping

from attrs import evolve as replace

from gmconsole.commands.common.check import CheckText
from gmconsole.commands.common.health import DamageAmount
from gmconsole.commands.verb import Param
from gmconsole.engine.schema.value_types import Choice, Kind, Name, Number, Switch
from gmconsole.engine.views import SheetLine
from gmconsole.i18n import N_, Refusal, _, fold, quote, translate
from gmconsole.model.state import Ability, Combatant, Counter, Value
from gmconsole.tui.screens.command_words import as_label
from gmconsole.tui.screens.editor.draft import Draft, by_label
from gmconsole.tui.screens.editor.sheet_draft import NAME, SheetDraft

_EFFECT = N_("The effect that it leaves")
_ADDED = N_("Added while the effect lasts")
_GAMES_OWN = N_("In this game")
# The keys that abilities have in every game, each with its label on the form.
_ABILITY_GROUPS = {
    N_("What it does"): {
        "damage": N_("damage"),
        "armour": N_("armour counts"),
        "heal": N_("healing"),
        "save": N_("save to avoid it"),
        "half": N_("half on a save"),
        "text": N_("text to read out"),
    },
    N_("What it takes"): {
        "action": N_("action"),
        "cost": N_("cost"),
        "uses": N_("uses between rests"),
        "recharge": N_("comes back on"),
        "check": N_("check to use it"),
        "on": N_("follows each"),
    },
    _EFFECT: {
        "effect": N_("effect"),
        "rounds": N_("rounds"),
        "until": N_("until a turn's"),
        "of": N_("counts the turns of"),
        "attack": N_("added to attacks"),
        "defence": N_("added to defence"),
        "bleed": N_("damage each turn"),
        "regen": N_("healing each turn"),
        "ends": N_("save to end it"),
        "needs": N_("kept up by"),
        "skip": N_("loses its turns"),
        "secret": N_("secret"),
    },
}
_EXAMPLES = {"heal": "2d4+2", "bleed": "1d4", "cost": "mana:3"}
_NUMBER_TO_REACH = r"vs=(\w+)"
_SPACE_BEFORE_NUMBER = re.compile(r"(?<=[^\s:])\s+(?=\d+$)")


class RecordDraft(Draft):
    """A named record of a sheet, whose fields are `groups` of parameters."""

    def __init__(
        self, sheet: SheetDraft, groups: Mapping[str, Iterable[Param]], values: Mapping[str, Value]
    ) -> None:
        super().__init__(sheet.scene)
        self.sheet = sheet
        self.outcome: Combatant | None = None
        """The owner as these values would leave it."""
        name = Param(NAME, Name(), N_("what it is called"), label=N_("name"))
        self._fields = {it.key: (group, it) for group, its in [("", [name]), *groups.items()] for it in its}
        self._values = values
        self.work_out()

    @abstractmethod
    def commands(self, who: str) -> list[str]: ...

    @abstractmethod
    def names_in_use(self) -> Iterable[str]: ...

    @property
    def name(self) -> str:
        return self.text(NAME).strip()

    @property
    def former_name(self) -> str:
        return self.written(NAME)

    def value(self, key: str) -> str:
        """A field's text as a command must have it."""
        return self.in_ids(key, self.meant(key))

    def is_blank(self) -> bool:
        """Whether it has nothing but a name."""
        return not any(self.meant(key) for key in self._fields if key != NAME)

    def kind(self, key: str) -> Kind:
        return self._fields[key][1].kind

    def stored(self, key: str) -> Value:
        value = self._values.get(key, "")
        return "yes" if value and isinstance(self.kind(key), Switch) else value

    def lines(self) -> list[SheetLine]:
        return [
            SheetLine(translate(group), label, text or "-", key=key, idle=not text)
            for key, (group, it) in self._fields.items()
            for label, text in [(translate(it.label) if it.label else as_label(key), self.meant(key))]
        ]

    def list_choices(self, key: str) -> dict[str, str]:
        kind = self.kind(key)
        if isinstance(kind, DamageAmount):  # A type of damage only follows the dice.
            return {}
        if isinstance(kind, Choice):
            return by_label((it, as_label(it)) for it in kind.choices(self.scene))
        return super().list_choices(key)

    def meant(self, key: str) -> str:
        """A check may be typed as the sheet prints it, `dex 15`."""
        text = super().meant(key)
        return _SPACE_BEFORE_NUMBER.sub(":", text) if isinstance(self.kind(key), CheckText) else text

    def step(self, key: str, by: int) -> None:
        """A check keeps its number while the arrows go through the stats."""
        if not isinstance(self.kind(key), CheckText):
            super().step(key, by)
            return
        self.typed[key], colon, number = self.meant(key).partition(":")
        super().step(key, by)
        if stat := self.text(key):
            self.type(key, stat + colon + number)

    def advice(self, line: SheetLine) -> str:
        param = self._fields[line.key][1]
        form = "" if self.can_step(line.key) or param.kind.hint in ("NAME", "TEXT") else param.kind.hint
        if example := self._example(line.key):
            form = _("such as {example}", example=example)
        return " · ".join(filter(None, (translate(param.summary), form)))

    def _example(self, key: str) -> str:
        if isinstance(self.kind(key), CheckText):
            # The game's own example of a check, such as `check Ana rogue vs=9`, gives the number.
            check = self.sheet.fight.game.verbs_by_name.get("check")
            stat = next(filter(None, self.choices(key)), "")
            if not (check and stat and any(it.key == "vs" for it in check.keys)):
                return ""
            return f"{stat} {number[1] if (number := re.search(_NUMBER_TO_REACH, check.example)) else 10}"
        if isinstance(self.kind(key), DamageAmount):
            return f"2d6+3 {translate('fire')}"
        return _EXAMPLES.get(key, "")

    def work_out(self) -> None:
        self.faults = {key: fault for key, text in self.changes().items() if (fault := self.fault(key, text))}
        self.error, self.outcome = "", None
        if fold(self.name) != fold(self.former_name) and fold(self.name) in map(fold, self.names_in_use()):
            self.faults[NAME] = _(
                "There is already a “{name}” on this sheet: choose another name.", name=self.name
            )
        if self.name and not self.faults and not self.is_blank():
            try:
                self.outcome = self.sheet.try_edit(self.commands).who
            except Refusal as refusal:
                self.error = str(refusal)


class AbilityDraft(RecordDraft):
    """Its fields are the keys and flags of the game's `ability` command.

    Those that describe an effect are shown once the effect has a name.
    """

    def __init__(self, sheet: SheetDraft, ability: Ability | None) -> None:
        game, values = sheet.fight.game, {NAME: ability.name, **ability.keys} if ability else {}
        verb = game.verbs_by_name["ability"]
        self._flags = {flag.key for flag in verb.flags}
        params = {it.key: it for it in verb.keys}
        params |= {flag.key: Param(flag.key, Switch(), flag.summary) for flag in verb.flags}
        for field in (*game.ability_keys, *game.effect_keys):
            if field.caption and field.key in params:
                params[field.key] = replace(params[field.key], label=field.caption)
        self._keys = list(params)
        groups: dict[str, list[Param]] = {
            group: [replace(params.pop(key), label=label) for key, label in labels.items() if key in params]
            for group, labels in _ABILITY_GROUPS.items()
        }
        effect = groups.pop(_EFFECT)
        own = {it.key: it.group for it in game.ability_keys} | dict.fromkeys(game.shared_keys, "")
        for key, group in own.items():
            if key in params:
                groups.setdefault(group if group in groups else _GAMES_OWN, []).append(params.pop(key))
        of_the_game = {it.key for it in game.effect_keys}
        groups[_EFFECT] = [*effect, *(it for it in params.values() if it.key in of_the_game)]
        groups[_ADDED] = [it for it in params.values() if it.key not in of_the_game]
        self._of_the_effect = {it.key for it in (*groups[_EFFECT], *groups[_ADDED])} - {"effect", *own}
        super().__init__(sheet, groups, values)

    def lines(self) -> list[SheetLine]:
        unasked = set() if self.text("effect") else self._of_the_effect - self.typed.keys()
        return [line for line in super().lines() if not (line.idle and line.key in unasked)]

    def names_in_use(self) -> Iterable[str]:
        return (it.name for it in self.sheet.result.who.abilities)

    def commands(self, who: str) -> list[str]:
        given = {key: text for key in self._keys if (text := self.value(key))}
        keys = [f"{key}={quote(text)}" for key, text in given.items() if key not in self._flags]
        flags = [
            key for key, text in given.items() if key in self._flags and self.kind(key).read(text, self.scene)
        ]
        renamed = (
            [f"clear {who} {quote(self.former_name)} ability"]
            if self.former_name not in ("", self.name)
            else []
        )
        return [*renamed, " ".join(["ability", who, quote(self.name), *keys, *flags])]


class CounterDraft(RecordDraft):
    def __init__(self, sheet: SheetDraft, counter: Counter | None) -> None:
        refills = Choice(N_("turn"), N_("rest"))
        params = (
            Param("value", Number(0), N_("how many there are now"), label=N_("now")),
            Param(
                "refill",
                refills,
                N_("whether it fills up as each turn begins, or at a rest"),
                label=N_("refills"),
            ),
            Param("full", Number(0), N_("how many there are after a refill"), label=N_("refills to")),
        )
        values: dict[str, Value] = {}
        if counter:
            full = counter.full if counter.refill else ""
            values = {NAME: counter.name, "value": counter.value, "refill": counter.refill, "full": full}
        super().__init__(sheet, {"": params}, values)

    def names_in_use(self) -> Iterable[str]:
        return [*(it.name for it in self.sheet.result.who.counters), *self.sheet.fields]

    def commands(self, who: str) -> list[str]:
        count, refill = f"count {who} {quote(self.name)}", self.value("refill")
        value = int(self.value("value") or self.value("full") or 0)
        if self.value("full") and not refill and "full" in self.changes():
            raise Refusal(_("Say when it refills, or leave “refills to” empty."))
        full = int(self.value("full") or value)
        is_replaced = self.former_name and (
            self.former_name != self.name or (self.stored("refill") and not refill)
        )
        commands = [f"clear {who} {quote(self.former_name)} counter"] if is_replaced else []
        if not refill:
            return [*commands, f"{count} {value}"]
        return [
            *commands,
            f"{count} {full} refill={refill}",
            *([f"{count} {value - full:+}"] if value != full else []),
        ]
