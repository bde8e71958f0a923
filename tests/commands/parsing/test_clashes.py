"""A game's own verbs, aliases and keys win over those that all games share, and its big tables load late."""

from gmconsole.commands.game import Article
from gmconsole.fight import Fight
from gmconsole.lookup import Index, fight_topics, search
from gmconsole.model.history import History
from gmconsole.model.state import State
from gmconsole.rules.kit import Field, Game, Number, Rounds, Stage, Verb, Word, health_in_points, parse_dice
from gmconsole.storage.saves import Header, Saved

LOADS = []


def load_creatures():
    LOADS.append(1)
    bite = {"bite": {"damage": "1d6", "armour": True, "half": False}}
    return {
        "ghoul": {"max_hp": 22, "kind": "undead", "cr": "1", "abilities": bite, "counters": {"gold": 3}},
        "mummy": {"max_hp": 58, "kind": "undead", "cr": "3"},
        "shade": {"max_hp": 9, "kind": "undead", "cr": "1/2"},
        "bear": {"max_hp": 34, "kind": "beast", "cr": "1"},
    }


class OneDie(Rounds):
    def initiative(self, who):
        return parse_dice("1d6"), {}

    def refill(self, who):
        pass


def saying(text):
    return lambda act: act.log.announce(text)


class Clashing(Game):
    title = "Clashing"
    fields = (
        Field("max_hp", "most health"),
        Field("hp", "health", role="pool", cap="max_hp"),
        Field("for", "fortitude", Number()),
        Field("offence", "offence", Number(), aka=("of",)),
        Field("kind", "kind", Word()),
        Field("cr", "challenge", Word()),
    )
    turns = OneDie()
    verbs = (Verb("tally", "", saying("tallied"), aka=("count", "heal")), Verb("give", "", saying("given")))
    lazy_tables = {"creatures": load_creatures}  # noqa: RUF012
    creature_search = ("kind", "cr")

    def derive(self, who):
        return {}

    def status(self, who):
        return "ok"

    def health(self, who):
        return health_in_points(who["hp"], who["max_hp"], [Stage("down", 0)], "fit")

    def articles(self):
        return [Article("dazed", "condition", "It loses its next turn.")]


def new_fight():
    return Fight(
        Clashing("clashing", {}), Saved(Header("clashing", "", 1, ""), History(State("clashing"))), None, None
    )


def test_its_verbs_and_aliases_win_over_newer_common_verbs():
    fight = new_fight()
    assert [fight.execute(line).log for line in ("count", "give")] == [("tallied",), ("given",)]
    assert "count" not in [verb.name for verb in fight.game.all_verbs]


def test_the_oldest_common_verbs_still_win_over_an_alias():
    assert "WHO is missing" in new_fight().execute("heal").error


def test_its_keys_win_over_newer_common_keys():
    fight = new_fight()
    assert fight.execute("add Ana for=3 of=2 max_hp=5").ok
    who = fight.state.combatants["a"]
    assert (who.stats["for"], who.stats["offence"], who.effects) == (3, 2, ())


def test_a_lazy_table_is_loaded_once_it_is_needed_and_its_rows_bring_their_records():
    LOADS.clear()
    fight = new_fight()
    assert fight.execute("note nothing yet").ok
    assert LOADS == []
    assert fight.execute("add ghoul x2").ok
    ghoul = fight.state.combatants["g2"]
    assert [(it.name, it.keys) for it in ghoul.abilities] == [("bite", {"damage": "1d6", "armour": 1})]
    assert ([(it.name, it.value) for it in ghoul.counters], LOADS) == ([("gold", 3)], [1])


def test_lookup_finds_creatures_by_their_figures_and_the_games_articles():
    fight = new_fight()
    index = Index(fight_topics(fight.game, fight.state))
    for query, titles in {
        "undead cr 1": ["ghoul"],
        "cr 1": ["ghoul", "bear"],
        "challenge 1/2": ["shade"],
        "undead cr 1-3": ["ghoul", "mummy"],
        "cr<1": ["shade"],
        "undead cr 2+": ["mummy"],
        "dazed": ["Dazed"],
    }.items():
        assert [topic.title for topic in search(query, index).topics] == titles
