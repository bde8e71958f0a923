"""What can be wrong with the data in a save."""

from gmconsole.i18n import _, printable


class SaveFormatError(Exception):
    """Data that a save cannot hold. The message says why, in a few words."""

    def __init__(self, reason: str, *, key: str = "", line: int | None = None) -> None:
        super().__init__(reason)
        self.key = key
        """The innermost key at fault."""
        self.line = line
        """The line at fault, counted from the start of the text that was parsed."""
        self.event: int | None = None
        """The place of the event at fault, among those of its step."""


def brief(value: object) -> str:
    """A value from a file, fit to be quoted in a message."""
    text = printable(str(value).lower() if isinstance(value, bool) else str(value))
    return f"“{text[:39]}…”" if len(text) > 40 else f"“{text}”"


def wrong_kind(value: object) -> SaveFormatError:
    return SaveFormatError(_("the value {value} is of the wrong kind", value=brief(value)))


def unknown_key(key: str) -> SaveFormatError:
    return SaveFormatError(_("the key {key} is unknown", key=brief(key)), key=key)


def missing_key(key: str) -> SaveFormatError:
    return SaveFormatError(_("the key {key} is missing", key=brief(key)))


def out_of_sequence() -> SaveFormatError:
    return SaveFormatError(_("it does not follow from the steps before it"))
