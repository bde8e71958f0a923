"""What the panes show of a state, beyond what the state itself holds."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext

from attrs import evolve as replace

from gmconsole.dice import Parts
from gmconsole.display.descriptions import counts_wounds, describe_ability, wounds_in_words
from gmconsole.display.spans import signed_parts
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import Field
from gmconsole.engine.schema.value_types import as_text
from gmconsole.engine.views import Form, Map, QueueNote, RoundSteps, SheetLine, Track
from gmconsole.i18n import _, translate
from gmconsole.model.state import Ability, Combatant, State, Value

Terms = Callable[[], AbstractContextManager[object]]


class Display:
    """Values come from the state, so an old fight shows as it was; the rule set only explains them."""

    def __init__(self, rules: RuleSet, state: State, terms: Terms = nullcontext) -> None:
        """Within `terms`, text is translated with this game's own words."""
        self.state = state
        self._terms = terms
        self._rules = rules
        self._scene = Scene(rules, state, quiet=True)

    def queue_note(self, handle: str) -> QueueNote:
        with self._terms():
            return self._rules.queue_note(self._scene[handle])

    def round_steps(self) -> RoundSteps | None:
        with self._terms():
            return self._rules.round_steps(self._scene)

    def map(self, selected: str | None = None) -> Map | None:
        with self._terms():
            return self._rules.map(self._scene, self._scene[selected] if selected else None)

    def form(self) -> Form | None:
        with self._terms():
            return self._rules.form(self._scene)

    def header_note(self) -> str:
        with self._terms():
            return self._rules.header_note(self._scene)

    def tracks(self, handle: str) -> list[Track]:
        with self._terms():
            return list(self._rules.tracks(self._scene[handle]))

    def has_pyramid(self) -> bool:
        """Whether wounds in this fight fill a pyramid of circles, and not a pool of points."""
        return next((who.pyramid.circles for who in self.state.combatants.values() if not who.hazard), False)

    def describe_ability(self, handle: str, ability: Ability) -> str:
        with self._terms():
            own = self._rules.describe_ability(self._scene[handle], ability)
            return describe_ability(ability) if own is None else own

    def ability_group(self, handle: str, ability: Ability) -> str:
        with self._terms():
            return self._rules.ability_group(self._scene[handle], ability) or _("Abilities")

    def stat_block(self, handle: str) -> list[SheetLine]:
        """The sheet as its game prints it. Most games have no such form, and a hazard has none."""
        who = self._scene[handle]
        with self._terms():
            return [] if who.before.hazard else list(self._rules.stat_block(who))

    def sheet_in_use(self, handle: str) -> list[SheetLine]:
        """The sheet to read: the stat block, or else the lines that are not idle."""
        return self.stat_block(handle) or [line for line in self.sheet(handle) if not line.idle]

    def sheet(self, handle: str) -> list[SheetLine]:
        """Every line of a sheet, group by group. A hazard has none."""
        with self._terms():
            return self._sheet(self._scene[handle])

    def _sheet(self, who: Fighter) -> list[SheetLine]:
        stats = who.before.stats
        if who.before.hazard:
            return []
        if not self._rules.fields:
            return [
                SheetLine("", key, as_text(value), key=key, idle=not value) for key, value in stats.items()
            ]
        derived = who.derive()
        lines = {
            field.key: self._line(who, field, stats, derived.get(field.key)) for field in self._rules.fields
        }
        # A pool reads "3/10", so its maximum needs no line of its own.
        for pool in (field for field in self._rules.fields if field.cap in lines):
            lines[pool.key] = replace(lines[pool.key], why=lines[pool.cap].why)
            lines[pool.cap] = replace(lines[pool.cap], idle=True)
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
        if counts_wounds(who.before, value):
            return replace(line, value=wounds_in_words(who.before) or "-", idle=not any(who.before.filled))
        if field.cap:
            return replace(line, value=f"{text}/{stats.get(field.cap, '')}", idle=not stats.get(field.cap))
        if isinstance(parts, dict) and sum(parts.values()) == value:
            counted = {label: amount for label, amount in parts.items() if amount}
            as_given = field.role == "adjusted" and value == who.given(field.key) and len(counted) < 2
            why = signed_parts(counted) if len(counted) > 1 else translate(next(iter(counted), ""))
            line = replace(line, why="" if as_given else why)
        return replace(line, idle=not value)


def by_mob(state: State) -> list[list[Combatant]]:
    """The order of turns, with the members of each mob together and everyone else alone."""
    groups: dict[tuple[str, str], list[Combatant]] = {}
    for handle in state.queue.order:
        who = state.combatants[handle]
        groups.setdefault((who.mob, "" if who.mob else handle), []).append(who)
    return list(groups.values())
