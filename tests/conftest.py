import pytest

from gmconsole.words.language import speak, speak_of


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has the GM's folder to itself, and speaks English."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GMCONSOLE_HOME", str(folder))
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    speak("en")
    speak_of(None)
    yield folder
    speak("en")
