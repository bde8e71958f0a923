import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmconsole import Fight
from tests.support.table import Table


@pytest.fixture
def table():
    return Table("ryf")


@pytest.mark.parametrize(
    ("command", "total"),
    [
        ("2d6+3 roll=4,5", 12),
        ("2d6+3 roll=9", 12),
        ("2d6+3 roll==9", 9),
        ("2d6+3 roll==-4", -4),
        ("1d6+1d4-1 roll=6,4", 9),
        ("1d6-1d4 roll=-3", -3),
        ("4d6kh3 roll=1,5,3,6", 14),
        ("4d6kh3 roll=18", 18),
        ("2d20kl1 roll=17,4", 4),
        ("2d6! roll=6,2,6,1", 15),
        ("1d6! roll=9", 9),
        ("3d6!kh1 roll=6,5,2,1", 7),
        ("1o3d10 roll=9,2,4", 4),
        ("1o3d10 roll=7", 7),
        ("1o3d10 roll=10,3,10,2,7,9", 17),
        ("d% roll=73", 73),
        ("d% roll=00", 100),
        ("d20 roll=20", 20),
        ("2D6 roll=1,2", 3),
        ("2к6 roll=1,2", 3),
        ("2Д6 roll=1,2", 3),
        ("2W6 roll=1,2", 3),
        ("2 d 6 − 1 roll=1,2", 2),
        ("2d6 +3 morale check roll=4, 5", 12),
    ],
)
def test_a_roll_comes_to(table, command, total):
    assert table.do(f"roll {command}").outcome.result == {"total": total, "success": None}


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        ("2d6 roll=4,7", "1 to 6, not 7"),
        ("2d6 roll=0,3", "1 to 6, not 0"),
        ("2d6 roll=13", "roll==13"),
        ("2d6 roll=1", "2 to 12"),
        ("4d6kh3 roll=19", "3 to 18"),
        ("3d6 roll=1,2", "type 3 faces"),
        ("2d6 roll=1,2,3", "takes 2 faces"),
        ("2d6! roll=6,2,1,1", "takes 3 faces"),
        ("1d6! roll=12", "cannot come to 12"),
        ("1o3d10 roll=14", "roll==14"),
        ("2d6 roll=four", "four"),
        ("2d6 roll==4,5", "4,5"),
        ("2d6+x", "2d6+x"),
        ("2d6 + x", "+"),
        ("1d6 2d6", "2d6"),
        ("1d6 d6", "d6"),
        ("2d6+", "2d6+"),
        ("1d1!", "for ever"),
        ("0d6", "1 to 1000 dice"),
        ("1001d6", "1 to 1000 dice"),
        ("600d6+401d8", "1 to 1000 dice"),
        ("999999d6", "1 to 1000 dice"),
        ("1d0", "1 to 10000 sides"),
        ("1d10001", "1 to 10000 sides"),
        ("2d6kh3", "keep 1 to 2"),
        ("1d6+" + "9" * 400, "Cannot read"),
    ],
)
def test_a_roll_is_refused(table, command, saying):
    table.refuses(f"roll {command}", saying)


def test_the_limits_themselves_are_allowed(table):
    assert 1000 <= table.do("roll 1000d6").outcome.result["total"] <= 6000
    assert table.do("roll 1d10000 roll=10000").outcome.result["total"] == 10000


def test_a_thousand_explosions_are_the_most(table):
    assert table.fight.execute("roll 1d2!", {"roll": "2," * 1000 + "1"}).result["total"] == 2001
    assert "exploded more than 1000" in table.fight.execute("roll 1d2!", {"roll": "2," * 1001 + "1"}).error


@pytest.mark.parametrize(("dice", "face"), [("1d6!", 6), ("1o3d10", 10)])
def test_the_highest_face_typed_alone_still_explodes(table, dice, face):
    assert table.do(f"roll {dice} roll={face}").outcome.result["total"] > face
    assert f"[typed {face}! rolled " in table.log


@pytest.mark.parametrize(
    ("command", "line"),
    [
        ("4d6kh3 roll=1,5,3,6", "roll 4d6kh3 [typed (1) 5 3 6] = 14"),
        ("2d6!+1 luck roll=6,2,3", "luck 2d6!+1 [typed 6! 2 3] = 12"),
        ("2d6 roll=7", "roll 2d6 [typed 7] = 7"),
        ("2d6+3 roll==7", "roll 2d6+3 [typed total] = 7"),
    ],
)
def test_the_log_shows_every_face(table, command, line):
    assert table.do(f"roll {command}").log == line


def test_the_console_rolls_by_its_seed_alone():
    def totals(seed):
        random.seed()
        fight = Fight.new("ryf", seed=seed)
        return [fight.execute("roll 10d100").result["total"] for _roll in range(5)]

    assert totals(7) == totals(7) != totals(8)
    assert len(set(totals(7))) > 1


def test_the_console_dice_are_fair(table):
    faces = re.search(r"\[(.*)\]", table.do("roll 1000d6").log)[1].split()
    assert all(125 < faces.count(str(face)) < 210 for face in range(1, 7))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.integers(1, 6),
    st.integers(2, 12),
    st.sampled_from(["", "!", "kh1", "kl1", "!kh1"]),
    st.integers(0, 99),
)
def test_the_faces_in_the_log_give_the_same_total_when_typed(count, sides, suffix, seed):
    table, dice = Table("ryf", seed=seed), f"{count}d{sides}{suffix}"
    total = table.do(f"roll {dice}").outcome.result["total"]
    faces = re.findall(r"\d+", re.search(r"\[(.*)\]", table.log)[1])
    assert table.do(f"roll {dice} roll={','.join(faces)}").outcome.result["total"] == total
