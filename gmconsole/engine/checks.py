"""Checks that a rule calls for, such as a save. They are the game's own `check`, rolled under another name."""

from typing import NamedTuple, Self

from attrs import Factory, define

from gmconsole.dice import Parts, Roll
from gmconsole.i18n import N_

SAVE = N_("save")


class Check(NamedTuple):
    """What `STAT[,SKILL][:N]` says, and why the check is made."""

    stat: str
    skill: str = ""
    vs: int | str | None = None
    """The number to reach, or the id of a difficulty."""
    mod: int = 0
    saving: bool = False
    magical: bool = False
    ends: str = ""
    """The name of the effect that success would end."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """
        >>> str(Check.parse("rogue,awareness:9")), Check.parse("rogue").vs
        ('rogue,awareness:9', None)
        """
        what, _colon, vs = text.partition(":")
        stat, _comma, skill = what.partition(",")
        return cls(stat, skill, int(vs) if vs.removeprefix("-").isdecimal() else vs or None)

    def __str__(self) -> str:
        return ",".join(filter(None, (self.stat, self.skill))) + ("" if self.vs is None else f":{self.vs}")


@define
class Attempt:
    """A check under way. The scene gives the game's roll this name, and fills in the rest."""

    name: str
    label: str
    roll: Roll | None = None
    vs: Parts = Factory(dict)
    under: bool = False
    success: bool | None = None


def numbered(name: str, place: int) -> str:
    """
    >>> numbered("sv", 0), numbered("sv", 1)
    ('sv', 'sv2')
    """
    return f"{name}{place + 1}" if place else name
