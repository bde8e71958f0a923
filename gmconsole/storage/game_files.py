"""The GM's own games, one file each in the `games` folder, together with the installed ones."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import tomli

from gmconsole.commands.game import Game
from gmconsole.engine.scene import Scene
from gmconsole.i18n import N_, Refusal, _, fold, printable, unknown
from gmconsole.model.events import FightChanged
from gmconsole.model.history import History
from gmconsole.model.limits import MAX_NAME
from gmconsole.rules import registry
from gmconsole.storage.document import Document
from gmconsole.storage.files import MIB, cannot_write, is_there, read_text, toml_files_in, write_new
from gmconsole.storage.paths import games_folder
from gmconsole.storage.saves.validate_sheets import validate_sheets

_ID = re.compile(r"[^\W_][\w-]{0,39}")


class Starter(NamedTuple):
    id: str
    title: str
    summary: str


class BrokenGameFile(Refusal):
    """A game file with mistakes. As a sentence it gives the first."""

    def __init__(self, problems: list[str]) -> None:
        more = _("(And {n} more: see gmconsole game check.)", n=len(problems) - 1) if problems[1:] else ""
        super().__init__(f"{problems[0]} {more}".rstrip())
        self.problems = problems


def game_ids() -> list[str]:
    """The installed games and the GM's own."""
    own: list[str] = []
    with suppress(Refusal):  # `load` says that the folder cannot be read.
        own = [path.stem for path in toml_files_in(games_folder()) if not _is_installed(path.stem)]
    return sorted([*registry.game_ids(), *own])


def load(game_id: str) -> Game:
    """The game with its own tables. One that is missing or broken is refused in one line."""
    if _is_installed(game_id):
        return registry.load(game_id)
    if (path := _file_of(game_id)) is None:
        raise unknown(game_id, N_("game"), game_ids())
    return read_game(path)


def load_all() -> tuple[list[Game], list[str]]:
    """Every game that loads, and a line on each that does not."""
    games, problems = registry.load_all()
    try:
        paths = toml_files_in(games_folder())
    except Refusal as refusal:
        return games, [*problems, str(refusal)]
    for path in paths:
        try:
            games.append(read_game(path))
        except Refusal as refusal:
            problems.append(str(refusal))
    return games, problems


def read_game(path: Path) -> Game:
    """The game in a file, whose name is its id. Raises `BrokenGameFile` with every mistake."""
    from gmconsole.rules.game_file.loading import TooDeep, game_from
    from gmconsole.rules.game_file.section import Mistakes

    _check_id(path.stem, f"{path}: ")
    document = Document(path, _text_of(path))
    try:
        return game_from(path.stem, document.text)
    except TooDeep as deep:
        raise BrokenGameFile([_problem(path, deep.line, (), str(deep))]) from None
    except Refusal as refusal:
        document.read()  # It names the line where the file is not TOML, and a format that is too new.
        if not isinstance(refusal, Mistakes):
            raise
        places = sorted((_line_of(document, keys), place) for place, (keys, _why) in enumerate(refusal.found))
        raise BrokenGameFile(
            [_problem(path, line, *refusal.found[place]) for line, place in places]
        ) from None


def load_for(game_id: str, history: History | None = None) -> tuple[Game, list[str]]:
    """The game for a new or a saved fight, and what the GM should be told of it.

    A save holds its game file, and that copy serves where the file is missing, broken or does not fit the fight.
    """
    held = _held_by(history) if history else ""
    if not history or not held:
        return load(game_id), []
    try:
        if _is_installed(game_id) or _file_of(game_id) is None:
            raise Refusal(
                _("There is no game file for “{game}” in {folder}.", game=game_id, folder=games_folder())
            )
        game = _fitting(game_id, history)
    except Refusal as refusal:
        return as_saved(game_id, held), [_("{reason} The copy in the save is used.", reason=refusal)]
    if game.source == held:
        return game, []
    return game, [_("{file} has changed, and the new rules apply from here on.", file=_file_of(game_id))]


def as_saved(game_id: str, text: str) -> Game:
    """The game as a save holds it. With no text it is an installed game."""
    from gmconsole.rules.game_file.loading import game_from

    return game_from(game_id, text) if text else load(game_id)


