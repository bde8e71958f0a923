import os
import tempfile

import pytest

from gmconsole.i18n.language import set_default_terms, set_language


def pytest_configure(config):
    """Tests are collected for each game, which must not include the developer's own game files."""
    empty = tempfile.TemporaryDirectory()
    config.add_cleanup(empty.cleanup)
    os.environ["GMCONSOLE_HOME"] = empty.name


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has the GM's folder to itself, and speaks English."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GMCONSOLE_HOME", str(folder))
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    set_language("en")
    set_default_terms(None)
    yield folder
    set_language("en")
