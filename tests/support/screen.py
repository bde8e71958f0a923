"""The app under Textual's pilot: keys in, text out."""

from contextlib import asynccontextmanager

from textual import events

from gmconsole.tui.app import ConsoleApp
from gmconsole.tui.view import View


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
        """What the first view has answered."""

    async def press(self, *keys):
        """Keys by name or by character, all in one burst."""
        for key in keys:
            self.app.post_message(events.Key(key, " " if key == "space" else None))
        await self.settle()

    async def type(self, text):
        await self.press(*({"\n": "enter", "\t": "tab", "\x1b": "escape"}.get(it, it) for it in text))

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def click(self, text):
        """Click the first place where the screen shows that text."""
        await self._mouse(events.MouseDown, text)

    async def wheel(self, text, by):
        for _ in range(abs(by)):
            await self._mouse(events.MouseScrollDown if by > 0 else events.MouseScrollUp, text)

    async def _mouse(self, event, text):
        line = self.line(text)
        self.app.post_message(
            event(None, line.index(text), self.lines.index(line), 0, 0, 1, False, False, False)
        )
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.pilot.pause(0.05)
        await self.settle()

    async def settle(self):
        for _ in range(3):
            await self.pilot.pause(0)

    async def until(self, holds):
        """For what a worker or a timer brings."""
        for _ in range(600):
            if holds():
                break
            await self.pilot.pause(0.05)

    async def wait_for(self, text):
        await self.until(lambda: text in self.text)
        return self.line(text)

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
    """`first` is a fight to play, or a function that makes a view, which opens over a blank one."""
    answers = []
    app = ConsoleApp(View if callable(first) else first)
    async with app.run_test(size=size) as pilot:
        seat = Seat(app, pilot, answers)
        if callable(first):
            app.call_later(lambda: app.open(first(), answers.append))
        await seat.settle()
        yield seat
