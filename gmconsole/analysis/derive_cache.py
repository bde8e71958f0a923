"""Fighters for scenes that are played over and over, which work out each derived sheet only once."""

from collections.abc import Hashable, Iterator, Mapping

from attrs import Factory, define

from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.model.state import Combatant, Value, Values

_MOST_REMEMBERED = 200


@define
class DeriveCache:
    """What `derive` has made of one combatant, by the values that it has been seen to read."""

    sheet_keys: set[str] = Factory(set)
    mark_keys: set[str] = Factory(set)
    derived: dict[Hashable, Values] = Factory(dict)


class _Watched(Mapping[str, Value]):
    def __init__(self, values: Values, read: set[str]) -> None:
        self._values, self._read = values, read

    def __getitem__(self, key: str) -> Value:
        self._read.add(key)
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        self._read.update(self._values)
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


class CachedFighter(Fighter):
    """It shares a memory with its selves in the other scenes."""

    __slots__ = ("_cache",)

    def __init__(self, scene: Scene, before: Combatant, memory: DeriveCache) -> None:
        super().__init__(scene, before)
        self._cache = memory

    @property
    def derived(self) -> Values:
        if self._derived is None:
            self._derived = self._cache.derived.get(self._likeness()) or self._learn()
        return self._derived

    def _likeness(self) -> Hashable:
        return (
            self._status,
            self.effects and repr(self.effects),
            *map(self.sheet.get, self._cache.sheet_keys),
            *map(self.marks.get, self._cache.mark_keys),
        )

    def _learn(self) -> Values:
        memory, sheet, marks = self._cache, self.sheet, self.marks
        known = len(memory.sheet_keys) + len(memory.mark_keys)
        self.sheet, self.marks = _Watched(sheet, memory.sheet_keys), _Watched(marks, memory.mark_keys)
        try:
            derived = super().derived
        finally:
            self.sheet, self.marks = sheet, marks
        if len(memory.sheet_keys) + len(memory.mark_keys) > known or len(memory.derived) >= _MOST_REMEMBERED:
            memory.derived.clear()
        memory.derived[self._likeness()] = derived
        return derived
