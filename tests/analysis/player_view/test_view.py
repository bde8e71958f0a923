import json
import re
from random import Random

import pytest

from gmconsole import Fight
from gmconsole.analysis.player_view.names import players_numbers
from gmconsole.analysis.player_view.output import as_json, as_text
from gmconsole.analysis.player_view.view import players_view
from gmconsole.analysis.summary.export import export
from gmconsole.web.page_data import page_data
from tests.support.every_game import BUNDLED, STARTERS, installed  # noqa: F401
from tests.support.random_fight import random_commands
from tests.support.secrets import leaks_in, play_on, table_of_secrets
from tests.support.storm import seeds
from tests.support.table import Table


def seen(table):
    return as_json(players_view(table.fight.game, table.fight.history))


def everything(fight):
    view = players_view(fight.game, fight.history)
    page = export(fight.game, fight.history, "text", players=True)
    recap = export(fight.game, fight.history, "recap", players=True)
    data = json.dumps([as_json(view), page_data(view, "")], ensure_ascii=False)
    return "\n".join([data, as_text(view), page, recap, repr(view)])


def ambush(*commands):
    return Table("ryf", "add Ana side=party init=20", "add Orc init=5", *commands)


def test_foes_are_numbered_as_they_appear():
    table = Table("ryf", "add goblin x3 hidden", "reveal g3", "reveal g1")
    assert [(it["name"], it["handle"]) for it in seen(table)["combatants"]] == [
        ("goblin 1", "g1"),
        ("goblin 2", "g2"),
    ]
    assert players_numbers(table.fight.state) == {"g3": 1, "g1": 2}
    assert seen(table.do("hide g3"))["order"] == ["goblin 1"]


def test_a_hidden_turn_and_its_steps_change_nothing():
    table = ambush("add Assassin hidden init=10", "start")
    before = everything(table.fight)
    table.do("next", "effect Ana hexed 2 of=Assassin", "note watch out", "roll 2d6", "damage Assassin 3")
    assert everything(table.fight) == before
    assert (seen(table)["turn"], seen(table)["next"]) == ("Ana", "Orc")


def test_of_a_hidden_blow_only_the_wound_is_seen():
    table = ambush("add Assassin hidden init=30", "start")
    told = len(seen(table)["log"])
    new = seen(table.do("attack Ana hit==16 dmg==3", "reveal Assassin"))["log"][told:]
    assert new[0].startswith("Ana takes")
    assert [line for line in new if "Assassin" in line] == ["Assassin appears"]


def test_a_foe_has_words_and_no_numbers():
    table = ambush("start", "set Orc max_hp=977 hp=977", "attack Orc hit==19 dmg==7", "next")
    table.do("attack Ana hit==-643", "effect Orc prone 871")
    orc = seen(table)["combatants"][1]
    assert (orc["stats"], orc["effects"]) == ({}, [{"name": "prone", "rounds": None}])
    text = everything(table.fight)
    assert "Ana rolls 19" in text and "Orc is hurt" in text and "Orc: prone" in text
    assert not re.search("97[07]|643|871|corrected", text)


def test_faces_sums_and_totals_read_alike():
    def story(dice):
        return everything(Table("pyramid", "add Ana side=party agility=2", f"check Ana agility {dice}").fight)

    assert story("roll=3,4") == story("roll=7") == story("roll==7") != story("roll=8")


def test_undo_amend_and_force_leave_no_mark():
    plain = ambush("start", "damage Ana 2")
    mended = ambush("start", "damage Ana 5 force", "amend 4 damage Ana 2", "kill Orc", "undo")
    assert everything(mended.fight) == everything(plain.fight)


def test_a_hidden_mount_and_a_telling_title_are_left_out():
    table = ambush("add Wyvern hidden", "set Ana mount=Wyvern", "title The wyvern's lair")
    assert "wyvern" not in everything(table.fight).lower()
    assert seen(table.do("reveal Wyvern"))["combatants"][0]["stats"]["mount"] == "Wyvern"


def test_what_falls_from_someone_hidden_is_not_on_the_map():
    table = Table("olympia", "add Ana side=party at=0,0", "add imp hidden at=3,3 bag=relic", "kill imp")
    assert seen(table)["map"] == {"places": [{"name": "Ana", "at": [0, 0]}], "ground": []}
    assert seen(table.do("reveal imp"))["map"]["ground"][0]["items"] == ["relic"]


@pytest.mark.usefixtures("installed")
@pytest.mark.parametrize("rules", [*BUNDLED, *STARTERS])
@pytest.mark.parametrize("seed", seeds(1))
def test_no_secret_of_any_kind_is_told(rules, seed):
    table = table_of_secrets(rules, seed)
    assert "Hooded figure" in everything(table.fight)
    for place, _step in enumerate(play_on(table, seed, 30)):
        if place % 16 == 0:
            assert leaks_in(everything(table.fight)) == []
    assert leaks_in(everything(table.fight)) == []


