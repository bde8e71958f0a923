"""The title of a trait or action: its name, and the limits in brackets after it."""

import re
from typing import NamedTuple

from gmconsole.rules.fifth.stat_blocks.conditions import Keys
from gmconsole.rules.fifth.stat_blocks.vocabulary import pattern
from gmconsole.rules.kit import MAX_NAME

_BRACKETS = re.compile(r"\(([^()]*)\)")
_RECHARGE = pattern(r"recharges? (?P<face>[2-6])(?: [-—]? 6)?")
_AFTER_REST = pattern(r"recharges? after a (?:short or )?long rest|recharges? after a short rest")
_USES = pattern(r"(?P<uses>[1-9]) / (?:day|(?:short |long )?rest)(?: each)?")
_ONCE_A_TURN = pattern(r"1 / round")
_COST = pattern(r"(?:costs )?(?P<cost>[1-9]) actions?")
_NOT_IN_NAMES = re.compile(r'[,|"=]')
_ROOM_FOR_SUFFIX = 16


class Title(NamedTuple):
    name: str
    limits: Keys
    cost: int
    """In legendary actions."""
    asides: list[str]
    """The limits that were not understood."""

    @property
    def has_limits(self) -> bool:
        return bool(self.limits) or self.cost > 1


def read_title(title: str) -> Title:
    limits: Keys = {}
    cost, asides = 1, []
    for aside in (part.strip() for it in _BRACKETS.findall(title) for part in re.split("[;,]", it)):
        if found := _RECHARGE.fullmatch(aside):
            limits["recharge"] = int(found["face"])
        elif found := _USES.fullmatch(aside):
            limits["uses"] = int(found["uses"])
            limits |= {"short_rest": 1} if "short" in aside.lower() else {}
        elif found := _COST.fullmatch(aside):
            cost = int(found["cost"])
        elif _AFTER_REST.fullmatch(aside):
            limits |= {"uses": 1, "short_rest": 1} if "short" in aside.lower() else {"uses": 1}
        elif _ONCE_A_TURN.fullmatch(aside):
            limits["recharge"] = 1
        elif aside:
            asides.append(aside)
    name = " ".join(_NOT_IN_NAMES.sub(" ", _BRACKETS.sub(" ", title)).split()).strip(" .:")
    return Title(name[: MAX_NAME - _ROOM_FOR_SUFFIX].strip(), limits, cost, asides)
