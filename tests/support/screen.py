"""The app under Textual's pilot: keys in, text out."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.screen import Screen

from gmconsole.tui.app import ConsoleApp
from tests.support.snapshot import compare_with_snapshot

SIZES = [(80, 24), (140, 40)]


class Seat:
    """
    async with on_screen(fight) as gm:
        await gm.type("dg2 7\\n")
        assert "7 damage" in gm.text
    """

    def __init__(self, app, pilot, answers):
        self.app = app
        self.pilot = pilot
        self.answers = answers
        """What the first screen was dismissed with."""

    async def press(self, *keys):
        """Keys by name or by character, all in one burst."""
        for key in keys:
            self.app.post_message(events.Key(key, None))
        await self.settle()

    async def type(self, text):
        await self.press(*({"\n": "enter", "\t": "tab", "\x1b": "escape"}.get(it, it) for it in text))

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def click(self, text):
        """Click the first place where the screen shows that text."""
        await self.click_at(*self._place_of(text))

    async def click_at(self, x, y):
        await self._mouse(x, y, events.MouseDown, events.MouseUp)

    async def wheel(self, text, by):
        turn = events.MouseScrollDown if by > 0 else events.MouseScrollUp
        await self._mouse(*self._place_of(text), *[turn] * abs(by))

    def _place_of(self, text):
        line = self.line(text)
        return line.index(text), self.lines.index(line)

    async def _mouse(self, x, y, *kinds):
        for kind in kinds:
            style = self.app.screen.get_style_at(x, y)
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, style=style))
            await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.pilot.pause(0.05)
        await self.settle()

    async def settle(self):
        """Wait until every key has had its effects, or has ended the app, and the screen is laid out."""
        waiting = asyncio.ensure_future(self._settle())
        while not waiting.done() and self.app.return_code is None:
            await asyncio.wait([waiting], timeout=0.05)
        if waiting.done():
            waiting.result()
        waiting.cancel()

    async def _settle(self):
        await self.app.key_gate.settle()
        await self.app.key_gate.join()
        for _ in range(3):
            if self.app.return_code is None:
                self.app.screen._on_timer_update()  # As the pilot does, in place of waiting for the next frame.
                await self.app.key_gate.settle()

    async def until(self, holds):
        """For what a worker or a timer brings."""
        for _ in range(600):
            if holds():
                break
            await asyncio.sleep(0.05)
            await self.settle()

    async def work_done(self):
        """Wait for what is being worked out in the background. The key gate is a worker that never ends."""
        await self.until(lambda: len(self.app.workers) == 1)
        await self.settle()

    async def wait_for(self, text):
        await self.until(lambda: text in self.text)
        return self.line(text)

    def snapshot(self, name):
        """Compare the screen with the stored one. UPDATE_SNAPSHOTS=1 stores it instead."""
        width, height = self.app.size
        compare_with_snapshot(f"{name}-{width}x{height}", self.app.export_screenshot(), width, height)

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    def line(self, text):
        """The first row of the screen that shows that text."""
        found = [line for line in self.lines if text in line]
        assert found, f"{text!r} is not on the screen:\n{self.text}"
        return found[0]


@asynccontextmanager
async def on_screen(first, size=(80, 24)):
    """`first` is a fight to play, or a function that makes a screen, which opens over a blank one."""
    answers = []
    app = ConsoleApp(Screen if callable(first) else first)
    async with app.run_test(size=size) as pilot:
        seat = Seat(app, pilot, answers)
        if callable(first):
            app.call_later(lambda: app.push_screen(first(), answers.append))
        await seat.settle()
        yield seat
