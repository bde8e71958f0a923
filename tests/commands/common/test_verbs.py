import pytest

from gmconsole import Fight
from gmconsole.storage.saves.fight_files import new_save_path
from tests.support.table import Table


@pytest.fixture
def table():
    return Table("ryf", "add Ana side=party armour=mail", "add goblin x2")


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        ("atack Ana", "“atack”: did you mean “attack”"),
        ("damage Anna 3", "“Anna”: did you mean “Ana”"),
        ("damage Ana", "AMOUNT is missing"),
        ("damage Ana -3", "negative"),
        ("damage Ana 3 quickly", "“quickly” is no type of damage"),
        ("damage Ana 3 armuor", "did you mean “armour”"),
        ("damage Ana 2d6+x", "2d6+x"),
        ("set Ana phisique=7", "“phisique”: did you mean “physique”"),
        ("set Ana physique=strong", "“strong” is not a whole number"),
        ("set Ana physique=7 physique=8", "twice"),
        ("set Ana", "Nothing to set"),
        ("add Bram weapon=long-swrod", "did you mean “long-sword”"),
        ("add Bram from=gobiln", "did you mean “goblin”"),
        ("add Bram x0", "x0"),
        ("option margin=twice", "“twice”"),
        ("option", "Nothing to set"),
        ("effect Ana prone 0", "out of range"),
        ("effect Ana prone until=later", "“later”"),
        ("attack g1,g2 by=Ana", "several"),
        ("end x=1", "left over"),
        ('damage "Ana 3', "quote"),
        ("add A\x1b[31mna", "U+001B"),
        ("note one\ntwo", "U+000A"),
        ("", "empty"),
        ("note " + "n" * 1996, "2000"),
        ("redo", "nothing to redo"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(table, command, saying):
    table.refuses(command, saying)


def test_a_command_may_have_two_thousand_characters(table):
    assert table.do("note " + "n" * 1995).log.endswith("n" * 1995)


@pytest.mark.parametrize("command", ["DAMAGE ANA 3", "d a 3", "в ф 3", "  damage\tAna   3 "])
def test_case_letters_layout_and_spaces_do_not_matter(table, command):
    assert table.do(command)["Ana"]["hp"] == 21


def test_copies_are_their_own(table):
    table.do("damage g2 5", "set g1 max_hp=30", "add Snag from=goblin")
    assert [table[name]["hp"] for name in ("goblin 1", "goblin 2", "Snag")] == [13, 8, 13]
    assert table["Snag"]["max_hp"] == 13


def test_damage_is_rolled_once_for_all_and_does_not_explode(table):
    table.do("damage gob* 1d6 dmg=6")
    assert (table["goblin 1"]["hp"], table["goblin 2"]["hp"]) == (7, 7)


def test_armour_counts_only_when_asked(table):
    assert [table.do(command)["Ana"]["hp"] for command in ("d a 6", "d a 6 armour", "d a 3 armour")] == [
        18,
        16,
        16,
    ]


def test_healing_stops_at_the_maximum_and_at_death(table):
    assert table.do("damage Ana 5", "heal Ana 30")["Ana"]["hp"] == 24
    table.do("kill Ana").refuses("heal Ana 5", "dead")


def test_kill_leaves_hp_and_only_setting_health_brings_back(table):
    assert (table.do("kill Ana", "set Ana mind=8")["Ana"]["status"], table["Ana"]["hp"]) == ("dead", 24)
    assert table.do("set Ana hp=10")["Ana"]["status"] == "ok"


def test_derived_values_follow_and_pools_are_only_capped(table):
    assert (table.do("set Ana physique=8")["Ana"]["max_hp"], table["Ana"]["hp"]) == (32, 24)
    assert table.do("set Ana physique=5")["Ana"]["hp"] == 20
    assert table.do("set Ana max_hp=40", "set Ana physique=7")["Ana"]["max_hp"] == 40
    assert table.do("set Ana max_hp=auto")["Ana"]["max_hp"] == 28


def test_missing_kit_is_null(table):
    assert (table["Ana"]["shield"], table.do("set Ana armour=none")["Ana"]["armour"]) == (None, None)


def test_someone_can_change_sides(table):
    assert table.do("set g1 side=PARTY")["goblin 1"]["side"] == "party"


def test_a_weapon_of_the_gms_own(table):
    table.do(
        "weapon flail from=mace damage=2d6+1",
        "set Ana melee=4 weapon=flail",
        "attack g1 by=Ana hit=6 dmg=2,3",
    )
    assert table["goblin 1"]["hp"] == 7
    table.refuses("weapon whip", "from=")
    table.refuses("weapon whip from=mace damage=lots", "lots")


def test_hiding_and_revealing(table):
    assert table.do("hide gob*", "reveal g1")["goblin 2"]["hidden"]
    assert not table["goblin 1"]["hidden"]
    table.refuses("reveal g1", "not hidden")


def test_notes_and_titles_are_kept_as_typed(table):
    assert table.do('note of=g1 says  "x=1 force').log == 'Note on goblin 1: says  "x=1 force'
    assert table.fight.state.combatants["g1"].notes == ('says  "x=1 force',)
    assert table.do("title The  [b]ford[/] x=1").state["title"] == "The  [b]ford[/] x=1"


def test_a_form_is_one_step_or_none(table):
    assert not table.fight.execute(["damage Ana 1", "damage Nobody 1"]).ok
    assert table.fight.execute(["damage Ana 1", "damage g1 1"]).ok
    assert (table.state["step"], table["Ana"]["hp"], table["goblin 1"]["hp"]) == (3, 23, 12)
    assert (table.do("undo")["Ana"]["hp"], table["goblin 1"]["hp"]) == (24, 13)


def test_a_party_brings_who_was_hidden_or_out_as_they_stood(tmp_path):
    first, second = tmp_path / "first.toml", tmp_path / "second.toml"
    Table("ryf", "add Ana side=party", "add Spy side=party hidden", "add Bram side=party out", path=first)
    table = Table("ryf", "add Orc", f"party {first}", "amend 1 add Troll", path=second)
    stood = {name: (table[name]["hidden"], table[name]["out"]) for name in ("Ana", "Spy", "Bram")}
    assert stood == {"Ana": (False, False), "Spy": (True, False), "Bram": (False, True)}
    assert Fight.open(second, read_only=True).snapshot() == table.state


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("add Assassin hiden x2", "looks like “hidden”"),
        ("add Cid side=prty", "did you mean “party”"),
        ("set Ana side=foe", "did you mean “foes”"),
        ("effect Ana prone skp", "did you mean “skip”"),
        ("effect Ana on fire", "in quotes"),
        ("hide g1 g2", "type g1,g2"),
        ("note", "note [of=WHO] TEXT"),
    ],
)
def test_a_slip_is_refused_with_the_way_out(table, line, saying):
    table.refuses(line, saying)


