"""A paragraph that is read from left to right, and that remembers whatever was passed over."""

import re

_SENTENCE_END = re.compile(r"(?:(?<!\bft)[.!?](?![0-9])|(?<=\bft)\.(?= [A-Z]))[\"”)]? ?|$")
_FULL_STOP = re.compile(r" ?(?:\. ?|$)")
_LOOSE_START = re.compile(r"[ ,;.—]*")


class Prose:
    def __init__(self, text: str) -> None:
        self.text = text
        self.place = 0
        self._passed_over: list[str] = []

    @property
    def at_end(self) -> bool:
        return self.place >= len(self.text)

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.place)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Move past `pattern`, if that is what comes next."""
        if found := self.peek(pattern):
            self.place = found.end()
        return found

    def take_full_stop(self) -> bool:
        return bool(self.take(_FULL_STOP))

    def pass_over(self, end: int) -> None:
        """Leave the text up to `end` to the GM."""
        self.leave(self.text[self.place : end])
        self.place = end

    def pass_over_sentence(self) -> None:
        """Leave the rest of this sentence to the GM."""
        self.pass_over(self.sentence_end())

    def finish_sentence(self) -> None:
        if not self.take_full_stop():
            self.pass_over_sentence()

    def sentence_end(self) -> int:
        found = _SENTENCE_END.search(self.text, self.place)
        return found.end() if found else len(self.text)

    def leave(self, words: str) -> None:
        """Leave these words to the GM. A part of a sentence begins with an ellipsis."""
        if words := _LOOSE_START.sub("", words, count=1).strip():
            self._passed_over.append(f"…{words}" if words[0].islower() else words)

    def left(self) -> str:
        """All that was passed over or is still unread."""
        self.pass_over(len(self.text))
        return " ".join(self._passed_over)