@pytest.mark.usefixtures("installed")
@pytest.mark.parametrize("rules", [*BUNDLED, *STARTERS])
@pytest.mark.parametrize("seed", seeds(1))
def test_no_trace_of_anyone_hidden(rules, seed):
    fight, random = Fight.new(rules, seed=seed), Random(seed)
    for command in ("add Zqx hidden", "add Zqy side=party", "add imp x4", "hide i2"):
        assert fight.execute(command).ok
    for place, command in enumerate(random_commands(fight, seed, 70)):
        fight.execute(command)
        if place % 12 != 11 or not fight.state.queue.order:
            continue
        fight.execute(f"{random.choice(['hide', 'hide', 'reveal'])} {random.choice(fight.state.queue.order)}")
        check_no_trace(fight)


def check_no_trace(fight):
    text, plain = everything(fight), as_json(players_view(fight.game, fight.history))
    state = fight.state
    open_to_all = [who for who in state.combatants.values() if not who.hidden]
    known = " ".join(state.names[handle] for handle in state.seen).lower()
    known += " ".join([*(who.alias for who in open_to_all), *(it.key for it in fight.game.fields)]).lower()
    for who in state.combatants.values():
        stem = who.name.rstrip(" 0123456789")
        if who.hidden and stem and stem.lower() not in known:
            assert not re.search(rf"(?<!\w){re.escape(stem)}(?!\w)", text), stem
    assert len(plain["order"]) == len(plain["combatants"]) == len(open_to_all)
    assert {plain["turn"], plain["next"]} <= {None, *plain["order"]}
    assert {it["name"] for it in plain.get("map", {}).get("places", ())} <= set(plain["order"])
    assert all(not it["stats"] for it in plain["combatants"] if it["side"] != "party")
    imps = sum(state.names[handle].startswith("imp") for handle in state.seen)
    assert all(int(number) <= imps for number in re.findall(r"\bimp (\d+)", text))
    assert not re.search("typed|Forced|Undid|Amended|corrected|Note:", text)


def test_a_hidden_ones_former_name_stays_secret():
    table = ambush(
        "add Dragon hidden", 'effect Ana "Dragon fear"', "title Dragon ambush", "rename Dragon Smaug"
    )
    assert "dragon" not in everything(table.fight).lower()
    assert "Dragon fear" in everything(table.do("reveal Smaug").fight)


def test_harm_from_a_hidden_one_is_no_part_of_anothers_miss():
    table = ambush("add Spy hidden", "attack Ana by=Orc,Spy hit==1 hit2==30 dmg2==4")
    page = export(table.fight.game, table.fight.history, "text", players=True)
    assert "misses\n  Ana is hurt\n    Ana takes 4 damage" in page


@pytest.mark.parametrize(
    ("hidden", "words", "is_secret"),
    [
        ("Lich", "Lich blade", True),
        ("Lich", "lich_blade", True),
        ("Lich", "Lichblade", True),
        ("Lich", "Lichの巣", True),
        ("龍王", "龍王の巣", True),
        ("Дракон", "страх Дракона", True),
        ("Ведьма", "проклят ведьмой", True),
        ("Чёрный маг", "метка черного мага", True),
        ("Стрелок", "на мушке стрелка", True),
        ("Лев", "рык льва", True),
        ("Орк", "страх орков", True),
        ("Dragón", "nido de dragones", True),
        ("Wolf", "smell of wolves", True),
        ("Harpy", "song of harpies", True),
        ("Lord Vex", "Vex's curse", True),
        ("Vex the Cruel", "Vex's curse", True),
        ("Imp", "impaled", False),
        ("Mage", "damaged", False),
        ("Орк", "оркестр", False),
        ("Fire Elemental", "on fire", False),
    ],
)
def test_a_hidden_name_is_caught_in_any_form(hidden, words, is_secret):
    table = ambush(f'add "{hidden}" hidden', f'title "{words}"', f'effect Ana "{words}"')
    assert (words not in everything(table.fight)) == is_secret
    assert words in seen(table.do(f'reveal "{hidden}"'))["title"]


def test_the_number_of_a_hidden_one_is_secret_beside_a_visible_one_of_its_kind():
    table = ambush("add Guard", "add Guard hidden", "add Guard")
    marks = ("marked by Guard 2", "marked by g2", "marked by Guard 3", "marked by Guard", "Guard 21")
    table.do(*(f'effect Ana "{mark}"' for mark in marks))
    assert [it["name"] for it in seen(table)["combatants"][0]["effects"]] == ["marked by Guard", "Guard 21"]
    assert "marked by Guard 2" not in everything(table.fight)


def test_a_visible_name_may_hold_a_hidden_one():
    table = ambush("add Lich hidden", 'add "Lich servant"', 'effect Ana "held by Lich servant"')
    table.do('effect Ana "Lich fear"')
    assert [it["name"] for it in seen(table)["combatants"][0]["effects"]] == ["held by Lich servant"]


