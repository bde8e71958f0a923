"""The GM's own files, put where the console looks for them."""

from pathlib import Path

from gmconsole.storage import paths

FORMAT_1 = Path(__file__).parent.parent / "storage" / "own-files-1"
"""Files as the first release reads them. They are never to be edited."""


def frozen(name):
    return (FORMAT_1 / f"{name}.toml").read_text(encoding="utf-8")


def put(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
    return path


def put_settings(text, encoding="utf-8"):
    return put(paths.settings_file(), text, encoding)


def put_library(text, rules="ryf"):
    return put(paths.library_folder() / f"{rules}.toml", text)


def put_tables(text, rules="ryf"):
    return put(paths.tables_folder() / f"{rules}.toml", text)