def test_names_and_sides_that_only_resemble_a_word_are_taken(table):
    assert "a new side" in table.fight.preview("add Rey side=foxes").text
    table.do('add "Assassin hiden"', "add Old Hidder side=foxes", "add Cid side=party2")
    assert [who["side"] for who in table.state["combatants"][3:]] == ["foes", "foxes", "party2"]
    assert "a new side" not in table.fight.preview("add Rey side=foxes").text


def test_a_pool_set_past_its_maximum_says_so(table):
    assert "set max_hp" in table.do("set Ana hp=500").log
    assert "set max_hp" not in table.do("set Ana hp=24").log


def test_the_log_gives_what_an_effect_does(table):
    assert "attack=-2 bleed=3 skip" in table.do("effect Ana cursed attack=-2 bleed=3 skip").log


def test_a_saved_party_is_found_by_its_title(table):
    path = new_save_path("The old mine", "ryf")
    Table("ryf", "add Bram side=party", path=path).fight.close()
    table.refuses("party Old Mine", f"did you mean “{path.stem}”")
    table.do(table.fight.complete("party min")[0].line)
    assert table["Bram"]["side"] == "party"


def test_a_party_from_a_torn_save_is_not_taken_in_silence(table, tmp_path):
    path = tmp_path / "torn.toml"
    Table("ryf", "add Bram side=party", "damage Bram 9", path=path).fight.close()
    assert "torn" not in table.do(f"party {path}").log
    path.write_bytes(path.read_bytes()[:-8])
    assert "is torn, and is left out" in table.do(f"party {path}").log
