"""Which pyramid a combatant has, and how wounds fit into it."""

from functools import lru_cache
from itertools import pairwise

from gmconsole.rules.kit import N_, Fighter, Refusal, Row, RuleSet, Term, _

_BELOW_THE_TOP = (N_("scratch"), N_("light wound"), N_("serious wound"), N_("critical wound"))
_TOP = N_("dying")


def pyramid_of(who: Fighter) -> Row:
    """Of two for the same strength the later counts, which is the GM's own."""
    return _pyramid_for(who.scene.rules, who["strength"])


@lru_cache(maxsize=256)
def _pyramid_for(rules: RuleSet, strength: int) -> Row:
    rows = sorted(rules.book["pyramids"].values(), key=lambda row: row["strength"])
    fitting = [row for row in rows if row["strength"] <= strength] or rows[:1]
    return fitting[-1]


def level_name(level: int, levels: int) -> Term:
    return _TOP if level == levels - 1 else _BELOW_THE_TOP[min(level, len(_BELOW_THE_TOP) - 1)]


def check_row(row: Row) -> None:
    """A pyramid of the GM's own."""
    circles, thresholds = row.numbers("circles"), row.numbers("thresholds")
    if not circles or not len(circles) == len(thresholds) == len(row.numbers("modifiers")):
        raise Refusal(_("circles, thresholds and modifiers disagree: give each one number for every level."))
    if any(lower >= higher for lower, higher in pairwise((*thresholds, row["killed_above"] + 1))):
        raise Refusal(_("The thresholds are out of order: make them rise, up to killed_above."))


def validate_sheets(who: Fighter) -> None:
    """Wounds that the GM gives must fit the pyramid."""
    circles, given = pyramid_of(who).numbers("circles"), who.numbers("wounds")
    if given and not _fits(given, circles):
        raise Refusal(
            _(
                "Those wounds do not fit {who}'s pyramid: give one number a level, up to {most}.",
                who=who,
                most=",".join(map(str, circles)),
            )
        )


def filled(who: Fighter) -> tuple[int, ...]:
    """The circles filled on each level of the pyramid as it is now.

    Strength or a house table may have changed it. Then each wound keeps its level's name, and those that find
    no room move up.
    """
    circles, old = pyramid_of(who).numbers("circles"), who.numbers("wounds")
    if _fits(old, circles):
        return old
    *lighter, dying = old or (0,)
    below_the_top = len(circles) - 1
    wanted = [*[*lighter, *[0] * below_the_top][:below_the_top], dying + sum(lighter[below_the_top:])]
    fitted, spilled = [], 0
    for count, room in zip(wanted, circles, strict=True):
        fitted.append(min(room, count + spilled))
        spilled += count - fitted[-1]
    return tuple(fitted)


def _fits(wounds: tuple[int, ...], circles: tuple[int, ...]) -> bool:
    return len(wounds) == len(circles) and all(
        count <= room for count, room in zip(wounds, circles, strict=True)
    )
