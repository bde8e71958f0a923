"""Rule 2: saying what one will do, by a command or in one form for everybody."""

from gmconsole.rules.d100 import defences, steps
from gmconsole.rules.kit import (
    FORCE,
    N_,
    SEVERAL,
    Act,
    Choice,
    Fighter,
    Form,
    FormCell,
    FormRow,
    Param,
    Refusal,
    Scene,
    Term,
    Text,
    Verb,
    Who,
    _,
    effects,
    hands,
)

_IN_FRENCH = {
    "attack": ("attaque", "attaquer"),
    "dodge": ("esquive", "esquiver"),
    "parry": ("parade", "parer"),
    "other": ("autre",),
}
_INTENTIONS = (N_("attack"), N_("dodge"), N_("parry"), N_("other"))
_DEFENCES = (N_("parry"), N_("dodge"))


def forget(who: Fighter) -> None:
    who.mark(intention="", aim="", fallback="", wording="")


def living_target(who: Fighter) -> Fighter | None:
    target = who.other("aim")
    return target if target and target.status != "dead" else None


def declared_target(who: Fighter) -> Fighter:
    if target := who.other("aim"):
        return target
    raise Refusal(_("{who} has declared no target: type attack TARGET.", who=who))


def _declare(act: Act) -> None:
    if act.scene.running and not steps.is_declaring(act.scene):
        act.scene.forbid("Declarations are closed until the next round.", rule=2)
    if act.word("intention") != "attack" and ("target" in act or "else" in act):
        raise Refusal(_('Only an attack has a target or else=: put anything more in text="…".'))
    for who in act.several():
        if who.status == "dead":
            act.scene.forbid("{who} is dead and cannot act.", who=who)
        target = act.opponent(who) if "target" in act else None
        who.mark(
            intention=act.word("intention"),
            aim=act.word("target"),
            fallback=act.word("else"),
            wording=act.word("text"),
        )
        _log(act, who, target)
        _change_weapons(act, who)
        parries = "parry" in (act.word("intention"), act.word("else"))
        if parries and not defences.can_parry(who) and not act.scene.legacy:
            act.scene.forbid("{who} has no melee weapon in hand to parry with: dodge instead.", 7, who=who)


def _log(act: Act, who: Fighter, target: Fighter | None) -> None:
    if target:
        act.log.confide("{who} declares an attack on {target}", rule=2, who=who, target=target)
    else:
        act.log.confide("{who} declares: {intention}", rule=2, who=who, intention=Term(act.word("intention")))
    if "else" in act:
        act.log.conclude("else {defence}", defence=Term(act.word("else")))
    if act.word("text"):
        act.log.conclude("“{text}”", text=act.word("text"))


def _change_weapons(act: Act, who: Fighter) -> None:
    dropped, drawn = act.row("drop", "weapons"), act.row("with", "weapons")
    if dropped:
        if dropped.id == hands.UNARMED:
            raise Refusal(_("Bare hands cannot be dropped: name a weapon."))
        hands.check_carries(who, dropped)
        if drawn and drawn.id == dropped.id and who.words("weapon").count(drawn.id) < 2:
            raise Refusal(_("{who} cannot both drop and wield a weapon: choose another to wield.", who=who))
        hands.lose(who, dropped)
        who.mark(dropped=(*who.words("dropped"), dropped.id))
        act.log.tell("{who} drops: {weapon}", rule=2, who=who, weapon=dropped)
    if drawn and drawn.id != hands.in_hand(who):
        hands.draw(who, drawn)
        act.log.tell("{who} draws: {weapon}", rule=2, who=who, weapon=drawn)


def form(scene: Scene) -> Form | None:
    """It opens with the intentions that stand."""
    everyone = [who for handle in scene.queue.order if not (who := scene[handle]).hazard]
    alive = [who for who in everyone if who.status != "dead" and not who.out]
    # The members of a mob who are armed alike share a row.
    alike: dict[object, list[Fighter]] = {}
    for who in everyone:
        if who.up and not effects.loses_turn(who):
            alike.setdefault(
                (who.mob, who.words("weapon"), hands.in_hand(who)) if who.mob else who, []
            ).append(who)
    rows = tuple(_row(group, alive) for group in alike.values())
    columns = (_("intention"), _("target"), _("weapon"), _("else"), _("drop"), _("in words"))
    return Form(_("Declarations · round {n}", n=scene.queue.round), columns, rows, "next") if rows else None


def _row(group: list[Fighter], alive: list[Fighter]) -> FormRow:
    who = group[0]
    scene, target = who.scene, living_target(who)
    foes_first = sorted(
        (other for other in alive if other not in group), key=lambda other: other.side == who.side
    )
    carried = [scene.tables.row("weapons", it) for it in dict.fromkeys((*who.words("weapon"), hands.UNARMED))]
    weapons = tuple((row.id, str(row)) for row in carried)
    nothing = ("", "-")
    cells = (
        FormCell("", steps.intention(who), tuple((str(it), _(it)) for it in _INTENTIONS)),
        FormCell(
            "",
            target.handle if target and not target.out else "",
            (nothing, *((other.handle, other.name) for other in foes_first)),
            when="attack",
        ),
        FormCell("with", hands.in_hand(who), weapons),
        FormCell(
            "else", who.word("fallback"), (nothing, *((str(it), _(it)) for it in _DEFENCES)), when="attack"
        ),
        FormCell("drop", "", (nothing, *(it for it in weapons if it[0] != hands.UNARMED))),
        FormCell("text", who.word("wording")),
    )
    return FormRow(who.handle, "declare " + ",".join(it.handle for it in group), cells)


DECLARE = Verb(
    "declare",
    N_("Say what someone will do this round; it stands until replaced"),
    _declare,
    (
        SEVERAL,
        Param("intention", Choice(*map(str, _INTENTIONS), what=N_("intention"), aka=_IN_FRENCH)),
        Param("target", Who(hint="TARGET"), optional=True),
        Param("text", Text(), optional=True, quoted=True),
    ),
    (
        Param("with", hands.WEAPON, N_("a carried weapon to put in hand"), aka=("avec",)),
        Param("drop", hands.WEAPON, N_("a weapon to throw away"), aka=("jette", "jeter")),
        Param(
            "else",
            Choice(*map(str, _DEFENCES), aka=_IN_FRENCH),
            N_("the defence, if attacked before attacking"),
            aka=("sinon",),
        ),
        Param("text", Text(), N_("free words, where in quotes alone they could be taken for a target")),
    ),
    (FORCE,),
    aka=("déclarer", "déclaration", "intention"),
    example="declare Luc attack g2 else=parry",
    rule=2,
)
