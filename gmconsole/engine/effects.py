"""Conditions: beginning them, counting them down, and ending them."""

from collections.abc import Callable, Iterator

from attrs import evolve as replace

from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.i18n import Term
from gmconsole.model.state import Effect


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
    who.refresh()


def end(who: Fighter, effect: Effect) -> None:
    _swap(who, effect, None)
    who.refresh()


def turn_begins(who: Fighter) -> None:
    """Effects that last until the start of this turn count down, and then its owner bleeds."""
    _count_down(who.scene, lambda effect: effect.until == "start" and effect.anchor == who.handle)
    for effect in who.effects:
        if effect.bleed and who.status != "dead" and not who.out:
            who.scene.log.tell("{who} suffers from an effect: {effect}", who=who, effect=Term(effect.name))
            who.hurt(effect.bleed)


def turn_ends(who: Fighter) -> None:
    _count_down(who.scene, lambda effect: effect.until == "end" and effect.anchor == who.handle)


def round_ends(scene: Scene) -> None:
    _count_down(scene, lambda effect: effect.until == "round")


def round_begins(scene: Scene) -> None:
    """A new round stands in for the turn of an anchor who has left."""
    for who, effect in _borne(scene):
        if effect.rounds and effect.until != "round" and effect.anchor not in scene.state.combatants:
            _tick(who, effect)


def fight_starts(scene: Scene) -> None:
    """No turn is under way, and a clock starts again from 0."""
    for who, effect in _borne(scene):
        expires = effect.expires and effect.expires - (scene.queue.clock or 0)
        if effect.fresh or expires != effect.expires:
            _swap(who, effect, replace(effect, fresh=False, expires=expires))


def clock_moves(scene: Scene) -> None:
    for who, effect in _borne(scene):
        if effect.expires is not None and effect.expires <= (scene.queue.clock or 0):
            run_out(who, effect)


def loses_turn(who: Fighter) -> Effect | None:
    return next((effect for effect in who.effects if effect.skip), None) if who.effects else None


def _borne(scene: Scene) -> Iterator[tuple[Fighter, Effect]]:
    looked_at = scene.fighters
    for handle, combatant in scene.state.combatants.items():
        for effect in (looked_at.get(handle) or combatant).effects:
            yield scene[handle], effect


def _count_down(scene: Scene, is_due: Callable[[Effect], bool]) -> None:
    for who, effect in _borne(scene):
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


def run_out(who: Fighter, effect: Effect) -> None:
    # The anchor is named so that the players' view can keep quiet about an effect of someone hidden.
    scene = who.scene
    anchor = {"anchor": scene[effect.anchor]} if effect.anchor in scene.state.combatants else {}
    scene.log.announce("{effect} ends for {who}", 0, who=who, effect=Term(effect.name), **anchor)
    end(who, effect)


def _swap(who: Fighter, old: Effect, new: Effect | None) -> None:
    who.effects = tuple(effect for effect in (new if kept is old else kept for kept in who.effects) if effect)
