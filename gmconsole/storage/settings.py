"""The GM's settings: a small TOML file, which the console also writes in to remember a choice."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import Factory, field, frozen

from gmconsole.i18n import N_, Refusal, _, fold, unknown
from gmconsole.i18n.language import LANGUAGES
from gmconsole.storage.document import FORMAT, Document
from gmconsole.storage.files import is_there, read_text, write_atomically
from gmconsole.storage.paths import settings_file

_KNOWN = ("theme", "language", "dice", "ascii", "keys", "games", "options")
_MOST_GAMES = 20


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
    games: tuple[str, ...] = ()
    """The ids of the games that were played, the latest first."""
    options: Mapping[str, Mapping[str, str]] = Factory(dict)
    """For each game, the options with which a new fight begins. Only the game can tell whether it has them."""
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
    return _edit(lambda settings: _update(settings, changes))


def remember_game(game_id: str, options: Mapping[str, str] | None = None) -> str | None:
    """Note that this game was played last, and add `options` to those that its new fights begin with."""
    import tomlkit

    def change(settings: Any) -> None:
        games = list(dict.fromkeys([game_id, *settings.get("games", ())]))
        _update(settings, {"games": games[:_MOST_GAMES]})
        if options:
            # A table on one line is safe among keys that are dotted, where a heading would capture those below.
            by_game = settings.setdefault("options", {})
            _update(by_game.setdefault(game_id, tomlkit.inline_table()), options)

    return _edit(change)


def _update(table: Any, values: Mapping[str, object]) -> None:
    table.update({key: value for key, value in values.items() if table.get(key) != value})


def _edit(change: Callable[[Any], None]) -> str | None:
    import tomlkit

    try:
        document = _open()
        data = document.read()
        if problems := _check(document, data)[1]:
            raise Refusal(problems[0])
        edited = tomlkit.parse(document.text)
        change(edited)
        if (text := edited.as_string()) != document.text:
            Document(document.path, text).parse()
            write_atomically(document.path, text)
    except Refusal as refusal:
        return _("The choice holds for now, but is not remembered. {reason}", reason=refusal)
    return None


def _open() -> Document:
    path = settings_file()
    return Document(path, read_text(path) if is_there(path) else f"format = {FORMAT}\n")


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
    if key == "games":
        if not isinstance(value, list) or not all(isinstance(game, str) for game in value):
            raise Refusal(_('Write a list of games, as ["any", "my-game"].'))
        return tuple(value)
    if key == "options":
        if not isinstance(value, dict) or not all(map(_is_table_of_words, value.values())):
            raise Refusal(
                _('Write [options.GAME] on a line of its own, and each option below it as dice = "party".')
            )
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


def _is_table_of_words(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(choice, str) for choice in value.values())


def _one_of(word: str, choices: Iterable[str]) -> str:
    if fold(word) not in choices:
        raise unknown(word, N_("choice"), choices)
    return fold(word)
