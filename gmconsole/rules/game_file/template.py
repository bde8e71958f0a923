"""A roll in a game file: dice notation with formulas in braces, such as `2d6 + {brawn}`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from gmconsole.dice import Dice, Parts, Pool, summed
from gmconsole.dice.parser import parse_computed
from gmconsole.i18n import Refusal, _
from gmconsole.rules.game_file.formula import MAX_FORMULA, Formula
from gmconsole.rules.game_file.scope import Scope

Names = Mapping[str, bool]
"""The names that a formula may use, and whether each holds dice."""

_BRACES = re.compile(r"\{([^{}]*)\}")
_DIE_LETTER = re.compile(r"(?i)\s*[dкдw]\s*(?:[0-9%f]|$)")


class Filled(NamedTuple):
    """A roll with its formulas worked out."""

    dice: Dice
    mods: Parts
    """The formulas that are simply added, by name."""
    pool: Parts
    """What the number of dice in the first pool is made of, if a formula gives it."""


class _Slot(NamedTuple):
    before: str
    """The notation between the slot before it and this one."""
    formula: Formula
    holds_dice: bool
    is_count: bool
    """It is the number of dice in a pool."""
    is_first_count: bool
    """That pool is the first of the roll."""


class RollTemplate:
    def __init__(self, text: str, names: Names) -> None:
        """Refuses a roll that could not be made with any values."""
        if len(text) > MAX_FORMULA:
            raise Refusal(_("The formula is too long: keep it within {most} characters.", most=MAX_FORMULA))
        self.text = " ".join(text.split())
        self._added: list[tuple[int, Formula]] = []
        self._slots: list[_Slot] = []
        self._tail = self._read(names)
        formulas = [*(formula for _sign, formula in self._added), *(slot.formula for slot in self._slots)]
        self.names = frozenset(name for formula in formulas for name in formula.names)
        self.sample = parse_computed(
            "".join(slot.before + ("1d6" if slot.holds_dice else "4") for slot in self._slots) + self._tail
        )
        """The dice that it gives with some plausible values, which shows their form."""

    def __str__(self) -> str:
        return self.text

    def fill(self, scope: Scope, more_dice: int = 0) -> Filled:
        """`more_dice` go into the first pool."""
        mods: Parts = {}
        for sign, formula in self._added:
            mods = summed(mods, scope.parts(formula, sign)) if mods else scope.parts(formula, sign)
        text, pool = "", None
        for slot in self._slots:
            if slot.holds_dice:
                text += slot.before + _as_factor(scope.dice(slot.formula.text))
                continue
            parts = scope.parts(slot.formula)
            number = sum(parts.values())
            if slot.is_first_count:
                pool, number, more_dice = parts, number + more_dice, 0
            elif not scope.who.scene.quiet:
                scope.inner_values |= {label: amount for label, amount in parts.items() if label and amount}
            is_sides = slot.before.endswith(("d", "D"))
            text += slot.before + str(max(0, number) if slot.is_count or is_sides else number)
        try:
            return Filled(parse_computed(text + self._tail, more_dice), mods, pool or {})
        except Refusal as refusal:
            raise Refusal(
                _("The roll “{roll}” cannot be made. {reason}", roll=self, reason=refusal)
            ) from None

    def _read(self, names: Names) -> str:
        """Sort the formulas into those that are simply added and those inside the notation. Gives what ends it."""
        pieces = _BRACES.split(self.text)
        if any("{" in piece or "}" in piece for piece in pieces[::2]):
            raise Refusal(_("A brace is left open in “{roll}”: close it.", roll=self.text[:60]))
        _check_labels(pieces[::2])
        notation, depth = pieces[0], 0
        for place in range(1, len(pieces), 2):
            before, formula, after = pieces[place - 1], Formula(pieces[place]), pieces[place + 1]
            holds_dice = _holds_dice(formula, names)
            is_first, is_last = place == 1, place == len(pieces) - 2
            if re.search(r"[0-9]$", before) or after[:1].isdigit() or not (before.strip() or is_first):
                raise Refusal(
                    _("“{part}” runs into a number: put + or * between them.", part=f"{{{formula}}}")
                )
            depth += before.count("(") - before.count(")")
            sign = re.search(r"(?:^|(?<=[^-+*/×x<>= ]))\s*([-+])\s*$", before)
            starts_a_term = sign or (is_first and not before)
            ends_a_term = re.match(r"\s*[-+]", after) or (is_last and not after)
            if starts_a_term and ends_a_term and not depth and not holds_dice:
                self._added.append((-1 if sign and sign[1] == "-" else 1, formula))
                notation += "0" + after
            else:
                is_count = bool(_DIE_LETTER.match(after))
                is_first_count = is_count and not self._slots and "d" not in notation.lower()
                self._slots.append(_Slot(notation, formula, holds_dice, is_count, is_first_count))
                notation = after
        return notation


def _holds_dice(formula: Formula, names: Names) -> bool:
    formula.check_names(names)
    with_dice = [name for name in formula.names if names[name]]
    if with_dice and formula.text != with_dice[0]:
        raise Refusal(
            _("“{name}” holds dice, so it must stand alone in its braces in a roll.", name=with_dice[0])
        )
    return bool(with_dice)


def _check_labels(notation: list[str]) -> None:
    """A key that lost its braces would pass for a label, so here a label needs its square brackets."""
    outside = re.sub(r'\[[^]]*\]|"[^"]*"', "", " 1 ".join(notation))
    words = re.findall(
        r"[^\W\d]{3,}(?:\.\w+)?", re.sub(r"(?i)\b(?:max|min|adv|dis|(?:keep|drop) \w+)\b", "", outside)
    )
    if words:
        raise Refusal(
            _(
                "“{word}” stands outside braces: write {name} for a name, or [{word}] for a label.",
                word=words[0],
                name=f"{{{words[0]}}}",
            )
        )


@lru_cache(maxsize=256)
def _as_factor(dice: Dice) -> str:
    """One pool stays bare, so that the roll can go on with `!` or `kh1`."""
    is_one_pool = len(dice.pools) == 1 and isinstance(dice.pools[0], Pool) and not dice.bonus
    return str(dice) if is_one_pool and not dice.labels else f"({dice})"
