"""The GM's settings: a small TOML file, which the console also writes in to remember a choice."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import Factory, field, frozen

from gmconsole.i18n import N_, Refusal, _, fold, unknown
from gmconsole.i18n.language import LANGUAGES
from gmconsole.storage.document import FORMAT, Document
from gmconsole.storage.files import read_text, write_atomically
from gmconsole.storage.paths import settings_file

_KNOWN = ("theme", "language", "dice", "ascii", "keys")


@frozen
class Settings:
    theme: str = ""
    """Empty for the console's own choice."""
    language: str = ""
    """Empty to follow the locale."""
    dice: str = "console"
    ascii: bool = False
    keys: Mapping[str, tuple[str, ...]] = Factory(dict)
    """The keys of each action that the GM has rebound."""
    problems: tuple[str, ...] = ()
    _document: Document | None = field(default=None, eq=False, repr=False)

    def problem(self, keys: tuple[str, ...], reason: object) -> str:
        """Name the file and line of a setting that only the screen can judge: a theme, an action, a key."""
        return self._document.problem(keys, reason) if self._document else str(reason)


def load_settings() -> Settings:
    """Whatever cannot be read takes its default, and is named in `problems`."""
    try:
        document = _open()
        data = document.read()
    except Refusal as refusal:
        return Settings(problems=(str(refusal),))
    values, problems = _check(document, data)
    for key in data:
        if key not in _KNOWN:
            problems.append(document.problem((key,), unknown(key, N_("setting"), _KNOWN)))
    return Settings(**values, problems=tuple(problems), document=document)


def remember(**changes: str | bool) -> str | None:
    """Write these settings among the GM's own lines. If that cannot be done, say why and leave the file alone."""
    import tomlkit

    try:
        document = _open()
        data = document.read()
        if problems := _check(document, data)[1]:
            raise Refusal(problems[0])
        if any(data.get(key) != value for key, value in changes.items()):
            edited = tomlkit.parse(document.text)
            edited.update(changes)
            write_atomically(document.path, edited.as_string())
    except Refusal as refusal:
        return _("The choice holds for now, but is not remembered. {reason}", reason=refusal)
    return None


def _open() -> Document:
    path = settings_file()
    return Document(path, read_text(path) if path.exists() else f"format = {FORMAT}\n")


def _check(document: Document, data: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    values: dict[str, Any] = {}
    problems = []
    for key in _KNOWN:
        try:
            if key in data:
                values[key] = _read(key, data[key])
        except Refusal as refusal:
            problems.append(document.problem((key,), refusal))
    bindings, values["keys"] = values.get("keys", {}), {}
    for action, keys in bindings.items():
        listed = keys if isinstance(keys, list) else [keys]
        if all(isinstance(key, str) and key.strip() for key in listed):
            values["keys"][action] = tuple(key.strip() for key in listed)
        else:
            reason = _('Write a key in quotes, as "x", or several, as ["x", "f5"].')
            problems.append(document.problem(("keys", action), reason))
    return values, problems


def _read(key: str, value: object) -> object:
    if key == "keys":
        if not isinstance(value, dict):
            raise Refusal(_("Write [{table}] on a line of its own, and its entries below it.", table=key))
        return value
    if key == "ascii":
        return _one_of(str(value), ("true", "false")) == "true"
    if not isinstance(value, str):
        raise Refusal(_("This must be a word in quotes."))
    if key == "language" and value:
        return _one_of(value, LANGUAGES)
    if key == "dice":
        from gmconsole.engine.ruleset import DICE_OPTION

        return _one_of(value, DICE_OPTION.choices)
    return value.strip()


def _one_of(word: str, choices: Iterable[str]) -> str:
    if fold(word) not in choices:
        raise unknown(word, N_("choice"), choices)
    return fold(word)
