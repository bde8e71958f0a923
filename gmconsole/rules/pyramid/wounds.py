"""Rules 13 to 16: the pyramid itself."""

from gmconsole.rules.kit import N_, Fighter, Health, Parts, Pyramid, Refusal, Row, Term, Tier, _

_BELOW_THE_TOP = (N_("scratch"), N_("light wound"), N_("serious wound"), N_("critical wound"))
_TOP = N_("dying")


def pyramid_of(who: Fighter) -> Row:
    rows = sorted(who.scene.rules.book["pyramids"].values(), key=lambda row: row["strength"])
    fitting = [row for row in rows if row["strength"] <= who["strength"]] or rows[:1]
    return fitting[-1]


def level_name(level: int, levels: int) -> Term:
    return _TOP if level == levels - 1 else _BELOW_THE_TOP[min(level, len(_BELOW_THE_TOP) - 1)]


def worst(who: Fighter) -> int | None:
    return max((level for level, filled in enumerate(who.numbers("wounds")) if filled), default=None)


def modifier(who: Fighter) -> Parts:
    """Rule 3: only the worst wound counts."""
    if (level := worst(who)) is None:
        return {}
    modifiers = pyramid_of(who).numbers("modifiers")
    return {level_name(level, len(who.numbers("wounds"))): modifiers[min(level, len(modifiers) - 1)]}


def take(who: Fighter, damage: int) -> None:
    """Rule 13: a blow fills one circle, on the highest level whose threshold it reaches."""
    pyramid, log = pyramid_of(who), who.scene.log
    refit(who)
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
    filled, log = list(who.numbers("wounds")), who.scene.log
    free = next((above for above in range(level, len(circles)) if filled[above] < circles[above]), None)
    if free is None:
        log.conclude("no circle is left for the wound", rule=14)
        who.mark(killed=1)
        return
    name = level_name(free, len(circles))
    if free == level:
        log.conclude("{wound}", rule=13, wound=name)
    else:
        log.conclude(
            "{wound}, as the level of {lighter} is full",
            rule=14,
            wound=name,
            lighter=level_name(level, len(circles)),
        )
    filled[free] += 1
    who.set(wounds=tuple(filled))
    if free:
        who.mark(treated=0)


def mend(who: Fighter, weeks: int, rule: int) -> None:
    """Rule 16: each week every wound becomes one level lighter, and scratches go."""
    filled = who.numbers("wounds")
    weeks = min(weeks, len(filled))
    who.set(wounds=(*filled[weeks:], *(0,) * weeks))
    refit(who)
    if (level := worst(who)) is None:
        who.scene.log.conclude("no wound is left", rule=rule)
    else:
        who.scene.log.conclude("the worst is now: {wound}", rule=rule, wound=level_name(level, len(filled)))


def check_fit(who: Fighter) -> None:
    """Wounds that the GM gives must fit the pyramid."""
    circles, filled = pyramid_of(who).numbers("circles"), who.numbers("wounds")
    if not filled:
        who.set(wounds=(0,) * len(circles))
    elif len(filled) != len(circles) or any(
        count > room for count, room in zip(filled, circles, strict=True)
    ):
        most = ",".join(map(str, circles))
        raise Refusal(
            _(
                "Those wounds do not fit {who}'s pyramid: give one number a level, up to {most}.",
                who=who,
                most=most,
            )
        )


def refit(who: Fighter) -> None:
    """When the pyramid changes, each wound keeps its level's name; those that find no room move up."""
    circles, old = pyramid_of(who).numbers("circles"), who.numbers("wounds")
    if len(old) == len(circles) and all(count <= room for count, room in zip(old, circles, strict=True)):
        return
    filled, spilled = [], 0
    for level, room in enumerate(circles):
        if level == len(circles) - 1:
            wanted = old[-1] + sum(old[level:-1])
        else:
            wanted = old[level] if level < len(old) - 1 else 0
        filled.append(min(room, wanted + spilled))
        spilled += wanted - filled[-1]
    who.set(wounds=tuple(filled))


def health(who: Fighter) -> Health:
    row, filled, level = pyramid_of(who), who.numbers("wounds"), worst(who)
    levels = list(
        zip(row.numbers("circles"), row.numbers("thresholds"), row.numbers("modifiers"), strict=False)
    )
    tiers = tuple(
        Tier(level_name(place, len(levels)), circles, str(threshold), f"{penalty:+}")
        for place, (circles, threshold, penalty) in enumerate(levels)
    )
    pyramid = Pyramid(tiers, circles=True, limit=N_("killed above {n}"), limit_at=row["killed_above"])
    if level is None:
        return Health(N_("unhurt"), "", 100, pyramid, filled)
    # Each level is an equal share of health, and each circle of the worst level a part of that share.
    level = min(level, len(tiers) - 1)
    lost = (level + filled[level] / tiers[level].size) / len(tiers)
    return Health(tiers[level].name, f"{who['modifier']:+}", max(0, round(100 * (1 - lost))), pyramid, filled)
