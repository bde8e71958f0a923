"""What `check` is in every game: one check, one for each of a group, or one against another."""

from collections.abc import Callable, Iterable
from functools import partial

from attrs import evolve as replace

from gmconsole.commands.act import Act
from gmconsole.commands.verb import FORCE, MOD, SEVERAL, VS, Command, Flag, Param, Verb
from gmconsole.dice import Seeded
from gmconsole.engine.checks import Attempt, Check, numbered
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Result, Scene
from gmconsole.engine.schema.value_types import Kind, Who
from gmconsole.engine.turns.base import check_able
from gmconsole.i18n import N_, Refusal, _
from gmconsole.model.state import Value

RollCheck = Callable[[Act, Fighter], None]
_TRIALS = 4


class CheckText(Kind):
    """`STAT[,SKILL][:N]`, read as the game's own `check` would read each part."""

    hint = "STAT[,SKILL][:N]"

    def __init__(self, verb: Verb | None) -> None:
        self._words = verb.words[1:3] if verb else ()
        self._vs = next((key for key in verb.keys if key.key == "vs"), None) if verb else None

    def read(self, text: str, scene: Scene) -> str:
        if not self._words:
            raise Refusal(_("This game has no checks: leave that key out."))
        what, colon, vs = text.partition(":")
        words = [word.strip() for word in what.split(",")]
        if len(words) > len(self._words):
            form = ",".join(word.key.upper() for word in self._words) + ":N" * bool(self._vs)
            raise Refusal(_("Cannot read “{text}”: write it as {form}.", text=text[:40], form=form))
        read = ",".join(str(it.kind.read(word, scene)) for it, word in zip(self._words, words, strict=False))
        if not colon:
            return read
        if self._vs is None:
            raise Refusal(_("A check of this game has no number to beat: leave out “:{n}”.", n=vs[:20]))
        return f"{read}:{self._vs.kind.read(vs.strip(), scene)}"

    def choices(self, scene: Scene) -> Iterable[str]:
        return self._words[0].kind.choices(scene) if self._words else ()

    def label_of(self, choice: str, scene: Scene) -> str:
        return self._words[0].kind.label_of(choice, scene)


class _Opponent(Who):
    """`WHO[:STAT[,SKILL]]`. It reads as the handle and then the check."""

    def __init__(self, check: CheckText) -> None:
        super().__init__(hint="WHO[:STAT]")
        self._check = check

    def read(self, text: str, scene: Scene) -> Value:
        name, colon, what = text.rpartition(":")
        if not colon or scene.resolver.is_exact(text):
            return super().read(text, scene)
        return f"{super().read(name, scene)}:{self._check.read(what, scene)}"


def check_verb(
    roll: RollCheck,
    stat: Kind,
    skill: Kind | None = None,
    *,
    keys: tuple[Param, ...] = (VS,),
    flags: tuple[Flag, ...] = (),
    example: str = "",
    rule: int = 0,
    needs_to_be_up: bool = True,
) -> Verb:
    """`roll` finds the words under `stat` and `skill`, makes the roll named `roll`, and calls `Act.report`."""
    statuses = ("ok", "wounded") if needs_to_be_up else ("ok", "wounded", "down")

    def check(act: Act) -> None:
        if act.scene.attempt:
            roll(act, act.who())
        elif "against" in act and not own_against:
            _opposed(act, roll)
        elif len(act.several()) > 1:
            _each(act, roll, statuses)
        else:
            who = act.several()[0]
            if who.status not in statuses:
                _able(who)
            roll(_alone(act, who), who)
            if act.scene.result:
                act.scene.results.append(Result(who.name, *act.scene.result))

    words = (SEVERAL, Param("stat", stat), *([Param("skill", skill, optional=True)] if skill else []))
    summary = N_("Roll a check, for one or for several; it costs no action")
    verb = Verb(
        "check",
        summary,
        check,
        words,
        (*keys, MOD),
        (*flags, FORCE),
        ("roll", "opp"),
        example=example,
        rule=rule,
    )
    own_against = any(key.key == "against" for key in keys)
    against = Param(
        "against", _Opponent(CheckText(verb)), N_("who opposes it, and with what; a tie is theirs")
    )
    return verb if own_against else replace(verb, keys=(*verb.keys, against))


