"""Rule 19: using what is in the bag."""

from gmconsole.rules.kit import N_, Act, Fighter, Refusal, Row, Scene, Term, _, fold, use_verb
from gmconsole.rules.olympia import turns


def take_out(who: Fighter, row: Row) -> bool:
    """Take one of that row out of the bag. False if there is none."""
    tables, bag = who.scene.tables, list(who.words("bag"))
    packed = next((it for it in bag if (found := tables.find(row.table, it)) and found.id == row.id), None)
    if packed is not None:
        bag.remove(packed)
        who.set(bag=tuple(bag))
    return packed is not None


def _row_of(name: str, scene: Scene) -> Row | None:
    rows = (scene.tables.find_translated(table, name) for table in ("items", "wear", "weapons"))
    return next(filter(None, rows), None)


def _items_of(who: Fighter) -> list[str]:
    """What is in the bag and can be used or put on."""
    return [it for it in who.words("bag") if (row := _row_of(it, who.scene)) and row.table != "weapons"]


def _use(act: Act) -> None:
    """Words that name nothing in the bag are only logged."""
    who, text = act.actor(), act.word("text")
    row = None if "text" in act.command.quoted else _row_of(text, act.scene)
    if row and row.table == "weapons":
        raise Refusal(_("A weapon is drawn, not used: type draw {weapon}.", weapon=row.id))
    if row and not take_out(who, row):
        act.scene.forbid("{who} has no {item} in the bag.", rule=19, who=who, item=row)
    if row and row.table == "wear":
        who.set(wear=tuple(dict.fromkeys((*who.words("wear"), row.id))))
        act.log.announce("{who} puts on: {item}", rule=19, who=who, item=row)
        return
    turns.spend_action(who)
    act.log.announce("{who} uses {what}", rule=19, who=who, what=row or text)
    if row:
        _consume(who, row)
    elif packed := next((it for it in who.words("bag") if fold(it) == fold(text)), None):
        bag = list(who.words("bag"))
        bag.remove(packed)
        who.set(bag=tuple(bag))
        act.log.conclude("it is gone from the bag", rule=19, who=who)


def _consume(who: Fighter, item: Row) -> None:
    if item["hp"]:
        who.scene.rules.heal(who, item["hp"])
    if item["mana"]:
        who.scene.log.conclude(
            "{pool} +{n}", 19, who=who, pool=Term("mana"), n=who.gain("mana", item["mana"])
        )
    if eased := min(item["malus"], who["malus"]):
        who.spend("malus", eased)
        who.scene.log.conclude("{pool} -{n}", 19, who=who, pool=Term("malus"), n=eased)


USE = use_verb(
    _use,
    summary=N_("Use an ability or an item from the bag, or log any other action"),
    carried=_items_of,
    spells=("spells", "cast"),
    aka=("utiliser",),
    rule=19,
)
