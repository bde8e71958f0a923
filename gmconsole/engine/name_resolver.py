"""Which combatants a word of a command means: a name, a handle, a list, a range, a pattern, a side or a mob."""

import re
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from gmconsole.engine.schema.value_types import side_aka
from gmconsole.i18n import N_, Refusal, _, fold, unknown
from gmconsole.i18n.keyboard_layouts import handle_twin, latin_twin
from gmconsole.i18n.refusal import Unclear
from gmconsole.i18n.text import spelling
from gmconsole.model.state import Combatant

if TYPE_CHECKING:
    from gmconsole.engine.scene import Scene

ACTOR = "(actor)"
"""Stands among a step's named combatants for the one who acted without being named."""
_RANGE = re.compile(r"([a-z]+)([0-9]{1,6})-(?:\1)?([0-9]{1,6})")
_LISTED = 4
_SHORTEST_LATER_WORD = 3


class NameResolver:
    """Finds combatants, and keeps what it found in `named`. Given that as `pinned`, it finds the same ones again."""

    def __init__(self, scene: "Scene", pinned: Mapping[str, str] | None = None) -> None:
        self._scene = scene
        self._pinned = pinned or {}
        self.named: dict[str, str] = {}
        self.patterns: dict[str, tuple[str, ...]] = {}
        """The handles that each pattern matched."""

    def find(
        self, text: str, several: bool = False, out_too: bool = False, hazard_too: bool = False
    ) -> tuple[str, ...]:
        """The handles that `text` means. A group leaves out the dead and, unless `out_too`, those who are out."""
        handles = self._pinned_for(text) or self._search(text, several, out_too, hazard_too)
        if len(handles) > 1 and not several:
            raise self.too_many(text, handles)
        for handle in () if hazard_too else handles:
            if (who := self._scene.state.combatants[handle]).hazard:
                raise Refusal(
                    _("{who} is a hazard, which cannot be a target: name a combatant.", who=who.name)
                )
        if handles != (text,):
            self.named[text] = " ".join(handles)
        return handles

    def too_many(self, text: str, handles: Sequence[str]) -> Refusal:
        """Refuse a group where one is wanted. A mob's row shows no handles, so one who is up is offered."""
        members = (self._scene.state.combatants[handle] for handle in handles)
        handle = next((who.handle for who in members if who.up), handles[0])
        return Refusal(
            _("“{text}” means several combatants: name just one, such as {handle}.", text=text, handle=handle)
        )

    def actor(self) -> str | None:
        """The one who acts when the command has no `by=`."""
        pinned = self._pinned_for(ACTOR) if ACTOR in self._pinned else ()
        handle = pinned[0] if pinned else self._scene.queue.turn
        if handle:
            self.named[ACTOR] = handle
        return handle

    def is_group(self, text: str) -> bool:
        """Whether `text` is a side, a mob, a pattern or a range, however few it takes in."""
        wanted = fold(text)
        if self._called(text) or wanted in self._scene.state.combatants:
            return False
        groups = {fold(name) for who in self._everyone() for name in (who.side, who.mob) if name}
        if "*" in wanted or wanted in groups or side_aka(text) or _RANGE.fullmatch(latin_twin(text)):
            return True
        return _is_one_mob(self._begun(text, hazard_too=False) or self._with_later_words(wanted))

    def is_exact(self, text: str) -> bool:
        """Whether `text` is somebody's whole name, or ends a list with one."""
        return not self._pinned and self.is_whole_name(text)

    def is_whole_name(self, text: str) -> bool:
        """The same, but in a step that is decided again it says whether `text` named somebody then."""
        if self._pinned:
            return text in self._pinned
        return bool(self._called(text) or self._called(text.rpartition(",")[2]))

    def might_mean(self, text: str) -> bool:
        """Whether these several words could name somebody."""
        if self._pinned:
            return text in self._pinned
        last = fold(text.rpartition(",")[2]).rstrip("*")
        begins = any(fold(who.name).startswith((fold(text), last)) for who in self._everyone())
        return begins or bool(self._with_later_words(last))

    def _everyone(self) -> list[Combatant]:
        return list(self._scene.state.combatants.values())

    def _called(self, text: str) -> list[Combatant]:
        """Those whose whole name is `text`. The exact spelling wins over one with other accents."""
        wanted = fold(text)
        alike = [who for who in self._everyone() if fold(who.name) == wanted]
        return [who for who in alike if spelling(who.name) == spelling(text)][:1] or alike

    def _pinned_for(self, text: str) -> tuple[str, ...]:
        handles = tuple(self._pinned.get(text, "").split())
        for handle in handles:
            if handle not in self._scene.state.combatants:
                if text == ACTOR:
                    raise Refusal(_("The one who acted is not in the fight at that point."))
                raise Refusal(_("“{text}” is not in the fight at that point.", text=text))
        return handles

    def _search(self, text: str, several: bool, out_too: bool, hazard_too: bool) -> tuple[str, ...]:
        wanted, combatants = fold(text), self._scene.state.combatants
        if called := self._called(text):
            return _only(text, called)
        if wanted in combatants:
            return (wanted,)
        if "," in text and (parts := [part.strip() for part in text.split(",") if part.strip()]):
            found = (handle for part in parts for handle in self._search(part, several, out_too, hazard_too))
            return tuple(dict.fromkeys(found))
        if "*" in wanted:
            self.patterns[text] = _group(text, self._matching(wanted, hazard_too), out_too)
            return self.patterns[text]
        fighters = [who for who in combatants.values() if not who.hazard]
        begun = self._begun(text, hazard_too)
        members = [who for who in fighters if wanted in (fold(who.side), fold(who.mob) or None)]
        if members and (several or not begun):
            return _group(text, members, out_too)
        if begun:
            return _group(text, begun, out_too) if several and _is_one_mob(begun) else _only(text, begun)
        if members := [who for who in fighters if who.side == side_aka(text)] or self._range(text):
            return _group(text, members, out_too)
        if (twin := handle_twin(text)) in combatants:
            return (twin,)
        if later := self._with_later_words(wanted):
            return _group(text, later, out_too) if several and _is_one_mob(later) else _only(text, later)
        if not combatants:
            raise Refusal(
                _("There is no “{text}”, as nobody is in the fight yet: add someone first.", text=text)
            )
        # A mob's members come last, or they would crowd everyone else out of the list.
        listed = sorted(combatants.values(), key=lambda who: bool(who.mob))
        raise unknown(text, N_("combatant"), (who.name for who in listed))

    def _matching(self, pattern: str, hazard_too: bool) -> list[Combatant]:
        """A pattern takes in hazards only where they may be named and it matches nobody else."""
        pattern = pattern.replace("[", "[[]").replace("?", "[?]")
        matching = [who for who in self._everyone() if fnmatchcase(fold(who.name), pattern)]
        return [who for who in matching if not who.hazard] or (matching if hazard_too else [])

    def _begun(self, text: str, hazard_too: bool) -> list[Combatant]:
        """Those whose name begins with `text`."""
        wanted = fold(text)
        begun = [who for who in self._everyone() if _begins(fold(who.name), wanted)]
        if not hazard_too:
            begun = [who for who in begun if not who.hazard] or begun
        # Typing an accent narrows the search. Leaving it out does not.
        accented = spelling(text) != wanted
        return [who for who in begun if accented and spelling(who.name).startswith(spelling(text))] or begun

    def _with_later_words(self, wanted: str) -> list[Combatant]:
        """Those with a later word that begins so, as `dragon` finds an Adult Red Dragon."""
        return [who for who in self._everyone() if has_later_words(who.name, wanted)]

    def _range(self, text: str) -> list[Combatant]:
        """The members of `k1-k5` or `k1-5`. Both ends must have been in the fight."""
        found = _RANGE.fullmatch(fold(latin_twin(text)))
        if not found:
            return []
        state, letters, first, last = self._scene.state, found[1], int(found[2]), int(found[3])
        for end in (f"{letters}{first}", f"{letters}{last}"):
            if end not in state.names:
                raise Refusal(_("There is no {handle}: a range runs between two handles.", handle=end))
        numbered = {
            int(number): who
            for handle, who in state.combatants.items()
            if handle.startswith(letters) and (number := handle[len(letters) :]).isdigit() and not who.hazard
        }
        within = (number for number in numbered if min(first, last) <= number <= max(first, last))
        return [numbered[number] for number in sorted(within, reverse=first > last)]


