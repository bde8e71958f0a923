"""Each form of the dice language: its total with real dice, its line in the log, and what is refused."""

import pytest

from tests.support.table import Table


@pytest.fixture
def table():
    return Table("any")


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        *(
            (form, "1,5,3,6", 14)
            for form in ("4d6k3", "4d6d1", "4d6dl1", "4d6-L", "4d6 drop lowest", "4d6 k3")
        ),
        ("4d6 keep the highest 3", "1,5,3,6", 14),
        ("4d6dh1", "1,5,3,6", 9),
        ("4d6-H", "1,5,3,6", 9),
        ("1d20+5 adv", "4,17", 22),
        ("1d20+5 adv", "17", 22),
        ("1d20 Ana advantage + 5", "4,17", 22),
        ("1d20+5 con ventaja", "4,17", 22),
        ("1d20dis", "4,17", 4),
        ("1d20 adv dis", "4", 4),
        ("adv", "4,17", 17),
        ("adv +3", "4,17", 20),
        ("(2d6+2)*2", "1,2", 10),
        ("(2d6+2)*2", "7", 18),
        ("3D6 x 5", "2,3,4", 45),
        ("3d6×5", "9", 45),
        ("2+1d6*3", "2", 8),
        ("3d6/2", "2,2,3", 3),
        ("-1d6/2", "3", -2),
        ("9-1d6/2", "3", 8),
        ("1d20+-2", "5", 3),
        ("1d6 — 1", "4", 3),
        ("max(1d8,1d6)", "3,5", 5),
        ("max(1d8!, 1d6!)", "7,6,2", 8),
        ("min(1d8,1d6)+1", "3", 4),
        ("2d6ro<3", "1,4,2", 6),
        ("2d6ro<3", "3,4", 7),
        ("2d6rr1", "1,1,1,5,2", 7),
        ("3d6mi2", "1,1,5", 9),
        ("5d10>=8", "8,7,10,1,9", 3),
        ("5d10 > 8", "8,7,10,1,9", 2),
        ("5d10<=7", "8,7,10,1,9", 2),
        ("5d10>=8", "3", 3),
        ("2d10>=8!", "10,3,9", 2),
        ("4dF+2", "1,-1,0,1", 3),
        ("4dF", "+,-,0,+", 1),
        ("4dF", "-3", -3),
        ("d66", "3,5", 35),
        ("d66", "35", 35),
        ("d666", "6,1,2", 612),
        ("1d66", "9", 9),
        ("d00", "00", 100),
        ("1d8[slashing]+2d6[fire]", "8,1,2", 11),
        ("1d8 slashing + 2d6 fire", "8,1,2", 11),
        ("1d8 slashing + 2", "8", 10),
        ("1d8+3[slashing]", "8", 11),
        ("12 (2d6 + 5)", "1,1", 7),
        ("7 (1d8 + 3) Slashing damage plus 7 (2d6) Fire damage", "1,1,1", 6),
    ],
)
def test_a_form_takes_real_dice_and_has_exact_odds(table, dice, faces, total):
    assert table.do(f"roll {dice} roll={faces}").outcome.result["total"] == total
    totals = table.do(f"odds roll {dice}").outcome.odds["totals"]
    assert totals[str(total)] > 0
    assert sum(totals.values()) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize(
    ("command", "line"),
    [
        ("1d20+5 adv roll=4,17", "roll 2d20kh1+5 [typed (4) 17] = 22"),
        ("2d6ro<3 roll=1,4,2", "roll 2d6ro<3 [typed (1) 4 2] = 6"),
        ("3d6mi2 roll=1,2,5", "roll 3d6mi2 [typed 1→2 2 5] = 9"),
        ("3d10>=8 roll=8,7,10", "roll 3d10>=8 [typed 8* 7 10*] = 2"),
        ("2dF roll=-1,0", "roll 2dF [typed -1 0] = -1"),
        ("1d8 cut + 2d6 fire roll=8,1,2", "roll 1d8[cut]+2d6[fire] [typed 8 1 2] = 11 (8 cut, 3 fire)"),
        ("(2d6+2)*2 roll=1,2", "roll (2d6+2)*2 [typed 1 2] = 10"),
        ("max(1d8!,1d6!) roll=7,6,2", "roll max(1d8!,1d6!) [typed 7 6! 2] = 8"),
        ("d66 roll=3,5", "roll d66 [typed 3 5] = 35"),
        ("1d20 khopesh roll=7", "khopesh 1d20 [typed 7] = 7"),
        ("2d6 goblin 2 roll=3", "goblin 2 2d6 [typed 3] = 3"),
        ("1d20 Ana's aim (second try) roll=7", "Ana's aim (second try) 1d20 [typed 7] = 7"),
        ("1d20 half-orc adventure roll=7", "half-orc adventure 1d20 [typed 7] = 7"),
        ("1d20 vantage point roll=7", "vantage point 1d20 [typed 7] = 7"),
        ("1d20 disarm roll=7", "disarm 1d20 [typed 7] = 7"),
        ('1d20 "t7 +2 adv" roll=7', "t7 +2 adv 1d20 [typed 7] = 7"),
        ("1d20+5 vs=15 roll=10", "roll 1d20+5 [typed 10] = 15 against 15 · success"),
        ("1d20+5 vs=15 roll=9", "roll 1d20+5 [typed 9] = 14 against 15 · failure"),
    ],
)
def test_the_log_explains_it(table, command, line):
    assert table.do(f"roll {command}").log == line


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        ("2d6r1", "2d6ro1 to reroll once, or 2d6rr1"),
        ("6d10!>=8", "6d10>=8!"),
        ("6d10 t7", "“t7”"),
        ("3d6 e6", "“e6”"),
        ("3d6e6", "3d6e6"),
        ("2d6!!", "2d6!!"),
        ("6 times 3d6", "times 3d6"),
        ("3d6 times 5", "times 5"),
        ("8d6 d4", "“d4”"),
        ("2d6 doubled", "“doubled”"),
        ("1d8[sword +1]", "“+1”"),
        ("1d8[and 1d6]", "“1d6”"),
        ("1d8 slashing + might", "“+”"),
        *((f"1d20+5 {it}", "adv") for it in ("(adv)", "[adv]", "advantge", "disadvantaged", "преим")),
        *((f"8d6 {it}", "“hal") for it in ("fire half", "fire halved", "(half)")),
        *(
            (f"2d6 {it}", "as part of the dice")
            for it in ("min 3", "más 3", "плюс 3", "moins 1", "plus five")
        ),
        *((f"4d6 {it}", "as part of the dice") for it in ("reroll ones", "k", "x")),
        ("1d20 dc 15", "vs=15"),
        ("2d6 adv", "one plain d20"),
        ("1d6/0", "divide by zero"),
        ("1d6/(1d4-1)", "divide by zero"),
        ("2(1d6+1)", "2*(1d6+1)"),
        ("(1d6[a]+1d6[b])/2", "different labels"),
        ("max(1d6,2", "left open"),
        ("max(2d6)", "commas"),
        ("4d6d4", "Cannot drop 4 of 4"),
        ("1d6rr<7", "for ever"),
        ("1d6mi7", "too high"),
        ("4dF!", "cannot explode"),
        ("1d100*1000*1000", "too large"),
        ("1d6" + "*1" * 51, "50 operations"),
        ("max(1," * 21 + "1d6" + ")" * 21, "20 levels"),
        ("1001d6", "1 to 1000 dice"),
        ("600d6+401d4", "1000"),
        ("1d10001", "1 to 10000 sides"),
        ("1d6+1000001", "within 1000000"),
        ("1000d10000rr<10000", "more than 10000 times"),
        ("101x1d6", "1 to 100"),
        ("0#1d6", "1 to 100"),
        ("4dF roll=1,2,0,0", "-1, 0 or 1"),
        ("d66 roll=37", "cannot come to 37"),
        ("5d10>=8 roll=6", "0 to 5"),
        ("2d6*2+1d4 roll=9", "One number is not enough"),
        ("2d6ro1 roll=2,3,4", "takes 2 faces"),
    ],
)
def test_what_could_be_misread_is_refused(table, command, saying):
    table.refuses(f"roll {command}", saying)


