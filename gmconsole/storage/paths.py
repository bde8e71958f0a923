"""Where the GM's files live, and where the bundled ones do."""

import os
from pathlib import Path

from platformdirs import user_config_path, user_data_path

_APP = "gmconsole"


def _home() -> Path | None:
    home = os.environ.get("GMCONSOLE_HOME")
    return Path(home).expanduser() if home else None


def data_folder() -> Path:
    return _home() or user_data_path(_APP, appauthor=False)


def config_folder() -> Path:
    return _home() or user_config_path(_APP, appauthor=False)


def saves_folder() -> Path:
    return data_folder() / "saves"


def library_folder() -> Path:
    return data_folder() / "library"


def tables_folder() -> Path:
    return data_folder() / "tables"


def themes_folder() -> Path:
    return config_folder() / "themes"


def settings_file() -> Path:
    return config_folder() / "settings.toml"


def bundled(name: str) -> Path:
    """The sample `saves` or the built-in `themes`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent.parent
    in_wheel = package / "bundled" / name
    return in_wheel if in_wheel.is_dir() else package.parent / name
