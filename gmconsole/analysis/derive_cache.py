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
    """A fighter that keeps its derived values in a cache, which it shares with its copies in other scenes."""

    __slots__ = ("_cache",)

    def __init__(self, scene: Scene, before: Combatant, cache: DeriveCache) -> None:
        super().__init__(scene, before)
        self._cache = cache

    @property
    def derived(self) -> Values:
        if self._derived is None:
            self._derived = self._cache.derived.get(self._cache_key()) or self._derive_and_cache()
        return self._derived

    def _cache_key(self) -> Hashable:
        return (
            self._status,
            self.effects and repr(self.effects),
            *map(self.sheet.get, self._cache.sheet_keys),
            *map(self.marks.get, self._cache.mark_keys),
        )

    def _derive_and_cache(self) -> Values:
        cache, sheet, marks = self._cache, self.sheet, self.marks
        known = len(cache.sheet_keys) + len(cache.mark_keys)
        self.sheet, self.marks = _Watched(sheet, cache.sheet_keys), _Watched(marks, cache.mark_keys)
        try:
            derived = super().derived
        finally:
            self.sheet, self.marks = sheet, marks
        if len(cache.sheet_keys) + len(cache.mark_keys) > known or len(cache.derived) >= _MOST_REMEMBERED:
            cache.derived.clear()
        cache.derived[self._cache_key()] = derived
        return derived
