"""Events put into words, in the language in use."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from attrs import Factory, define

from gmconsole.display.roll_text import amounts_text, roll_spans
from gmconsole.display.spans import Accent, Span, Style, filled
from gmconsole.engine.views import day_and_time
from gmconsole.i18n import Term, _, translate
from gmconsole.i18n.language import translate_plural
from gmconsole.i18n.names import typed_name
from gmconsole.model import events as ev
from gmconsole.model.state import PARTY, State

_IN_COMMAND_WORDS = ("From here on, {option}={value}", "{keys}")
"""The messages whose values are keys, flags and choices, which a save holds in English."""
_COMMAND_WORD = re.compile(r'"[^"]*"|(?<![^ ])[a-z_-]+|(?<==)[a-z_]+(?=:)')


@define
class Line:
    """Its plain text says everything; the styles only help the eye."""

    spans: list[Span]
    kind: Literal["round", "turn", "head", "detail"] = "detail"
    who: set[str] = Factory(set)
    """The handles of those that it is about."""
    rules: list[int] = Factory(list)
    folded: bool = False
    """It is one of the lines that a sum above it stands for, and may be hidden until the GM opens them."""

    @property
    def text(self) -> str:
        return ("  " if self.kind == "detail" else "") + "".join(span.text for span in self.spans)


def lines_of(events: Iterable[ev.Event], state: State) -> list[Line]:
    """The log of one step. `state` is any at or after that step, and supplies the names."""
    writer = _Writer(state)
    for event in events:
        writer.write(event)
    return writer.lines


class _Writer:
    def __init__(self, state: State) -> None:
        self._state = state
        self._joined: dict[str, ev.Joined] = {}
        self._subject = ""
        self._clock: int | None = None
        self._summed = 0
        """How many lines there were after the last sum."""
        self.lines: list[Line] = []

    def write(self, event: ev.Event) -> None:
        match event:
            case ev.Joined():
                self._joined[event.who] = event
            case ev.Told():
                self._told(event)
            case ev.Rolled():
                self._rolled(event)
            case ev.Struck() if not event.unopposed:
                verdict = translate(event.verdict) or (_("hits") if event.landed else _("misses"))
                span = Span(verdict, "hit" if event.landed else "miss")
                self._conclude([span], {event.who, event.target}, event.rule)
            case ev.Hurt():
                self._hurt(event)
            case ev.Noted():
                self._noted(event)
            case ev.Reminded():
                spans = filled(_("Reminder: {text}"), {"text": Span(event.text, "note")}, "forced")
                self._add(spans, [], head=True)
            case ev.ClockMoved():
                self._clock = event.clock
            case ev.RoundBegun() if self._state.queue.clock is None:
                self.lines.append(Line([Span(_("Round {n}", n=event.round))], "round"))
            case ev.Turned(how="begun" | "resumed"):
                self._turn(event)

    def _name(self, handle: str) -> Span:
        # The state has never heard of one whose joining was undone.
        joined = self._joined.get(handle)
        who = self._state.combatants.get(handle) or joined
        name = self._state.names.get(handle, joined.name if joined else handle)
        return Span(name, "party" if who and who.side == PARTY else "foe")

    def _add(self, spans: list[Span], who: Iterable[str], rule: str = "", head: bool = False) -> None:
        kind: Literal["head", "detail"] = "head" if head or not self.lines else "detail"
        self.lines.append(Line(spans, kind, set(filter(None, who)), _numbers(rule)))

    def _conclude(self, spans: list[Span], who: set[str], rule: str, joint: str = " · ") -> None:
        if len(self.lines) == self._summed or self.lines[-1].kind in ("round", "turn"):
            self._add(spans, who, rule)
            return
        line = self.lines[-1]
        line.spans += [Span(joint, "quiet"), *spans]
        line.who |= who
        line.rules += [number for number in _numbers(rule) if number not in line.rules]

    def _told(self, told: ev.Told) -> None:
        n = told.values.get("n")
        counted = told.plural and isinstance(n, int)
        template = translate_plural(told.text, told.plural, int(n or 0)) if counted else translate(told.text)
        values = {key: self._name(handle) for key, handle in told.who.items()}
        term_style: Style | Accent = "verdict" if told.tone == "verdict" else "term"
        values |= {key: Span(translate(term), term_style) for key, term in told.terms.items()}
        values |= {
            key: Span(str(it), "number" if isinstance(it, int) else "") for key, it in told.values.items()
        }
        if told.text in _IN_COMMAND_WORDS:
            values |= {key: Span(_as_offered(str(it))) for key, it in told.values.items()}
        who = set(told.who.values())
        if told.tone == "verdict":
            self._conclude(filled(template, values, "verdict"), who, told.rule)
        elif told.tone == "forced":
            reason = Span("".join(span.text for span in filled(template, values)), "forced")
            self._add(filled(_("Forced: {reason}"), {"reason": reason}, "forced"), who, told.rule)
        elif told.tone == "sum":
            self._sum_up(Line(filled(template, values), "head", who, _numbers(told.rule)))
        else:
            self._add(filled(template, values), who, told.rule, head=told.tone == "head")
        if told.tone == "head":
            self._subject = next(iter(told.who.values()), "")

    def _sum_up(self, summary: Line) -> None:
        """Put `summary` above the lines since the last turn or sum, and fold those."""
        start = len(self.lines)
        while start and self.lines[start - 1].kind in ("head", "detail") and start > self._summed:
            start -= 1
        for line in self.lines[start:]:
            line.folded = True
            summary.who |= line.who
        self.lines.insert(start, summary)
        self._summed = len(self.lines)

    def _rolled(self, roll: ev.Rolled) -> None:
        named = roll.who and (roll.who != self._subject or roll.opposing or ":" in roll.name)
        spans = _lead_in(self._name(roll.who)) if named and not roll.opposing else []
        if roll.name.startswith("side:"):
            spans = _lead_in(Span(translate(Term(roll.name[5:].partition("#")[0])), "term"))
        spans += roll_spans(roll)
        if roll.opposing:
            self._conclude(spans, {roll.who}, roll.rule, joint=" " + _("against") + " ")
        else:
            self._add(spans, [roll.who], roll.rule)

    def _hurt(self, hurt: ev.Hurt) -> None:
        values = {
            "who": self._name(hurt.who),
            "n": Span(str(hurt.amount), "hurt"),
            "absorbed": Span(str(hurt.absorbed), "number"),
        }
        template = _("{who} takes {n} damage")
        if hurt.absorbed:
            template = _("{who} takes {n} damage, as armour stops {absorbed}")
        spans = filled(template, values)
        if kinds := _kinds_of_damage(hurt.labels):
            spans.append(Span(f" ({kinds})", "quiet"))
        self._add(spans, [hurt.who, hurt.by])

    def _noted(self, note: ev.Noted) -> None:
        values = {"text": Span(note.text, "note"), "who": self._name(note.who)}
        template = _("Note on {who}: {text}") if note.who else _("Note: {text}")
        self._add(filled(template, values, "quiet"), [note.who], head=True)

    def _turn(self, turn: ev.Turned) -> None:
        spans = filled(
            _("{who} acts") if turn.how == "begun" else _("{who} resumes"), {"who": self._name(turn.who)}
        )
        if self._clock is not None:
            spans.append(Span(" · " + day_and_time(self._clock), "quiet"))
        self.lines.append(Line(spans, "turn", {turn.who}))


def _as_offered(words: str) -> str:
    """`damage=2d6 save=agility:15 half` as the reader would type it. The GM's own words stay."""

    def shown(found: re.Match[str]) -> str:
        is_a_value = words[: found.start()].endswith("=")
        return translate(found[0]) if is_a_value else typed_name(found[0])

    return _COMMAND_WORD.sub(shown, words)


def _numbers(rule: str) -> list[int]:
    return [int(number) for number in rule.split() if number.isdecimal()]


def _lead_in(who: Span) -> list[Span]:
    return [*filled(_("{who}:"), {"who": who}, "quiet"), Span(" ")]


def _kinds_of_damage(labels: Mapping[str, int]) -> str:
    """`fire`, or `7 slashing, 4 fire`."""
    amounts = {label: amount for label, amount in labels.items() if amount} or labels
    if len(amounts) == 1:
        return translate(next(iter(amounts)))
    return amounts_text(amounts)
