"""The baseline: a Textual app with one label and one input."""

from textual.app import App
from textual.widgets import Input, Label


class Bare(App):
    def compose(self):
        yield Label("ready")
        field = Input()
        field.cursor_blink = False
        yield field


if __name__ == "__main__":
    Bare().run()
