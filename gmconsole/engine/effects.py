"""Conditions: beginning them, counting them down and ending them, and all else that a turn's start and end bring."""

from collections.abc import Callable, Iterator

from attrs import evolve as replace

from gmconsole.dice import Parts, parse_dice
from gmconsole.engine import abilities, counters
from gmconsole.engine.checks import SAVE, Check
from gmconsole.engine.damage import Damage, rolled_parts
from gmconsole.engine.effect_keys import WHILE, powers_of
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.narrator import Message
from gmconsole.engine.scene import Scene
from gmconsole.engine.views import hours
from gmconsole.i18n import N_, Term, plural
from gmconsole.model.events import Tone
from gmconsole.model.state import Effect

SHAKING_OFF = N_("{who} tries to shake off {effect}")


def begin(who: Fighter, effect: Effect) -> None:
    """Put an effect on `who`, in place of any of the same name. Its anchor is the bearer unless it names one."""
    scene, anchor = who.scene, effect.anchor or who.handle
    under_way = (
        scene.running if effect.until == "round" else effect.until == "end" and scene.queue.is_open(anchor)
    )
    effect = replace(effect, anchor=anchor, fresh=under_way and effect.rounds is not None)
    if old := who.effect(effect.name):
        _swap(who, old, effect if old.name == effect.name else None)
    if not old or old.name != effect.name:
        who.effects = (*who.effects, effect)
    scene.bearers.add(who.handle)
    if effect.until != "round":
        scene.anchors.add(anchor)
    _refresh(who, bool(effect.adds or (old and old.adds)))
    scene.rules.effect_begun(who, effect)


def impose(who: Fighter, effect: Effect, tone: Tone = "head") -> None:
    """`begin`, with lines in the log that say what the effect does and what it replaces."""
    scene = who.scene
    if effect.rounds:
        message = plural("{who}: {effect} for {n} round", "{who}: {effect} for {n} rounds")
        _tell(who, effect, message, tone, n=effect.rounds)
    elif effect.expires is not None:
        span = hours(effect.expires - (scene.queue.clock or 0))
        _tell(who, effect, N_("{who}: {effect} for {span}"), tone, span=span)
    else:
        _tell(who, effect, N_("{who}: {effect}"), tone)
    if not scene.quiet:
        _explain(who, effect)
    begin(who, effect)


def _explain(who: Fighter, effect: Effect) -> None:
    log = who.scene.log
    if powers := powers_of(effect):
        log.explain("{changes}", who=who, changes=powers)
    if text := effect.keys.get("text"):
        log.explain("{text}", who=who, text=Term(str(text)))
    if old := who.effect(effect.name):
        was = " ".join(filter(None, (old.name, powers_of(old))))
        if old.rounds:
            message = plural(
                "It replaces “{old}”, with {n} round left", "It replaces “{old}”, with {n} rounds left"
            )
            log.explain(message, who=who, old=was, n=old.rounds)
        else:
            log.explain("It replaces “{old}”", who=who, old=was)


def end(who: Fighter, effect: Effect) -> None:
    _swap(who, effect, None)
    _refresh(who, bool(effect.adds))
    who.scene.rules.effect_ended(who, effect)
    for other in who.effects:
        if other.keys.get(WHILE) == effect.name:
            run_out(who, other)
    if effect.summons and who.handle in who.scene.state.combatants:
        who.scene.rules.turns.dismiss(who)
        who.scene.fallen.append(who)


def run_out(who: Fighter, effect: Effect) -> None:
    """`end`, with a line in the log. One that has ended with another meanwhile is left alone."""
    if effect not in who.effects:
        return
    _tell(who, effect, N_("{who} vanishes") if effect.summons else N_("{effect} ends for {who}"), "head")
    end(who, effect)


def turn_begins(who: Fighter) -> None:
    """Effects that last until now count down. Then `who` bleeds, regenerates and gets back what has recharged."""
    scene = who.scene
    if who.handle in scene.anchors:
        _count_down(scene, lambda effect: effect.until == "start" and effect.anchor == who.handle)
    if who.effects and not who.out:
        _bleed_and_regenerate(who)
    if who.counters:
        counters.refill(who, "turn")
    if who.abilities and who.up:
        abilities.recharge(who)
    scene.rules.turn_begins(who)
    if scene.fallen:
        release(scene)


def turn_ends(who: Fighter) -> None:
    """`who` tries to throw off what a check can end, and effects that last until now count down."""
    scene = who.scene
    for effect in who.effects:
        if effect.ends and who.up and effect in who.effects:
            try_to_end(who, effect, effect.ends)
    if who.handle in scene.anchors:
        _count_down(scene, lambda effect: effect.until == "end" and effect.anchor == who.handle)
    scene.rules.turn_ends(who)
    if scene.fallen:
        release(scene)


