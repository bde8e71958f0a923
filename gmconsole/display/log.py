"""Events put into words, in the language in use."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from attrs import Factory, define

from gmconsole.engine.views import day_and_time
from gmconsole.i18n import Term, _, translate
from gmconsole.i18n.language import PLACEHOLDER, translate_plural
from gmconsole.model import events as ev
from gmconsole.model.state import PARTY, State

Style = Literal["", "party", "foe", "term", "number", "dice", "face", "dropped", "exploded", "typed", "quiet"]
Accent = Literal["total", "hit", "miss", "verdict", "hurt", "forced", "note"]


class Span(NamedTuple):
    text: str
    style: Style | Accent = ""


@define
class Line:
    """Its plain text says everything; the styles only help the eye."""

    spans: list[Span]
    kind: Literal["round", "turn", "head", "detail"] = "detail"
    who: set[str] = Factory(set)
    """The handles of those that it is about."""
    rules: list[int] = Factory(list)

    @property
    def text(self) -> str:
        return ("  " if self.kind == "detail" else "") + "".join(span.text for span in self.spans)


def lines_of(events: Iterable[ev.Event], state: State) -> list[Line]:
    """The log of one step. `state` is any at or after that step, and supplies the names."""
    writer = _Writer(state)
    for event in events:
        writer.write(event)
    return writer.lines


def signed_parts(parts: Mapping[str, int], lead: bool = True) -> str:
    """A sum with its parts named. With `lead`, the first goes without its plus.

    >>> signed_parts({"agility": 6, "mail": -2})
    '6 agility -2 mail'
    """
    text = " ".join(f"{amount:+} {translate(label)}".rstrip() for label, amount in parts.items())
    return text.removeprefix("+") if lead else text


class _Writer:
    def __init__(self, state: State) -> None:
        self._state = state
        self._joined: dict[str, ev.Joined] = {}
        self._subject = ""
        self._clock: int | None = None
        self.lines: list[Line] = []

    def write(self, event: ev.Event) -> None:
        match event:
            case ev.Joined():
                self._joined[event.who] = event
            case ev.Told():
                self._told(event)
            case ev.Rolled():
                self._rolled(event)
            case ev.Struck():
                verdict = translate(event.verdict) or (_("hits") if event.landed else _("misses"))
                span = Span(verdict, "hit" if event.landed else "miss")
                self._conclude([span], {event.who, event.target}, event.rule)
            case ev.Hurt():
                self._hurt(event)
            case ev.Noted():
                self._noted(event)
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
        if not self.lines or self.lines[-1].kind in ("round", "turn"):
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
        who = set(told.who.values())
        if told.tone == "verdict":
            self._conclude(_spans(template, values, "verdict"), who, told.rule)
        elif told.tone == "forced":
            reason = Span("".join(span.text for span in _spans(template, values)), "forced")
            self._add(_spans(_("Forced: {reason}"), {"reason": reason}, "forced"), who, told.rule)
        else:
            self._add(_spans(template, values), who, told.rule, head=told.tone == "head")
        if told.tone == "head":
            self._subject = next(iter(told.who.values()), "")

    def _rolled(self, roll: ev.Rolled) -> None:
        named = roll.who and (roll.who != self._subject or roll.opposing or ":" in roll.name)
        spans = _lead_in(self._name(roll.who)) if named and not roll.opposing else []
        if roll.name.startswith("side:"):
            spans = _lead_in(Span(translate(Term(roll.name[5:].partition("#")[0])), "term"))
        spans += [Span(translate(roll.label) + " "), Span(roll.dice, "dice"), Span(" "), *_faces(roll)]
        if roll.mods:
            spans.append(Span(" " + signed_parts(roll.mods, lead=False), "quiet"))
        spans += [Span(" = ", "quiet"), Span(str(roll.total), "total")]
        if roll.vs:
            spans += _against(roll)
        if roll.anew:
            spans.append(Span(" " + _("(rolled anew)"), "forced"))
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
        self._add(_spans(template, values), [hurt.who, hurt.by])

    def _noted(self, note: ev.Noted) -> None:
        values = {"text": Span(note.text, "note"), "who": self._name(note.who)}
        template = _("Note on {who}: {text}") if note.who else _("Note: {text}")
        self._add(_spans(template, values, "quiet"), [note.who], head=True)

    def _turn(self, turn: ev.Turned) -> None:
        spans = _spans(
            _("{who} acts") if turn.how == "begun" else _("{who} resumes"), {"who": self._name(turn.who)}
        )
        if self._clock is not None:
            spans.append(Span(" · " + day_and_time(self._clock), "quiet"))
        self.lines.append(Line(spans, "turn", {turn.who}))


def _numbers(rule: str) -> list[int]:
    return [int(number) for number in rule.split() if number.isdecimal()]


def _spans(template: str, values: Mapping[str, Span], style: Style | Accent = "") -> list[Span]:
    pieces = PLACEHOLDER.split(template)
    spans = (
        values.get(piece, Span(f"{{{piece}}}")) if place % 2 else Span(piece, style)
        for place, piece in enumerate(pieces)
    )
    return [span for span in spans if span.text]


def _lead_in(who: Span) -> list[Span]:
    return [*_spans(_("{who}:"), {"who": who}, "quiet"), Span(" ")]


def _faces(roll: ev.Rolled) -> list[Span]:
    words: list[Span] = []
    if roll.finished:
        words.append(Span(_("typed total"), "typed"))
    elif roll.lump is not None or roll.typed:
        words.append(Span(_("typed"), "typed"))
    if roll.lump is not None:
        words.append(Span(f"{roll.lump}!", "exploded") if roll.faces else Span(str(roll.lump), "face"))
    for place, face in enumerate(roll.faces.split()):
        if place == roll.typed and words:
            words.append(Span(_("rolled"), "quiet"))
        words.append(Span(face, "dropped" if "(" in face else "exploded" if "!" in face else "face"))
    spaced = [span for word in words for span in (Span(" "), word)][1:]
    return [Span("[", "quiet"), *spaced, Span("]", "quiet")]


def _against(roll: ev.Rolled) -> list[Span]:
    why = signed_parts(roll.vs) if len(roll.vs) > 1 else translate(next(iter(roll.vs)))
    values = {"n": Span(str(sum(roll.vs.values())), "total")}
    spans = _spans(_("needs {n} or less") if roll.under else _("against {n}"), values, "quiet")
    return [Span(" "), *spans, *([Span(f" ({why})", "quiet")] if why else [])]