def _is_one_mob(candidates: list[Combatant]) -> bool:
    return len(candidates) > 1 and all(who.mob and who.mob == candidates[0].mob for who in candidates)


def _only(text: str, candidates: list[Combatant]) -> tuple[str, ...]:
    if len(candidates) > 1:
        names = ", ".join(f"{who.name} ({who.handle})" for who in candidates[:_LISTED])
        names += " …" if candidates[_LISTED:] else ""
        raise Unclear(_("“{text}” could be any of {names}: type more, or a handle.", text=text, names=names))
    return (candidates[0].handle,)


def _group(text: str, members: list[Combatant], out_too: bool) -> tuple[str, ...]:
    handles = tuple(who.handle for who in members if who.status != "dead" and (out_too or not who.out))
    if not handles:
        raise Refusal(
            _("“{text}” matches nobody who is alive and in the fight: name them one by one.", text=text)
        )
    return handles


def has_later_words(name: str, wanted: str) -> bool:
    """Whether a name goes on with these folded words, of which the last may be cut short."""
    if len(wanted) < _SHORTEST_LATER_WORD or not wanted[0].isalpha():
        return False
    name = fold(name)
    return any(_begins(name[gap.end() :], wanted) for gap in re.finditer("[ -]", name))


def _begins(name: str, start: str) -> bool:
    # "goblin 1" is not the start of "goblin 10".
    splits_a_number = start[-1:].isdigit() and name[len(start) : len(start) + 1].isdigit()
    return bool(start) and name.startswith(start) and not splits_a_number
