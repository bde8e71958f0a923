"""A game that declares its marks is told of a slip in a key."""

import pytest

from gmconsole import Fight
from gmconsole.storage.loading import load_game
from tests.support.every_game import BUNDLED, PLUG_IN, STARTERS, installed  # noqa: F401

pytestmark = pytest.mark.usefixtures("installed")


def read_in_a_rule(rules, key, monkeypatch):
    """What `who[key]` gives in the hook that a game runs when someone joins."""
    seen = []
    monkeypatch.setattr(type(load_game(rules)[0]), "joined", lambda _game, who: seen.append(who[key]))
    Fight.new(rules).execute("add Ana")
    return seen


@pytest.mark.parametrize("rules", [*BUNDLED, *STARTERS])
def test_an_unknown_key_raises(rules, monkeypatch):
    with pytest.raises(KeyError, match="defennse"):
        read_in_a_rule(rules, "defennse", monkeypatch)


@pytest.mark.parametrize("rules", [PLUG_IN])
def test_a_plug_in_that_declares_no_marks_reads_nothing(rules, monkeypatch):
    monkeypatch.setattr(type(load_game(rules)[0]), "marks", None)
    assert read_in_a_rule(rules, "defennse", monkeypatch) == [0]