def test_the_limits_themselves_are_allowed(table):
    assert table.do("roll " + "(" * 20 + "1d6" + ")" * 20 + " roll=4").outcome.result["total"] == 4
    assert table.do("roll 1d6" + "*1" * 50 + " roll=4").outcome.result["total"] == 4
    assert table.do("roll 1000d10000+1000000 roll=1000").outcome.result["total"] == 1_001_000
    assert len(table.do("roll 100x1d6").outcome.results) == 100


@pytest.mark.parametrize("repeats", ["2x1d6", "2#1d6", "2 x 1d6"])
def test_repeats_give_a_result_each(table, repeats):
    results = table.do(f"roll {repeats} vs=5 roll=2 roll2=5").outcome.results
    assert [(it["total"], it["success"]) for it in results] == [(2, False), (5, True)]


def test_six_scores_are_six_rolls_that_each_keep_three_dice(table):
    results = table.do("roll 6#4d6k3 roll=1,5,3,6 roll6=1,1,1,2").outcome.results
    assert (len(results), results[0]["total"], results[5]["total"]) == (6, 14, 4)


def test_only_roll_repeats(table):
    table.do("add Ogre hp=59").refuses("damage Ogre 2x1d6", "only the roll command")
    assert table.do("damage Ogre 1d6 x 2 dmg=4")["Ogre"]["hp"] == 51


def test_damage_and_healing_take_a_label(table):
    table.do("add Ogre hp=59", "damage Ogre 1d8 slashing + 2d6 fire dmg=8,1,2")
    assert "Ogre takes 11 damage (8 slashing, 3 fire)" in table.log
    assert table.do("heal Ogre 2d4+2 potion dmg=3")["Ogre"]["hp"] == 53


@pytest.mark.parametrize("dice", ["4dF+1", "3d6mi3", "4d10>=8!", "3d6rr<3", "max(1d8!,1d6!)*2", "d66"])
def test_new_dice_are_saved_and_keep_their_faces_through_an_amendment(dice, tmp_path):
    from gmconsole import Fight

    table = Table("any", "note before", f"roll 9x{dice}", path=tmp_path / "fight.toml")
    rolled = table.log
    table.do("amend 1 note after").fight.close()
    with Fight.open(tmp_path / "fight.toml") as fight:
        assert "\n".join(line.text for line in fight.log(fight.history.in_force[1])) == rolled
