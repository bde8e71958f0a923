"""What the panes show of a state, beyond what the state itself holds."""

from collections.abc import Mapping

from attrs import evolve as replace

from gmconsole.dice import Parts
from gmconsole.display.log import signed_parts
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import Field
from gmconsole.engine.schema.value_types import as_text
from gmconsole.engine.views import Form, Map, QueueNote, RoundSteps, SheetLine, day_and_time
from gmconsole.i18n import _, ngettext, translate
from gmconsole.model.state import Effect, State, Value


class Display:
    """Values come from the state, so an old fight shows as it was; the rule set only explains them."""

    def __init__(self, rules: RuleSet, state: State) -> None:
        self.state = state
        self._rules = rules
        self._scene = Scene(rules, state, quiet=True)

    def queue_note(self, handle: str) -> QueueNote:
        return self._rules.queue_note(self._scene[handle])

    def round_steps(self) -> RoundSteps | None:
        return self._rules.round_steps(self._scene)

    def map(self, selected: str | None = None) -> Map | None:
        return self._rules.map(self._scene, self._scene[selected] if selected else None)

    def form(self) -> Form | None:
        return self._rules.form(self._scene)

    def sheet(self, handle: str) -> list[SheetLine]:
        """The lines of a sheet, group by group."""
        who = self._scene[handle]
        stats = who.before.stats
        if not self._rules.fields:
            return [
                SheetLine("", key, as_text(value), key=key, idle=not value) for key, value in stats.items()
            ]
        derived = self._rules.derive(who)
        lines = {
            field.key: self._line(who, field, stats, derived.get(field.key)) for field in self._rules.fields
        }
        for line in self._rules.sheet_lines(who):
            lines[line.key or f"{line.group}/{line.label}"] = line
        groups = list(dict.fromkeys(line.group for line in lines.values()))
        return sorted(lines.values(), key=lambda line: groups.index(line.group))

    def _line(
        self, who: Fighter, field: Field, stats: Mapping[str, Value], parts: Value | Parts | None
    ) -> SheetLine:
        value = stats.get(field.key, "")
        text = field.kind.show(value, self._scene) if value != "" else ""
        line = SheetLine(translate(field.group), translate(field.label), text or "-", key=field.key)
        if field.cap:
            return replace(line, value=f"{text}/{stats.get(field.cap, '')}", idle=not stats.get(field.cap))
        if isinstance(parts, dict) and sum(parts.values()) == value:
            counted = {label: amount for label, amount in parts.items() if amount}
            as_given = field.role == "adjusted" and value == who.given(field.key) and len(counted) < 2
            why = signed_parts(counted) if len(counted) > 1 else translate(next(iter(counted), ""))
            line = replace(line, why="" if as_given else why)
        return replace(line, idle=not value)


def describe_effect(effect: Effect) -> str:
    """How long an effect lasts and what it does: "2 rounds, bleeds 3"."""
    parts = []
    if effect.rounds:
        parts.append(ngettext("{n} round", "{n} rounds", effect.rounds))
    if effect.expires is not None:
        parts.append(_("until {when}", when=day_and_time(effect.expires)))
    if effect.attack:
        parts.append(_("attack {n}", n=f"{effect.attack:+}"))
    if effect.defence:
        parts.append(_("defence {n}", n=f"{effect.defence:+}"))
    if effect.bleed:
        parts.append(_("bleeds {n}", n=effect.bleed))
    if effect.skip:
        parts.append(_("loses turns"))
    return ", ".join([*parts, *(f"{key} {amount:+}" for key, amount in effect.changes.items())])
