"""No line is half understood: it means what the GM would think, or it is refused with the way out."""

import pytest

from gmconsole.i18n.language import set_language
from tests.support.table import Table


def names(table):
    return [who["name"] for who in table.state["combatants"]]


class TestChangingAValueBySoMuch:
    def test_numbers(self):
        table = Table("ryf", "add Ana melee=4", "set Ana max_hp+=3 melee-=1")
        assert (table["Ana"]["max_hp"], table["Ana"]["melee"]) == (27, 3)
        assert table.do("set Ana hp -= 4")["Ana"]["hp"] == 20
        assert table.do("set Ana hp=-5")["Ana"]["hp"] == -5

    def test_each_of_several_changes_from_its_own_value(self):
        table = Table("ryf", "add Ana melee=4", "add Bo melee=1", "set Ana,Bo melee+=2")
        assert (table["Ana"]["melee"], table["Bo"]["melee"]) == (6, 3)

    def test_an_effect_does_not_become_lasting(self):
        table = Table("ryf", "add Ana", "effect Ana big max_hp=10", "set Ana max_hp+=1", "clear Ana big")
        assert table["Ana"]["max_hp"] == 25

    def test_lists(self):
        table = Table("wrm", "add Ana skills=espadas", "set Ana skills+=axes,hachas skills-=axes")
        assert table["Ana"]["skills"] == ["swords", "axes"]
        table.refuses("set Ana skills-=bows", "has no “bows” to lose")
        assert Table("pyramid", "add Ana", "set Ana wounds+=1,1,0")["Ana"]["wounds"] == [1, 1, 0]

    @pytest.mark.parametrize(
        ("command", "saying"),
        [
            ("set Ana max_hp=+3", "max_hp+=3"),
            ("set Ana hp=+3", "hp+=3"),
            ("set Ana skills=+axes", "skills+=axes"),
            ("set Ana skills=-axes", "skills-=axes"),
            ("add Bo skills=+axes", "skills=axes"),
            ("add Bo hp+=3", "only with set"),
            ("set Ana armour+=chain", "only a number or a list"),
            ("set Ana warrior-=99", "out of range"),
            ("set Ana hp=3 hp+=1", "twice"),
        ],
    )
    def test_what_is_unclear(self, command, saying):
        Table("wrm", "add Ana").refuses(command, saying)

    def test_a_bonus_may_have_its_sign(self):
        assert Table("ryf", "add Ana melee=4", "set Ana melee=+1")["Ana"]["melee"] == 1


class TestWhatSetLogs:
    def test_a_betrayal_and_a_new_value_read_differently(self):
        table = Table("ryf", "add Ana side=party melee=4")
        assert table.do("set Ana side=foes").log == "Ana goes over to the side “foes”"
        assert table.do("set Ana melee=5").log == "Ana: melee 4 → 5"

    def test_kit_is_named_in_the_readers_language(self):
        table = Table("wrm", "add Ana armour=light-plate", "set Ana weapon=sword armour=chain")
        set_language("es")
        log = "\n".join(line.text for line in table.fight.log(table.fight.history.steps[-1]))
        assert "sin armas → espada" in log
        assert "placas ligeras → malla" in log


class TestGroups:
    @pytest.fixture
    def table(self):
        return Table(
            "ryf", "add Boris side=party", "add Igor side=party", "add Bandit x5", "hazard Boulder init=5"
        )

    def hurt(self, table):
        fighters = (who for who in table.state["combatants"] if not who["hazard"])
        return [who["handle"] for who in fighters if who["stats"]["hp"] < who["stats"]["max_hp"]]

    @pytest.mark.parametrize("command", ["attack Igor by=b*", "damage b* 5", "heal b* 5", "damage Igor,b* 5"])
    def test_a_pattern_does_not_cross_the_sides_without_force(self, table, command):
        table.refuses(command, "Boris of the party")
        table.do(f"{command} force")

    @pytest.mark.parametrize(
        "command", ["damage * 5", "damage ban* 5", "damage Boris,ban* 5", "effect b* prone"]
    )
    def test_what_is_plainly_meant_needs_no_force(self, table, command):
        table.do(command)

    @pytest.mark.parametrize("typed", ["b2-b4", "b2-4", "b4-b2", "B2-B4", "и2-и4"])
    def test_a_range_of_handles(self, table, typed):
        assert self.hurt(table.do(f"damage {typed} 1")) == ["b2", "b3", "b4"]

    def test_a_range_passes_over_the_dead_but_needs_both_its_ends(self, table):
        assert self.hurt(table.do("remove b3", "damage b2-b4,Igor 1")) == ["i", "b2", "b4"]
        table.refuses("damage b2-b9 1", "no b9")

    def test_a_hazard_is_no_target_and_in_no_group(self, table):
        for command in (
            "damage Boulder 1",
            "attack Boulder by=Igor",
            "kill Boulder",
            "check Boulder agility",
        ):
            table.refuses(command, "hazard")
        assert "Boulder" not in table.fight.preview("damage * 1").text
        assert "Boulder" not in [it.label for it in table.fight.complete("damage ")]
        table.do(
            "ability Boulder fall damage=3", "use fall Igor by=Boulder", "rename Boulder Rock", "remove Rock"
        )

    @pytest.mark.parametrize("command", ["damage b* 2d6 force", "kill b*", "attack Igor by=b* force"])
    def test_the_live_line_lists_everyone(self, table, command):
        assert table.fight.preview(command).text.startswith("b* = Boris, Bandit 1–5 · ")


