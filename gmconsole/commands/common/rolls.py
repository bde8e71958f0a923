"""The `roll` verb: any dice, once or several times, into the log."""

from gmconsole.commands.act import Act
from gmconsole.commands.verb import VS, Param, Verb
from gmconsole.dice import Call, Dice, Roll, parse_repeated
from gmconsole.engine.scene import Result, Scene
from gmconsole.engine.schema.value_types import DiceText
from gmconsole.i18n import N_


class RepeatedDice(DiceText):
    """Dice that may begin with a number of rolls, as in `6x4d6k3`."""

    def read(self, text: str, scene: Scene) -> str:
        times, dice = parse_repeated(text)
        return str(dice) if times == 1 else f"{times}#{dice}"


def roll_dice(scene: Scene, dice: Dice, label: str, vs: int | None = None) -> Roll:
    """One roll, named `roll`. A label that covers all of the dice takes the place of `label` in the log."""
    if len(dice.labels) == 1 and dice == dice.labelled(dice.labels[0]):
        label, dice = dice.labels[0], dice.relabelled(lambda _label: "")
    return scene.roll(Call("roll", dice, label), vs=None if vs is None else {"": vs})


def roll(act: Act) -> None:
    times, dice = parse_repeated(act.word("dice"))
    vs = value if isinstance(value := act.value("vs"), int) else None
    for _time in range(times):
        made = roll_dice(act.scene, dice, N_("roll"), vs)
        success = None if vs is None else made.reaches(vs)
        act.report(made, success)
        if times > 1:
            act.scene.results.append(Result(made.call.name, made.total, success))


ROLL = Verb(
    "roll",
    N_("Roll any dice, into the log"),
    roll,
    (Param("dice", RepeatedDice()),),
    (VS,),
    rolls=("roll",),
    letter="r",
    example="roll 2d6+3 morale",
)
