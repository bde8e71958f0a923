"""Splitting a roll among its labels when only its sum was called out."""

from collections.abc import Mapping

from gmconsole.dice.bounds import term_bounds
from gmconsole.dice.notation import Dice


def shared_out(dice: Dice, total: int, fixed: Mapping[str, int]) -> dict[str, int]:
    """`total` by label, where `fixed` is what each label has beside its dice.

    Each label gets the least that it can roll, and of the rest a share in proportion to its range.
    A total too low for that is shared in proportion to those minimums.
    """
    least, spread = dict(fixed), dict.fromkeys(fixed, 0)
    for term in dice.pools:
        low, high = term_bounds(term, explosions=False)
        least[term.label] += int(low)
        spread[term.label] += int(high - low)
    if (rest := total - sum(least.values())) < 0 or not any(spread.values()):
        return _in_proportion(total, {label: max(0, amount) for label, amount in least.items()})
    return {label: least[label] + share for label, share in _in_proportion(rest, spread).items()}


def _in_proportion(amount: int, weights: Mapping[str, int]) -> dict[str, int]:
    """Whole shares that add up to `amount`. What is left over goes to the largest remainders."""
    whole = sum(weights.values())
    if not whole:
        return dict.fromkeys(weights, 0) | {next(iter(weights)): amount}
    shares = {label: amount * weight // whole for label, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda label: -(amount * weights[label] % whole))
    for label in by_remainder[: amount - sum(shares.values())]:
        shares[label] += 1
    return shares