def round_ends(scene: Scene) -> None:
    _count_down(scene, lambda effect: effect.until == "round")


def round_begins(scene: Scene) -> None:
    """A new round stands in for the turn of an anchor who has left."""
    for who, effect in borne(scene):
        if effect.rounds and effect.until != "round" and effect.anchor not in scene.state.combatants:
            _tick(who, effect)


def fight_starts(scene: Scene) -> None:
    """No turn is under way, and a clock starts again from 0."""
    for who, effect in borne(scene):
        expires = effect.expires and effect.expires - (scene.queue.clock or 0)
        if effect.fresh or expires != effect.expires:
            _swap(who, effect, replace(effect, fresh=False, expires=expires))


def clock_moves(scene: Scene) -> None:
    for who, effect in borne(scene):
        if effect.expires is not None and effect.expires <= (scene.queue.clock or 0):
            run_out(who, effect)


def release(scene: Scene) -> None:
    """End each effect that needs someone who is down, dead or gone."""
    while True:
        scene.fallen.clear()
        for who, effect in borne(scene):
            if effect.needs and not (effect.needs in scene.state.combatants and scene[effect.needs].up):
                run_out(who, effect)
        if not scene.fallen:
            return


def rest(who: Fighter) -> None:
    """End what is counted in rounds, and bring back uses and counters."""
    abilities.regain_all(who)
    counters.refill(who, "rest", "turn")
    end_those_in_rounds(who)


def end_those_in_rounds(who: Fighter) -> None:
    for effect in who.effects:
        if effect.rounds:
            run_out(who, effect)


def loses_turn(who: Fighter) -> Effect | None:
    return next((effect for effect in who.effects if effect.skip), None) if who.effects else None


def borne(scene: Scene) -> Iterator[tuple[Fighter, Effect]]:
    """Every effect in the fight. One that ends meanwhile, or whose bearer leaves, is passed over."""
    if not scene.bearers:
        return
    for handle in tuple(filter(scene.bearers.__contains__, scene.state.combatants)):
        if handle in scene.state.combatants:
            who = scene[handle]
            for effect in who.effects:
                if effect in who.effects and handle in scene.state.combatants:
                    yield who, effect


def _bleed_and_regenerate(who: Fighter) -> None:
    scene = who.scene
    for effect in who.effects:
        if (effect.bleed or effect.bleed_dice) and who.status != "dead":
            _tell(who, effect, N_("{who} suffers from an effect: {effect}"), "detail", anchored=False)
            parts: Parts = {"": effect.bleed}
            if effect.bleed_dice:
                parts = rolled_parts(scene, who.call("bleed", parse_dice(effect.bleed_dice), N_("damage")))
            who.take(Damage(parts, source="" if effect.secret else effect.name))
    for effect in who.effects:
        if effect.regen and who.status != "dead":
            _tell(who, effect, N_("{who} heals from an effect: {effect}"), "detail", anchored=False)
            scene.rules.heal(who, effect.regen)
            who.settle()


def try_to_end(who: Fighter, effect: Effect, check_text: str) -> None:
    """`who` makes the check `STAT[,SKILL][:N]`, and success ends the effect."""
    scene = who.scene
    _tell(who, effect, SHAKING_OFF, "head", anchored=False)
    check = Check.parse(check_text)._replace(saving=True, magical="magical" in effect.keys, ends=effect.name)
    success = scene.rules.roll_check(who, check, "sv", SAVE).success
    scene.log.conclude(N_("success") if success else N_("failure"))
    if success:
        run_out(who, effect)
    else:
        scene.rules.failed_to_end(who, effect)


def _tell(
    who: Fighter, effect: Effect, message: Message, tone: Tone, anchored: bool = True, **values: object
) -> None:
    scene = who.scene
    # The anchor is named so that the players' view can keep quiet about an effect of someone hidden.
    if anchored and effect.anchor in scene.state.combatants:
        values["anchor"] = scene[effect.anchor]
    scene.log.write(message, tone, not effect.secret, 0, {"who": who, "effect": Term(effect.name), **values})


def _count_down(scene: Scene, is_due: Callable[[Effect], bool]) -> None:
    for who, effect in borne(scene):
        if effect.rounds and is_due(effect):
            if effect.fresh:
                _swap(who, effect, replace(effect, fresh=False))
            else:
                _tick(who, effect)


def _tick(who: Fighter, effect: Effect) -> None:
    if effect.rounds and effect.rounds > 1:
        _swap(who, effect, replace(effect, rounds=effect.rounds - 1))
    else:
        run_out(who, effect)


def _refresh(who: Fighter, maxima_may_change: bool) -> None:
    who.refresh()
    if maxima_may_change:
        who.cap_pools()
        who.settle()


def _swap(who: Fighter, old: Effect, new: Effect | None) -> None:
    who.effects = tuple(effect for effect in (new if kept == old else kept for kept in who.effects) if effect)
