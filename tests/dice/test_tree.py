"""Properties of the tree: printing, throwing and exact odds agree with each other, and with the d20 package."""

import random
from collections import Counter
from itertools import product

import d20 as reference
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gmconsole.dice import (
    BadDice,
    Call,
    Dice,
    Pool,
    Seeded,
    WithTyped,
    bounds,
    d20,
    mean_of,
    parse_dice,
    parse_typed,
    throw,
)
from gmconsole.dice.distribution import distribution
from gmconsole.dice.recorded import FACES, throw_again
from tests.support.storm import STRENGTH

quick = settings(max_examples=150 * STRENGTH, derandomize=True, deadline=None)
pools = st.builds(
    "{}d{}{}{}{}".format,
    st.integers(1, 4),
    st.sampled_from([2, 3, 4, 6, "F"]),
    st.sampled_from(["", "", "ro1", "rr<2", "mi2"]),
    st.sampled_from(["", "", "kh1", "kl1", "d1"]),
    st.sampled_from(["", "", "!", ">=2", "<2", ">1!"]),
) | st.sampled_from(["d66", "1o3d4", "1o3d4h", "3", "0", "12"])
labels = st.sampled_from(["", "", "", "[fire]", " cold iron ", '"1d6 ""x"" ]"', "[]"])
expressions = st.recursive(
    pools,
    lambda inner: st.one_of(
        st.builds("{}{}{}{}{}".format, inner, labels, st.sampled_from("++--*/"), inner, labels),
        st.builds("({})".format, inner),
        st.builds("-{}".format, inner),
        st.builds("{}({},{})".format, st.sampled_from(["max", "min"]), inner, inner),
    ),
    max_leaves=5,
)


def parsed(text):
    try:
        return parse_dice(text)
    except BadDice:
        assume(False)


@quick
@given(expressions)
def test_printing_and_parsing_again_gives_the_same_tree(text):
    dice = parsed(text)
    assert parse_dice(str(dice)) == dice
    assert parse_dice(str(dice + dice.labelled("x"))) == dice + dice.labelled("x")


@quick
@given(expressions, st.integers(0, 99))
def test_a_throw_stays_in_bounds_and_is_recorded_whole(text, seed):
    call = Call("roll", parsed(text), "", mods={"GM": 2})
    roll = Seeded(str(seed)).roll(call)
    least, most = bounds(call.dice)
    assert least <= roll.total - 2 <= most
    assert sum(roll.by_label.values()) == roll.total
    assert FACES.fullmatch(faces := roll.throw.marked())
    assert throw_again(call, faces, 0, None, draw=None) == roll.throw


@quick
@given(st.text('0123456789dDkhlroFmix!<>=+-*/(),[]" #%—é', max_size=16))
def test_any_text_is_dice_or_a_refusal(text):
    try:
        dice = parse_dice(text)
    except BadDice as refusal:
        assert "\n" not in str(refusal)
    else:
        assert parse_dice(str(dice)) == dice


def by_every_throw(dice, deepest=9):
    """The chance of each total, found by throwing every sequence of faces."""
    chances, waiting = Counter(), [((), 1.0)]
    while waiting:
        faces, chance = waiting.pop()
        left, wanted = list(reversed(faces)), []

        def draw(sides, left=left, wanted=wanted):
            if left:
                return left.pop()
            wanted.append(sides)
            raise LookupError

        try:
            chances[throw(dice, draw).natural] += chance
        except LookupError:
            more = range(1, wanted[0] + 1) if len(faces) < deepest else ()
            waiting += [((*faces, face), chance / wanted[0]) for face in more]
    return chances