class TestNames:
    @pytest.mark.parametrize("pair", [("バン", "パン"), ("Май", "Маи"), ("Ano", "Año")])
    def test_names_that_differ_by_an_accent_are_two_names(self, pair):
        table = Table("ryf", *(f"add {name}" for name in pair), f"damage {pair[1]} 1", f"damage {pair[0]} 2")
        assert [table[name]["hp"] for name in pair] == [22, 23]

    def test_a_spelling_that_is_neither_of_two_is_refused(self):
        Table("ryf", "add Léa", "add Lèa").refuses("damage lea 1", "could be any of")

    def test_case_alone_makes_no_other_name(self):
        assert names(Table("ryf", "add Ana", "add ANA")) == ["Ana", "ANA 2"]

    @pytest.mark.parametrize(
        "name", ["Asesino Oculto", "Angry Mob", "Hidden Blade", "Search Party", "orc warrior 2"]
    )
    def test_a_name_stays_a_name(self, name):
        table = Table("wrm", f"add {name}")
        assert (names(table), table[name]["hidden"]) == ([name], False)

    def test_a_translated_flag_counts_in_lower_case(self):
        assert Table("wrm", "add Asesino oculto")["Asesino"]["hidden"]

    def test_a_whole_name_beats_a_translated_flag(self):
        table = Table("ryf", 'add "lobo doble"', "add lobo", "add Ana")
        assert table.do("damage Ana 2 doble")["Ana"]["hp"] == 20
        assert table.do("ability Ana bite damage=3", "use bite lobo doble by=Ana")["lobo doble"]["hp"] == 21

    @pytest.mark.parametrize(
        ("command", "saying"),
        [
            ("add Cy hp 9", "hp=9"),
            ("add Cy hp:9", "hp=9"),
            ("add Cy party", "side=party"),
            ("add Cy 2d6", "part of the name"),
            ("add Cy +2", "part of the name"),
            ("add Cy max hp=9", "max_hp="),
            ("add hidden assassin", "assassin hidden"),
            ("add Cy weapon=sword shield", "“shield” is left over"),
            ("ability Ana breath 2d6 uses=1", "damage=2d6"),
            ("damage Ana 7 armuor", "armour"),
            ("damage Ana 7 save", "save="),
            ("roll 1d20 vs 15", "vs="),
        ],
    )
    def test_a_name_or_a_label_swallows_nothing(self, command, saying):
        Table("wrm", "add Ana").refuses(command, saying)

    @pytest.mark.parametrize("command", ["add wolf x 3", "add wolf 3x", "add x3 wolf"])
    def test_copies_in_a_hurry(self, command):
        assert names(Table("ryf", command)) == ["wolf 1", "wolf 2", "wolf 3"]


class TestSpaces:
    @pytest.mark.parametrize("keys", ["hp = 5", "hp= 5", "hp =5", "hit points=5", "puntos de golpe = 5"])
    def test_round_a_key(self, keys):
        assert Table("wrm", f"add Ana {keys}")["Ana"]["hp"] == 5

    @pytest.mark.parametrize("weapon", ["long sword", "espada larga", "длинный меч"])
    def test_in_a_value(self, weapon):
        table = Table("ryf", f"add Ana weapon=dagger,{weapon} hidden")
        assert (table["Ana"]["weapon"], table["Ana"]["hidden"]) == (["dagger", "long-sword"], True)
        assert table.do(f"draw {weapon} by=Ana")["Ana"]["in_hand"] == "long-sword"

    def test_in_dice(self):
        table = Table("ryf", "add Ana", "ability Ana bite damage=1d8 + 2 piercing + 1d6 fire armour")
        assert table["Ana"]["abilities"][0]["damage"] == "1d8+2[piercing]+1d6[fire]"
        assert table.do("roll 3d10 >= 8 roll=8,7,9").outcome.result["total"] == 2

    def test_in_the_name_after_a_key(self):
        table = Table("ryf", "add goblin x2", "note of=goblin 2 has the key")
        assert table.fight.state.combatants["g2"].notes == ("has the key",)


class TestNotes:
    @pytest.fixture
    def table(self):
        return Table("ryf", "add Ana", "note of=Ana one", "note of=Ana two")

    def notes(self, table):
        return table.fight.state.combatants["a"].notes

    def test_editing_and_removing(self, table):
        assert self.notes(table.do("note of=Ana edit=2 second")) == ("one", "second")
        assert self.notes(table.do("note of=Ana remove=1")) == ("second",)
        assert self.notes(table.do("undo")) == ("one", "second")

    def test_several_changes_in_one_step_count_as_they_go(self, table):
        table.do(["note of=Ana remove=1", "note of=Ana three", "note of=Ana edit=2 last"])
        assert self.notes(table) == ("two", "last")
        table.refuses(["note of=Ana remove=1", "note of=Ana remove=2"], "no note 2")

    @pytest.mark.parametrize(
        ("command", "saying"),
        [
            ("note of=Ana remove=3", "no note 3"),
            ("note remove=1", "of=WHO"),
            ("note of=Ana edit=1", "TEXT is missing"),
            ("note of=Ana remove=1 two", "left over"),
        ],
    )
    def test_mistakes(self, table, command, saying):
        table.refuses(command, saying)
