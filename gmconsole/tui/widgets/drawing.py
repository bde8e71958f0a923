"""Content for a `Static` or an `OptionList` that is laid out for the width that it gets."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual

from gmconsole.i18n import printable
from gmconsole.tui.rows import Row, fit
from gmconsole.tui.theme import textual_style


class Drawing(Visual):
    """The rows that `draw(width)` gives. If `height` is known, nothing is drawn until it is in sight."""

    def __init__(self, draw: Callable[[int], Sequence[Row]], height: int | None = None) -> None:
        self._draw = draw if height else lru_cache(maxsize=2)(draw)
        self._height = height

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return self._height or len(self._draw(width))

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        """It makes the strips itself, since going through `Content` would take several times as long."""

        @cache
        def ink(names: str) -> RichStyle:
            return (style + options.get_style(textual_style(names)) if names else style).rich_style

        rows = (fit(row, width) for row in self._draw(width)[:height])
        return [Strip([Segment(printable(text), ink(names)) for text, names in row if text]) for row in rows]