def test_a_hidden_name_is_kept_out_of_kit_sides_counters_abilities_and_the_ground():
    table = ambush("add Lich hidden", 'weapon "Lich blade" from=dagger', 'set Ana weapon="Lich blade",dagger')
    table.do("add Ghoul side=lich-army", 'count Ana "lich tokens" 2', 'ability Ana "Lich bane" damage=1')
    table.do('ability Ana ward text="stops the Lich"', "start", "attack Orc hit==30 dmg==1 by=Ana force")
    text = everything(table.fight)
    assert "lich" not in text.lower() and "dagger" in text and "Ana → Orc" in text and "ward" in text
    table = Table("olympia", "add Lich hidden", "add imp at=3,3 bag=lich-crown,rope", "kill imp")
    assert [it["items"] for it in seen(table)["map"]["ground"]] == [["rope"]]


def test_an_alias_hides_the_true_name_until_reveal_and_after_its_bearer_has_left():
    table = ambush("add Vex init=30", 'alias Vex "Hooded figure"', "start", 'effect Ana "Vex\'s mark"')
    text = everything(table.fight)
    assert "vex" not in text.lower() and "Hooded figure acts" in text
    assert (seen(table)["combatants"][2]["handle"], "alias" in seen(table)["combatants"][2]) == ("h", False)
    assert "vex" not in everything(table.do("remove Vex").fight).lower()
    assert "Vex acts" in everything(table.do("undo", "reveal Vex").fight)


def test_the_foes_abilities_and_counters_the_schedule_and_reminders_change_nothing():
    table = ambush("start")
    before = everything(table.fight)
    table.do("ability Orc breath damage=3 recharge=5", "count Orc coins 12", "at 3 add wolf", "remind trap")
    assert everything(table.fight) == before
    text = everything(table.do("next", "use breath Ana").fight)
    assert "breath" not in text and "Ana takes 3 damage" in text


def test_the_party_sees_its_own_abilities_and_counters():
    ana = seen(ambush("count Ana arrows 12", "ability Ana potion heal=2d4 uses=2"))["combatants"][0]
    assert (ana["counters"], [it["name"] for it in ana["abilities"]]) == ({"arrows": 12}, ["potion"])


def test_a_secret_effect_shows_in_no_number_no_check_and_no_forecast():
    def story(*secrets):
        table = ambush("add Luc side=party init=10", "start", *secrets)
        before = everything(table.fight)
        return before, everything(table.do("next").fight)

    assert story("effect Ana curse secret agility=-2 defence=-3 ends=mind:99") == story()
    assert story("effect Luc asleep secret skip")[0] == story()[0]


def test_a_mob_is_one_row_that_counts_only_those_in_sight():
    table = ambush(
        "add rat x4 mob hidden init=1", "add rat x15 mob init=10", "start", "kill r5-r7", "hide r8"
    )
    view = players_view(table.fight.game, table.fight.history)
    order = as_text(view).split("\n\n")[1].splitlines()
    assert [line.split()[-3:-1] for line in order if "rat" in line] == [["rat", "11/14"]]
    assert "(2)" not in everything(table.fight)
    assert seen(table.do("next"))["next"] == "Orc"


def fifth(*commands):
    return Table(
        "5e", "add Ana side=party hp=99 int=18 init=9", 'add "adult red dragon" init=20', "start", *commands
    )


def test_a_monsters_attack_and_breath_are_told_without_their_names():
    log = seen(fifth("attack Ana hit==30 dmg==7", "next", "next", 'use "Fire Breath" Ana dmg==9 sv==30'))[
        "log"
    ]
    assert "adult red dragon → Ana · hits" in log and "  Ana rolls 30 (save) · makes the save" in log
    assert not re.search("Rend|Breath|legendary", "\n".join(log))


def test_a_secret_effect_is_in_no_roll_no_reason_and_no_value_of_the_sheet():
    table = fifth("effect Ana luck secret saves=1d4 bleed=1d4", "effect Ana poisoned secret")
    table.do("effect adult mark secret concentration of=Ana", "save Ana dex", "attack adult by=Ana force")
    assert not re.search(r"luck|poisoned|\bmark\b", everything(table.fight))
    told = len(seen(table)["log"])
    assert not any("(damage)" in line for line in seen(table.do("next"))["log"][told:])


def test_the_party_has_a_stat_block_where_the_game_prints_one():
    table = fifth("effect Ana ward secret ac=5")
    view = players_view(table.fight.game, table.fight.history)
    lines = {line.label: line.value for line in view.sheets["a"]}
    assert (lines["AC"], lines["HP"], lines["INT"]) == ("10", "99/99", "18 (+4)") and "arcana" not in lines


def test_a_hero_who_is_dying_is_still_called_for_the_death_save():
    assert seen(fifth("add Bo side=party init=1", "damage Ana 99"))["next"] == "Ana"


def test_a_trait_that_works_like_an_effect_is_not_named():
    table = fifth("add troll init=15", "damage troll 20", "next")
    assert "Regeneration" in table.log and "Regeneration" not in everything(table.fight)
