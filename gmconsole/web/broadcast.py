"""The latest players' view in each language, and the streams of events that carry it to the pages."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager

from gmconsole.analysis.player_view.output import as_json
from gmconsole.i18n.language import language, set_language
from gmconsole.web.feed import FightFeed
from gmconsole.web.page_data import page_data

MAX_PAGES = 50
_RECENT_STEPS = 40
_HEARTBEAT_SECONDS = 10


class Broadcast:
    """A stream sends only the latest view, so a slow page skips steps and nothing piles up for it."""

    def __init__(self, feed: FightFeed, on_pages: Callable[[int], object] = lambda count: None) -> None:
        self.pages = 0
        self._feed = feed
        self._on_pages = on_pages
        self._texts: dict[str, str] = {}
        self._listeners: set[asyncio.Event] = set()
        self._is_closed = False

    def poll(self) -> None:
        if self._feed.poll():
            self._texts.clear()
            self._wake()

    def close(self) -> None:
        self._is_closed = True
        self._wake()

    def count_page(self, by: int) -> None:
        self.pages += by
        self._on_pages(self.pages)

    def state(self) -> dict[str, object] | None:
        """What `show --players --json` prints."""
        self.poll()
        self._feed.use_terms()
        return as_json(view) if (view := self._feed.view()) else None

    async def events(self, code: str) -> AsyncIterator[str]:
        """Server-sent events in that language. A secret step sends nothing, since that would be a sign."""
        changed, sent = asyncio.Event(), ""
        self._listeners.add(changed)
        clock = asyncio.get_running_loop()
        next_beat = clock.time() + _HEARTBEAT_SECONDS
        try:
            while not self._is_closed:
                changed.clear()
                if (text := self._text(code)) != sent:
                    sent = text
                    yield f"data: {text}\n\n"
                try:
                    async with asyncio.timeout_at(next_beat):
                        await changed.wait()
                except TimeoutError:
                    next_beat = clock.time() + _HEARTBEAT_SECONDS
                    yield "event: beat\ndata: 1\n\n"
        finally:
            self._listeners.discard(changed)

    def _text(self, code: str) -> str:
        if code not in self._texts:
            with in_language(code):
                self._feed.use_terms()
                data = page_data(self._feed.view(_RECENT_STEPS), self._feed.notice)
            self._texts[code] = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        return self._texts[code]

    def _wake(self) -> None:
        for listener in self._listeners:
            listener.set()


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """Translate into that language within this block, which must not await."""
    before = language()
    set_language(code)
    try:
        yield
    finally:
        set_language(before)
