"""Counting arrows, coins and slots, and handing them over."""

from collections.abc import Iterable

from gmconsole.commands.act import Act
from gmconsole.commands.verb import ANY_SEVERAL, Param, Verb
from gmconsole.dice import Call, parse_dice
from gmconsole.engine import counters
from gmconsole.engine.ability_use import rolled_amount
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Choice, Either, Kind, Name, Number, Who
from gmconsole.i18n import N_, Refusal, Term, _, fold, unknown
from gmconsole.i18n.text import is_slip_for
from gmconsole.model.state import PARTY, Counter


class _CounterName(Name):
    spans = True

    def read(self, text: str, scene: Scene) -> str:
        if any(fold(word).lstrip("+-").isdecimal() for word in text.split()[:1]):
            raise Refusal(_("“{text}” is no name for a counter: begin it with a letter.", text=text[:40]))
        return super().read(text, scene)

    def read_quoted(self, text: str, scene: Scene) -> str:
        return super().read(text, scene)

    def choices(self, scene: Scene) -> Iterable[str]:
        return dict.fromkeys(it.name for who in scene.state.combatants.values() for it in who.counters)

    def offers(self, scene: Scene, who: Fighter | None) -> Iterable[tuple[str, str]]:
        own = {it.name: str(it.value) for it in who.counters} if who else {}
        return [*own.items(), *((name, "") for name in self.choices(scene) if name not in own)]


class _Change(Kind):
    """A number or dice, with the sign that it was typed with."""

    hint = "N|+N|-N"

    def read(self, text: str, scene: Scene) -> str:
        text = text.replace("−", "-")
        sign = text[:1] if text[:1] in "+-" else ""
        return sign + str(parse_dice(text.removeprefix(sign)))


def count(act: Act) -> None:
    name, change = act.word("name"), act.word("change")
    sign = {"+": 1, "-": -1}.get(change[0], 0)
    if sign and "refill" in act:
        raise Refusal(_("refill= needs the full number: type it without a sign."))
    amount = rolled_amount(
        act.scene, Call("roll", parse_dice(change[abs(sign) :]), N_("roll"), alias="count")
    )
    for who in act.several():
        had = counters.amount(who, name)
        if had is None and "name" not in act.command.quoted:
            _refuse_slip(who, name)
        if "refill" in act:
            _make_refill(who, name, amount, act.word("refill"))
        _change(who, name, had or 0, (had or 0) + sign * amount if sign else amount)


def give(act: Act) -> None:
    giver, taker, name = act.who("from"), act.who("to"), act.word("name")
    if giver is taker:
        raise Refusal(_("{who} has that already: name someone else to give it to.", who=giver))
    if (had := counters.amount(giver, name)) is None:
        raise unknown(name, N_("counter"), (it.name for it in giver.counters))
    amount = had if act.word("amount") == "all" else act["amount"]
    name = counter.name if (counter := counters.find(giver, name)) else name
    act.log.confide("{who} gives {n} {what} to {other}", who=giver, n=amount, what=name, other=taker)
    _change(giver, name, had, had - amount, head=False)
    before = counters.amount(taker, name) or 0
    _change(taker, name, before, before + amount, head=False)
    if (room := (counters.amount(taker, name) or 0) - before) < amount:
        raise Refusal(_("{who} has room for only {n}: give no more than that.", who=taker, n=room))


def _change(who: Fighter, name: str, before: int, after: int, head: bool = True) -> None:
    if after < 0:
        raise Refusal(_("{who} has only {n} {what}: take no more than that.", who=who, n=before, what=name))
    counters.set_amount(who, name, after)
    counter, field = counters.find(who, name), counters.sheet_number(who, name)
    what = counter.name if counter else Term(field.label if field else name)
    values = {"who": who, "what": what, "before": before, "after": counters.amount(who, name)}
    message = N_("{who}: {what} {before} → {after}")
    who.scene.log.write(message, "head" if head else "detail", who.side == PARTY, 0, values)


def _make_refill(who: Fighter, name: str, full: int, moment: str) -> None:
    if not counters.find(who, name) and counters.sheet_number(who, name):
        raise Refusal(
            _("“{name}” is a number of the sheet, which the game refills: leave out refill=.", name=name)
        )
    counters.put(
        who, Counter(name, full, "turn" if moment == "turn" else "rest" if moment == "rest" else "", full)
    )


def _refuse_slip(who: Fighter, name: str) -> None:
    """A slip would begin a second counter beside the one that was meant."""
    wanted = counters.name_key(name)
    for counter in who.counters:
        known = counters.name_key(counter.name)
        if not known[-1].isdigit() and (is_slip_for(wanted, known) or wanted == known + "s"):
            message = N_("“{word}” looks like “{near}”: type that, or put the whole name in quotes.")
            raise Refusal(_(message, word=name, near=counter.name))


_NAME = Param("name", _CounterName())
VERBS = (
    Verb(
        "count",
        N_("Set a counter, such as arrows or coins, or change it with +N or -N"),
        count,
        (ANY_SEVERAL, _NAME, Param("change", _Change())),
        (Param("refill", Choice("turn", "rest", "never"), N_("when it returns to this number")),),
        rolls=("roll", "count"),
        example="count Ana arrows 12",
    ),
    Verb(
        "give",
        N_("Move so many of a counter from one to another; the dead can give"),
        give,
        (
            Param("from", Who(hint="FROM")),
            Param("to", Who(hint="TO")),
            Param("amount", Either(Number(1), Choice("all"))),
            _NAME,
        ),
    ),
)