def has_changed(game: Game) -> bool:
    """Whether the game's file now says something else than the game in play."""
    with suppress(Refusal):
        if game.source and (path := _file_of(game.id)):
            return _text_of(path) != game.source
    return False


def check_reload(game: Game, history: History) -> None:
    """Refuse to go on by the game's file if it is missing or broken, or does not fit the fight."""
    _fitting(game.id, history)


def starters() -> list[Starter]:
    parsed = {it: tomli.loads(registry.starter_text(it)) for it in registry.starter_ids()}
    return [Starter(it, data["title"], data["summary"]) for it, data in parsed.items()]


def write_starter(game_id: str, starter_id: str, title: str = "") -> Path:
    """Begin a game of the GM's own from a starter. Its title is its id unless given. Nothing is ever overwritten."""
    import tomli_w

    _check_id(game_id)
    line = tomli_w.dumps({"title": " ".join(title.split())[:MAX_NAME] or game_id})
    text = re.sub(r"(?m)^title = .*\n", lambda _old: line, registry.starter_text(starter_id), count=1)
    path = _file_of(game_id) or games_folder() / f"{game_id}.toml"
    if is_there(path):
        raise Refusal(_("{file} exists already: edit it, or choose another id.", file=path))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_new(path, text.encode("utf-8"))
    except OSError as error:
        raise cannot_write(path, error) from error
    return path


def _text_of(path: Path) -> str:
    """Without the characters that a save does not keep, so that its copy is the same text."""
    return "\n".join(map(printable, read_text(path, MIB).split("\n")))


def _is_installed(game_id: str) -> bool:
    return fold(game_id) in map(fold, registry.game_ids())


def _file_of(game_id: str) -> Path | None:
    paths = [path for path in toml_files_in(games_folder()) if fold(path.stem) == fold(game_id)]
    return next((path for path in paths if path.stem == game_id), paths[0] if paths else None)


def _check_id(game_id: str, lead: str = "") -> None:
    if not _ID.fullmatch(game_id):
        message = _(
            "“{game}” cannot be a game's id: use up to 40 letters, digits and hyphens.", game=game_id[:60]
        )
        raise Refusal(printable(lead + message))
    if _is_installed(game_id):
        raise Refusal(lead + _("“{game}” is the id of an installed game: choose another.", game=game_id))


def _held_by(history: History) -> str:
    """The game file in force or, if every step is undone, the one that the save last recorded."""
    events = (event for step in reversed(history.steps) for event in step.events)
    texts = (event.game_file for event in events if isinstance(event, FightChanged) and event.game_file)
    return history.state.game_file or next(texts, "")


def _fitting(game_id: str, history: History) -> Game:
    game = load(game_id)
    if game.source != history.state.game_file:
        validate_sheets(game, history)
        game.take_over(scene := Scene(game, history.state, quiet=True))
        scene.finish()
    return game


def _line_of(document: Document, keys: tuple[str | int, ...]) -> int:
    """`Document` knows the first of several `[[tables]]` alone, so a later one is found by its header."""
    names = tuple(key for key in keys if isinstance(key, str))
    at = next((at for at, key in enumerate(keys) if isinstance(key, int)), None)
    if at is None:
        return document.line_of(names)
    header = r"(?m)^[ \t]*\[\[\s*" + r"\s*\.\s*".join(map(re.escape, names[:at])) + r"\s*\]\]"
    starts = [found.start() for found in re.finditer(header, document.text)][int(keys[at]) :]
    if not starts:
        return document.line_of(names)
    first_line = document.text.count("\n", 0, starts[0]) + 1
    end = starts[1] if starts[1:] else len(document.text)
    return Document(document.path, document.text[starts[0] : end], first_line).line_of(names)


def _problem(path: Path, line: int, keys: tuple[str | int, ...], reason: str) -> str:
    key = ".".join(str(key + 1) if isinstance(key, int) else key for key in keys)[:100]
    if not key:
        return printable(_("{file}, line {line}: {reason}", file=path, line=line, reason=reason))
    return printable(_("{file}, line {line}, {key}: {reason}", file=path, line=line, key=key, reason=reason))
