"""The questions that rules may ask of a labelled roll, or of one with extra dice, answered exactly."""

from collections import Counter
from itertools import product

import pytest

from gmconsole.analysis.odds.rolls import Branching
from gmconsole.analysis.odds.tree import Branch, Walk
from gmconsole.analysis.odds.work import Work
from gmconsole.dice import Call, Roll, d20, parse_dice, throw

DAMAGE = Call("dmg", parse_dice("1d4+1[cut]+2d3[fire]+1d2[cut]"), "", mods={"GM": 1})
BLESSED = (
    Call("hit", d20(), "", mods={"skill": 2}).with_extra(parse_dice("1d4")).with_extra(parse_dice("-1d2"))
)


def exactly(call, question):
    dice, unexplored, chances = Branching({}, Work()), [Branch()], Counter()
    while unexplored:
        dice.walk = Walk(unexplored.pop(), unexplored, 0)
        answer = question(dice.roll(call))
        chances[answer] += dice.walk.at.reach
    return chances


def by_every_throw(call, question):
    throws = list(product(*(range(1, sides + 1) for sides in call.dice.first_throw)))
    rolls = (Roll(call, throw(call.dice, lambda _sides, left=iter(faces): next(left))) for faces in throws)  # noqa: B008
    return {answer: n / len(throws) for answer, n in Counter(map(question, rolls)).items()}


@pytest.mark.parametrize(
    ("call", "question"),
    [
        (DAMAGE, lambda roll: (*roll.by_label.items(), roll.total)),
        (DAMAGE, lambda roll: (roll.total, *roll.by_label.items())),
        (DAMAGE, lambda roll: (roll.reaches(10), roll.by_label["fire"])),
        (BLESSED, lambda roll: (roll.shows(20), roll.shows(1), roll.reaches(22))),
        (BLESSED, lambda roll: (roll.reaches(22), roll.shows(20), roll.shows(19), roll.total)),
    ],
)
def test_the_answers_have_the_chances_that_every_throw_gives(call, question):
    assert exactly(call, question) == pytest.approx(by_every_throw(call, question))
