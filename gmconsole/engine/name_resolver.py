"""Whom a word of a command means."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from gmconsole.engine.schema.value_types import side_aka
from gmconsole.i18n import N_, Refusal, _, fold, unknown
from gmconsole.i18n.keyboard_layouts import handle_twin
from gmconsole.model.state import Combatant

if TYPE_CHECKING:
    from gmconsole.engine.scene import Scene

ACTOR = "(actor)"
"""Stands among a step's named combatants for the one who acted without being named."""


class NameResolver:
    """It keeps what it found in `named`, and given those as `pinned` it finds the same people again."""

    def __init__(self, scene: "Scene", pinned: Mapping[str, str] | None = None) -> None:
        self._scene = scene
        self._pinned = pinned or {}
        self.named: dict[str, str] = {}

    def find(self, text: str, several: bool = False, out_too: bool = False) -> tuple[str, ...]:
        """A pattern or a side leaves out the dead and, unless `out_too`, those who are out."""
        handles = self._pinned_for(text) or self._search(text, several, out_too)
        if len(handles) > 1 and not several:
            raise Refusal(_("“{text}” means several combatants: name just one here.", text=text))
        if handles != (text,):
            self.named[text] = " ".join(handles)
        return handles

    def actor(self) -> str | None:
        """The one who acts when the command has no `by=`."""
        handle = next(iter(self._pinned_for(ACTOR)), self._scene.queue.turn)
        if handle:
            self.named[ACTOR] = handle
        return handle

    def is_exact(self, text: str) -> bool:
        """Whether `text` is somebody's whole name, or ends a list with one."""
        last = fold(text.rpartition(",")[2])
        return not self._pinned and any(fold(who.name) in (fold(text), last) for who in self._everyone())

    def might_mean(self, text: str) -> bool:
        """Whether these several words could name somebody."""
        if self._pinned:
            return text in self._pinned
        last = fold(text.rpartition(",")[2]).rstrip("*")
        return any(fold(who.name).startswith((fold(text), last)) for who in self._everyone())

    def _everyone(self) -> list[Combatant]:
        return list(self._scene.state.combatants.values())

    def _pinned_for(self, text: str) -> tuple[str, ...]:
        handles = tuple(self._pinned.get(text, "").split())
        for handle in handles:
            if handle not in self._scene.state.combatants:
                if text == ACTOR:
                    raise Refusal(_("The one who acted is not in the fight at that point."))
                raise Refusal(_("“{text}” is not in the fight at that point.", text=text))
        return handles

    def _search(self, text: str, several: bool, out_too: bool) -> tuple[str, ...]:
        wanted, everyone = fold(text), self._everyone()
        if named := [who.handle for who in everyone if fold(who.name) == wanted]:
            return (named[0],)
        if wanted in self._scene.state.combatants:
            return (wanted,)
        if "," in text:
            parts = [part.strip() for part in text.split(",") if part.strip()]
            if parts:
                return tuple(
                    dict.fromkeys(handle for part in parts for handle in self._search(part, several, out_too))
                )
        if "*" in wanted:
            pattern = wanted.replace("[", "[[]").replace("?", "[?]")
            return self._group(
                text, [who for who in everyone if fnmatchcase(fold(who.name), pattern)], out_too
            )
        begun = [who for who in everyone if _begins(fold(who.name), wanted)]
        side = [who for who in everyone if fold(who.side) == wanted]
        if side and (several or not begun):
            return self._group(text, side, out_too)
        if len(begun) > 1:
            names = ", ".join(f"{who.name} ({who.handle})" for who in begun[:4]) + (" …" if begun[4:] else "")
            raise Refusal(
                _("“{text}” could be any of {names}: type more, or a handle.", text=text, names=names)
            )
        if begun:
            return (begun[0].handle,)
        if side := [who for who in everyone if who.side == side_aka(text)]:
            return self._group(text, side, out_too)
        if (twin := handle_twin(text)) in self._scene.state.combatants:
            return (twin,)
        if not everyone:
            raise Refusal(
                _("There is no “{text}”, as nobody is in the fight yet: add someone first.", text=text)
            )
        raise unknown(text, N_("combatant"), (who.name for who in everyone))

    def _group(self, text: str, members: list[Combatant], out_too: bool) -> tuple[str, ...]:
        handles = tuple(who.handle for who in members if who.status != "dead" and (out_too or not who.out))
        if not handles:
            raise Refusal(
                _("“{text}” matches nobody who is alive and in the fight: name them one by one.", text=text)
            )
        return handles


def _begins(name: str, start: str) -> bool:
    # "goblin 1" is not the start of "goblin 10".
    splits_a_number = start[-1:].isdigit() and name[len(start) : len(start) + 1].isdigit()
    return bool(start) and name.startswith(start) and not splits_a_number
