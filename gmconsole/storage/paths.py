"""Where the GM's files live, where the bundled ones do, and what path a piece of text means."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path, user_data_path

_APP = "gmconsole"
_MACOS_FOLDER = f"~/Library/Application Support/{_APP}"
_WINDOWS_DRIVE = re.compile(r"[A-Za-z]:\\|\\\\")


def _folder(usual: Path) -> Path:
    if home := os.environ.get("GMCONSOLE_HOME"):
        return _expanded(home)
    if sys.platform == "darwin" and not os.path.isdir(usual):
        # platformdirs has come to follow XDG_DATA_HOME on macOS too, which must not hide existing files.
        earlier = _expanded(_MACOS_FOLDER)
        return earlier if os.path.isdir(earlier) else usual
    return usual


def data_folder() -> Path:
    return _folder(user_data_path(_APP, appauthor=False))


def config_folder() -> Path:
    return _folder(user_config_path(_APP, appauthor=False))


def saves_folder() -> Path:
    return data_folder() / "saves"


def campaigns_folder() -> Path:
    return data_folder() / "campaigns"


def library_folder() -> Path:
    return data_folder() / "library"


def tables_folder() -> Path:
    return data_folder() / "tables"


def games_folder() -> Path:
    return data_folder() / "games"


def cache_folder() -> Path:
    return data_folder() / "cache"


def themes_folder() -> Path:
    return config_folder() / "themes"


def settings_file() -> Path:
    return config_folder() / "settings.toml"


def bundled(name: str) -> Path:
    """The sample `saves` or the built-in `themes`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent.parent
    in_wheel = package / "bundled" / name
    return in_wheel if in_wheel.is_dir() else package.parent / name


def is_redirected() -> bool:
    """Whether Windows keeps our files in a private folder, as it does for Python from the Microsoft Store."""
    return "PythonSoftwareFoundation.Python" in sys.base_prefix and not os.environ.get("GMCONSOLE_HOME")


def dropped_path(text: str) -> Path:
    r"""The path that was typed, pasted or dropped on the terminal. A file of exactly that name comes first.

    >>> dropped_path(r"party\ \(1\).csv ").name, dropped_path("'my party.csv'").name
    ('party (1).csv', 'my party.csv')
    """
    as_typed, unquoted = _expanded(text.strip()), _expanded(_unquoted(text.strip()))
    return as_typed if os.path.lexists(as_typed) else unquoted


def _unquoted(text: str) -> str:
    if found := re.fullmatch(r"& '(.*)'", text):  # PowerShell
        return found[1].replace("''", "'")
    if found := re.fullmatch(r'"([^"]*)"|“(.*)”', text):
        return found[1] or found[2] or ""
    if text.startswith("file://"):
        from urllib.request import url2pathname

        return url2pathname(text.removeprefix("file://").removeprefix("localhost"))
    if os.name == "nt" or _WINDOWS_DRIVE.match(text):
        return text.strip("'")
    if text.startswith("'") or "\\" in text:
        import shlex

        with suppress(ValueError):
            return " ".join(shlex.split(text))
    return text


def _expanded(text: str) -> Path:
    # `Path.expanduser` raises for an unknown user, and no path can hold a NUL.
    return Path(os.path.expanduser(text.replace("\0", "")))
