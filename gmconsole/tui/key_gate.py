"""The key gate, which keeps keys typed in a burst safe.

Textual hands each key to the focused widget the moment it arrives. In a burst such as `a b1 ⏎`, the `b`
would reach the queue before the `a` had opened the command bar. The gate holds back each key, paste and
click until the one before it has had all its effects.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from textual.app import App
from textual.dom import DOMNode
from textual.events import Callback, Event

_MOST_ROUNDS = 50
"""A screen that never falls quiet, such as one that animates, must still get its keys."""


class KeyGate:
    def __init__(self, app: App[Any], deliver: Callable[[Event], Awaitable[None]]) -> None:
        self._app = app
        self._deliver = deliver
        self._waiting: asyncio.Queue[Event] = asyncio.Queue()

    def hold(self, event: Event) -> None:
        self._waiting.put_nowait(event)

    async def run(self) -> None:
        """Pass on the events one by one, for as long as the app runs."""
        await self.settle()
        while True:
            event = await self._waiting.get()
            if self._busy_nodes():  # A click, a timer or a worker may be opening a screen.
                await self.settle()
            with self._app.batch_update():  # All the effects of a key are painted in one frame.
                self._app.call_later(self._deliver, event)
                await self.settle()
            for screen in self._app.screen_stack[-1:]:
                screen.check_idle()
            self._waiting.task_done()

    async def join(self) -> None:
        """Wait until every event that was held has had its effects."""
        await self._waiting.join()
        await self.settle()

    async def settle(self) -> None:
        """Wait until the screen has handled its messages, and the focus has stopped moving."""
        for _round in range(_MOST_ROUNDS):
            await _drained(self._app)
            path = self._focus_path()
            for node in path:
                await _drained(node)
            busy = self._busy_nodes()
            if not busy and path == self._focus_path():
                return
            for node in busy:
                await _drained(node)

    def _focus_path(self) -> list[DOMNode]:
        """The way that a key bubbles: from the focused widget up to the app."""
        stack = self._app.screen_stack
        return (stack[-1].focused or stack[-1]).ancestors_with_self if stack else []

    def _busy_nodes(self) -> list[DOMNode]:
        stack = self._app.screen_stack
        nodes: list[DOMNode] = [self._app, *stack, *(stack[-1].walk_children() if stack else ())]
        return [node for node in nodes if node.message_queue_size or not node.is_running]


class _Marker(asyncio.Future[None]):
    def reach(self) -> None:
        self.set_result(None)


async def _drained(node: DOMNode) -> None:
    """Wait until a node has handled the messages that it now has, or has been removed."""
    marker = _Marker()
    # `call_later` would do, but it inspects its callback anew each time, and this runs many times a key.
    if node.post_message(Callback(marker.reach)):
        ends: list[asyncio.Future[None]] = [marker] if isinstance(node, App) else [marker, node.task]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