def roll_check(verb: Verb | None, who: Fighter, check: Check, name: str, label: str) -> Attempt:
    """Have `who` make the game's own check, whether or not they could act."""
    if verb is None or (run := verb.run) is None:
        raise Refusal(_("This game has no checks: leave that key out."))
    values: dict[str, Value] = {verb.words[0].key: f"@{who.handle}", "mod": check.mod}
    words = zip(verb.words[1:], (check.stat, check.skill), strict=False)
    values |= {param.key: word for param, word in words if word}
    if check.vs is not None:
        values["vs"] = check.vs
    act = Act(who.scene, Command(verb, values))
    return _attempt(who.scene, name, label, lambda: run(act))


def require_verdict(who: Fighter, key: str, text: str) -> None:
    """Refuse a check that would have nothing to beat. Only the game knows, so a copy of the fight tries it."""
    check = Check.parse(text)
    if check.vs is not None:
        return
    # A fumble fails even with nothing to beat, so one trial would not be enough.
    for trial in range(_TRIALS):
        scene = Scene(who.scene.rules, who.scene.state, Seeded(str(trial)), quiet=True)
        scene.fighters[who.handle] = stand_in = Fighter(scene, who.before)
        stand_in.restore(who.snapshot())
        if scene.rules.roll_check(stand_in, check, "roll", "").success is None:
            raise Refusal(
                _("“{key}={text}” has no number to beat: type it like {key}={text}:10.", key=key, text=text)
            )


def _attempt(scene: Scene, name: str, label: str, run: Callable[[], None]) -> Attempt:
    outer = scene.attempt
    scene.attempt = attempt = Attempt(name, label)
    try:
        run()
    finally:
        scene.attempt = outer
    return attempt


def _able(who: Fighter) -> Fighter:
    if not who.out:
        check_able(who)
    return who


def _alone(act: Act, who: Fighter) -> Act:
    """The same command, for one of those that it names."""
    return Act(act.scene, replace(act.command, values={**act.command.values, "who": f"@{who.handle}"}))


def _each(act: Act, roll: RollCheck, statuses: tuple[str, ...]) -> None:
    scene, named = act.scene, act.several()
    able = [who for who in named if who.status in statuses or scene.forced] or [_able(named[0])]
    for who in named:
        if who not in able:
            act.log.confide("{who} cannot make the check and is passed over", who=who)
    for place, who in enumerate(able):
        attempt = _attempt(scene, numbered("roll", place), N_("roll"), partial(roll, _alone(act, who), who))
        if attempt.success is not None:
            act.log.conclude(N_("success") if attempt.success else N_("failure"))
        scene.results.append(Result(who.name, attempt.roll.total if attempt.roll else 0, attempt.success))
    if passed := [result.success for result in scene.results if result.success is not None]:
        act.log.confide("{passed} of {all} succeed", passed=sum(passed), all=len(passed))


def _opposed(act: Act, roll: RollCheck) -> None:
    scene = act.scene
    handle, _colon, what = act.word("against").partition(":")
    who, opponent = _able(act.several()[0]), scene[handle]
    if "vs" in act:
        raise Refusal(_("{one} and {other} rule each other out: keep one.", one="vs=", other="against="))
    if len(act.several()) > 1 or who is opponent:
        raise Refusal(_("An opposed check is between two: name one on each side."))
    own = _attempt(scene, "roll", N_("roll"), lambda: roll(_alone(act, who), who))
    answer = Check.parse(what) if what else Check(act.word("stat"), act.word("skill"))
    other = scene.rules.roll_check(_able(opponent), answer, "opp", N_("roll"))
    wins = _beats(own, other)
    act.log.tell("{who} wins against {other}", who=who if wins else opponent, other=opponent if wins else who)
    scene.result = (own.roll.total if own.roll else 0, wins)
    scene.results.append(Result(who.name, *scene.result))


def _beats(own: Attempt, other: Attempt) -> bool:
    """A check that fails with nothing to beat has fumbled, and loses. Under a number, the wider margin wins."""
    if own.roll is None or (own.success is False and not own.vs):
        return False
    if other.roll is None or (other.success is False and not other.vs):
        return True
    if not own.under:
        return own.roll.compare(other.roll) > 0
    margin, needed = sum(own.vs.values()) - own.roll.total, sum(other.vs.values())
    return other.roll.judge(lambda total: margin > needed - total)
