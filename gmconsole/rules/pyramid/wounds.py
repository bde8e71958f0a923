"""Rules 13 to 16: filling the pyramid, and emptying it."""

from gmconsole.rules.kit import N_, Fighter, Health, Parts, Pyramid, Status, Tier
from gmconsole.rules.pyramid.shape import filled, level_name, pyramid_of


def worst(who: Fighter) -> int | None:
    return max((level for level, count in enumerate(filled(who)) if count), default=None)


def status(who: Fighter) -> Status:
    wounds = filled(who)
    return "down" if wounds[-1] else "wounded" if any(wounds) else "ok"


def modifier(who: Fighter) -> Parts:
    """Rule 3: only the worst wound counts."""
    if not any(who.numbers("wounds")) or (level := worst(who)) is None:
        return {}
    modifiers = pyramid_of(who).numbers("modifiers")
    return {level_name(level, len(modifiers)): modifiers[level]}


def take(who: Fighter, damage: int) -> None:
    """Rule 13: a blow fills one circle, on the highest level whose threshold it reaches."""
    pyramid, log = pyramid_of(who), who.scene.log
    reached = [level for level, threshold in enumerate(pyramid.numbers("thresholds")) if damage >= threshold]
    if damage > pyramid["killed_above"]:
        log.conclude("killed outright", rule=13)
        who.mark(killed=1)
    elif reached:
        _fill(who, reached[-1], pyramid.numbers("circles"))
    else:
        log.conclude("no wound", rule=13)


def _fill(who: Fighter, level: int, circles: tuple[int, ...]) -> None:
    """Rule 14: on a full level the wound moves up, and with no free circle left it kills."""
    wounds, log = list(filled(who)), who.scene.log
    free = next((above for above in range(level, len(circles)) if wounds[above] < circles[above]), None)
    if free is None:
        log.conclude("no circle is left for the wound", rule=14)
        who.mark(killed=1)
        return
    name = level_name(free, len(circles))
    if free == level:
        log.conclude("{wound}", rule=13, wound=name)
    else:
        log.conclude("{wound}, as the level below is full", rule=14, wound=name)
    wounds[free] += 1
    who.set(wounds=tuple(wounds))
    if free:
        who.mark(treated=0)


def mend(who: Fighter, weeks: int, rule: int) -> None:
    """Rule 16: each week every wound becomes one level lighter, and scratches go."""
    wounds = filled(who)
    weeks = min(weeks, len(wounds))
    who.set(wounds=(*wounds[weeks:], *(0,) * weeks))
    who.set(wounds=filled(who))  # In a house pyramid a lower level may have less room.
    if (level := worst(who)) is None:
        who.scene.log.conclude("no wound is left", rule=rule)
    else:
        who.scene.log.conclude("the worst is now: {wound}", rule=rule, wound=level_name(level, len(wounds)))


def health(who: Fighter) -> Health:
    row, wounds, level = pyramid_of(who), filled(who), worst(who)
    levels = zip(row.numbers("circles"), row.numbers("thresholds"), row.numbers("modifiers"), strict=True)
    tiers = tuple(
        Tier(level_name(place, len(wounds)), circles, str(threshold), f"{penalty:+}")
        for place, (circles, threshold, penalty) in enumerate(levels)
    )
    pyramid = Pyramid(tiers, circles=True, limit=N_("killed above {n}"), limit_at=row["killed_above"])
    if level is None:
        return Health(N_("unhurt"), "", 100, pyramid, wounds)
    # Each level is an equal share of health, and each circle of the worst level a part of that share.
    lost = (level + wounds[level] / tiers[level].size) / len(tiers)
    return Health(tiers[level].name, tiers[level].penalty, round(100 * (1 - lost)), pyramid, wounds)
