import pytest

from tests.support.table import Table


@pytest.fixture
def fight():
    table = Table(
        "pyramid", "add Пётр side=party agility=3 sword=2 weapon=sword,bow", "add Bandit x2 martial=2"
    )
    return table.do("start p=18 b1=3 b2=2", "damage p 10").fight


def lines(fight, text):
    return [suggestion.line for suggestion in fight.complete(text)]


def test_it_says_what_will_be_rolled(fight):
    assert fight.preview("attack b1").text == "Пётр attacks Bandit 1 · sword · 5d6-2 against dodge 4d6"


@pytest.mark.parametrize("command", ["attack b1", "attack b1 dmg=9", "roll 3d6", "damage b1 9d6"])
def test_it_gives_nothing_away(command):
    def text(seed):
        return (
            Table("pyramid", "add Ann", "add Bandit x2", "start a=12 b1=3 b2=2", seed=seed)
            .fight.preview(command)
            .text
        )

    assert len({text(seed) for seed in range(12)}) == 1


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("hit=1,2,3,4,5", "hit: faces 1 2 3 4 5"),
        ("hit=17", "hit: the dice show 17"),
        ("hit==17", "hit: finished total 17"),
    ],
)
def test_it_shows_how_typed_dice_were_understood(fight, typed, understood):
    assert fight.preview(f"attack b1 {typed}").text.endswith(understood)


def test_a_preview_changes_nothing_and_agrees_with_enter(fight):
    before, preview = fight.state, fight.preview("attack b1")
    assert fight.state == before
    fight.execute("attack b1")
    assert fight.state.combatants == preview.state.combatants


def test_it_tells_an_unfinished_command_from_a_wrong_one(fight):
    assert (fight.preview("damage b1").incomplete, fight.preview("damage zz 3").incomplete) == (True, False)


def test_it_says_what_undo_takes_back(fight):
    assert fight.preview("u").text == "Undo step 4: damage p 10"


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("att", "attack "),
        ("a", "attack "),
        ("attack ", "attack b1 "),
        ("attack ban", 'attack "Bandit 1" '),
        ("attack пе", "attack Пётр "),
        ("attack b1 do", "attack b1 dodge "),
        ("attack Bandit 2 wi", "attack Bandit 2 with="),
        ("attack b1 with=sw", "attack b1 with=sword "),
        ("damage b1,b2", "damage b1,b2 "),
        ("effect b2 pr", "effect b2 prone "),
        ("set p weapon=sword,kn", "set p weapon=sword,knife "),
        ("option defence=a", "option defence=action "),
        ("odds attack b1 bl", "odds attack b1 block "),
        ("amend 4 dam", "amend 4 damage "),
    ],
)
def test_completion_follows_the_context(fight, text, first):
    assert lines(fight, text)[0] == first


def test_completion_forgets_those_who_have_left(fight):
    assert len(lines(fight, "attack b")) == 2
    fight.execute("remove b1")
    assert lines(fight, "attack b") == ["attack b2 "]


def test_real_dice_are_asked_for_one_at_a_time(fight):
    def asked(whose, **rolls):
        return [call.name for call in fight.needs("attack b1", rolls, whose)]

    assert (asked("console"), asked("party"), asked("table")) == ([], ["hit"], ["hit"])
    assert (asked("party", hit="30"), asked("table", hit="30")) == (["dmg"], ["def"])
    assert asked("party", hit="=0") == asked("table", hit="30", dmg="", **{"def": ""}) == []


def test_initiative_is_asked_for_all_at_once(fight):
    fight.execute("end")
    assert [call.key for call in fight.needs("start b2=7", {}, "table")] == ["p", "b1"]
    assert [call.key for call in fight.needs("start", {}, "party")] == ["p"]


@pytest.fixture
def lair():
    lines = ("add Ana side=party", "add Bo side=party", "add Dragon", "count Ana iron arrows 12")
    breath = "ability Dragon fire breath damage=2d6 save=agility:15 half"
    return Table("ryf", *lines, breath, "start d=10,9,9 a=2 b=3").fight


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("", "attack "),
        ("+gob", "+ goblin "),
        ("use ", "use fire breath "),
        ("use br", "use fire breath "),
        ("use fire b", "use fire breath "),
        ("use fire breath p", "use fire breath party "),
        ("use fire breath ", "use fire breath b "),
        ("count Ana ", 'count Ana "iron arrows" '),
        ("clear Dragon f", 'clear Dragon "fire breath" '),
        ("at 3 dam", "at 3 damage "),
        ("set Ana weapon+=dag", "set Ana weapon+=dagger "),
        ("attack Ana with=long sw", "attack Ana with=long-sword "),
    ],
)
def test_completion_knows_abilities_counters_and_names_of_several_words(lair, text, first):
    assert lines(lair, text)[0] == first


def test_all_the_saves_of_an_ability_are_one_form(lair):
    def asked(line, whose, **rolls):
        return [call.name for call in lair.needs(line, rolls, whose)]

    assert asked("use fire breath party", "party") == ["sv", "sv2"]
    assert asked("use fire breath party", "party", sv="5", sv2="") == []
    assert asked("check * agility vs=15", "table") == ["roll", "roll2", "roll3"]
    assert asked("roll 3x1d6", "table") == ["roll"]


def test_it_speaks_of_a_mob_as_a_whole():
    table = Table(
        "pyramid", "add Ann side=party", "add Bo side=party", "add rat x3 mob", "start a=12 b=2 r1=7"
    )
    assert "rat 1" not in table.fight.preview("next").text
    table.do("next")
    assert table.fight.preview("attack party").text.startswith("The whole mob attacks · ")
    assert "mob" not in table.fight.preview("attack Ann").text
