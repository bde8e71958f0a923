"""The GM's own files, put where the console looks for them."""

from pathlib import Path

from gmconsole.storage import paths

STORAGE_TESTS = Path(__file__).parent.parent / "storage"


def frozen(name, release=1):
    """A file as the first or second release reads it. These are never to be edited."""
    return (STORAGE_TESTS / f"own-files-{release}" / f"{name}.toml").read_text(encoding="utf-8")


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
