"""Rule 12: the foes' experience points against the party's budget."""

from collections.abc import Iterable

from gmconsole.rules.kit import N_, PARTY, Fighter, Scene, _

_DIFFICULTIES = (N_("low"), N_("moderate"), N_("high"))


def difficulty(scene: Scene) -> str:
    party = _heroes(scene)
    xp = sum(who["xp"] for who in scene.everyone if who.side != PARTY and who.status != "dead")
    if not xp:
        return ""
    if not party:
        return _("{xp} XP", xp=xp)
    rows = [scene.rules.book["budgets"][str(who["level"])] for who in party]
    budgets = {name: sum(row[name] for row in rows) for name in _DIFFICULTIES}
    for name, budget in budgets.items():
        if xp <= budget:
            return _("{xp} XP of {budget}: {difficulty}", xp=xp, budget=budget, difficulty=_(name))
    return _("{xp} XP of {budget}: beyond high", xp=xp, budget=max(budgets.values()))


def spoils(scene: Scene) -> Iterable[str]:
    xp = sum(who["xp"] for who in scene.everyone if who.side != PARTY and who.status == "dead")
    if not xp:
        return ()
    return (_("XP won: {xp}, or {share} each", xp=xp, share=xp // max(1, len(_heroes(scene)))),)


def _heroes(scene: Scene) -> list[Fighter]:
    return [who for who in scene.everyone if who.side == PARTY and not any(it.summons for it in who.effects)]