@pytest.mark.parametrize(
    "text",
    [
        *(
            "4d4d1",
            "3d4ro<3",
            "2d6rr1",
            "3d4mi3",
            "3d4ro1mi2kh2",
            "4dF",
            "3dFkh2",
            "2dFro-1",
            "d66",
            "4d4>=3",
            "3d4<2",
        ),
        *("4d3kh2>=2", "4d3kl2>=2", "4d3kh2<3", "4d3kl2<3", "2d6>=5!", "1d6ro1mi2!", "2d6!kh1", "2d6ro1>4!"),
        *("(2d4+1)*3", "3d4/2", "(1d4-3)/2", "1d4*1d3", "9/1d4", "max(1d8!,1d6!)", "min(2d4,1d6,5)-1d3"),
    ],
)
def test_exact_odds_equal_the_count_over_every_throw(text):
    dice = parse_dice(text)
    exact, counted = distribution(dice.pools), by_every_throw(dice)
    assert all(exact.get(total, 0) == pytest.approx(counted[total], abs=2e-5) for total in {*exact, *counted})
    assert mean_of(dice) == pytest.approx(sum(total * chance for total, chance in exact.items()) + dice.bonus)


SAME_IN_D20 = {
    **{
        it: it
        for it in ("2d6+3", "4d4kh3", "2d20kl1", "(2d4+2)*2", "3d4/2", "1d6-1d4", "3d4mi2", "1d4*1d4+1")
    },
    "4d4d1": "4d4pl1",
    "4d4dh1": "4d4ph1",
    "1d20+5 adv": "2d20kh1+5",
    "max(1d8,1d6)": "(1d8,1d6)kh1",
    "1d8[slashing]+2d4[fire]": "1d8[slashing]+2d4[fire]",
    "2d6ro<3": "2d6ro<3",
    "1d6rr1": "1d6rr1",
    "1d6!": "1d6e6",
}


def reference_total(text, faces, monkeypatch):
    left = iter(faces)
    monkeypatch.setattr(random, "randrange", lambda _sides: next(left) - 1)
    return reference.roll(text).total


@pytest.mark.parametrize(("ours", "theirs"), SAME_IN_D20.items())
def test_the_same_faces_give_the_total_that_the_d20_package_gives(ours, theirs, monkeypatch):
    for seed in range(40):
        roll = Seeded(str(seed)).roll(Call("roll", parse_dice(ours), ""))
        assert roll.total == reference_total(theirs, roll.throw.faces, monkeypatch)


@pytest.mark.parametrize(
    ("ours", "theirs"), [it for it in SAME_IN_D20.items() if "rr" not in it[0] and "!" not in it[0]]
)
def test_the_distribution_is_that_of_the_d20_package(ours, theirs, monkeypatch):
    dice = parse_dice(ours)
    sides = dice.first_throw * (2 if "ro" in ours else 1)
    throws = list(product(*(range(1, it + 1) for it in sides)))
    totals = Counter(reference_total(theirs, faces, monkeypatch) - dice.bonus for faces in throws)
    assert distribution(dice.pools) == pytest.approx({total: n / len(throws) for total, n in totals.items()})


def typed_roll(call, text):
    return WithTyped({call.name: parse_typed(text)}, Seeded("1")).roll(call)


@pytest.mark.parametrize(
    ("typed", "amounts"),
    [
        ("4,2,2", (7, 4)),
        ("3", (4, 2)),
        ("20", (11, 12)),
        ("12", (8, 7)),
        ("=15", (8, 7)),
        ("=3", (2, 1)),
        ("=40", (18, 22)),
    ],
)
def test_a_total_is_split_by_its_labels(typed, amounts):
    roll = typed_roll(Call("dmg", parse_dice("1d8+3[slashing]+2d6[fire]"), ""), typed)
    assert roll.by_label == {"slashing": amounts[0], "fire": amounts[1], "": 0}


def test_a_critical_hit_doubles_the_dice_and_not_the_numbers():
    assert str(parse_dice("1d8+3[cut]+2d6kh1[fire]").doubled()) == "2d8+3[cut]+2d6kh1+2d6kh1[fire]"


def test_extra_dice_do_not_change_what_the_d20_shows():
    call = Call("hit", d20(advantage=True), "").with_extra(parse_dice("1d4"), "bless")
    assert (typed_roll(call, "3,17,3").shows(20), typed_roll(call, "3,17,3").total) == (False, 20)
    kept = typed_roll(call, "20")
    assert kept.shows(20)
    assert 21 <= kept.total <= 24
    assert throw_again(call, kept.throw.marked(), 0, 20, draw=None).natural == kept.total


def test_dice_keep_their_arguments():
    assert Dice((Pool(2, 6, 1, True, 1),), 3) == parse_dice("2d6!kh1+3")
