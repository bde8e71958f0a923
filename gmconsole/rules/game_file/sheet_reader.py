"""Reading `[sheet]` and `[weapons]`, which give the names that every other formula uses."""

import re
from collections.abc import Collection, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from attrs import evolve

from gmconsole.dice import parse_dice
from gmconsole.engine.hands import UNARMED
from gmconsole.engine.ruleset import COMMON_MARKS
from gmconsole.engine.schema.tables import Row
from gmconsole.engine.turns.rounds import Rounds
from gmconsole.i18n import N_, Refusal, _, fold, nearest, unknown
from gmconsole.rules.game_file.definition import DAMAGE_TYPE, Sheet, SheetKey, Weapons
from gmconsole.rules.game_file.formula import Formula
from gmconsole.rules.game_file.scope import condition_name
from gmconsole.rules.game_file.section import MAX_TEXT, Section, check_key
from gmconsole.rules.game_file.template import Names

MAX_KEYS = 200
MAX_COLUMNS = 20
ACTIONS_SPENT = "actions_spent"
"""The mark that counts a turn's attacks and abilities."""
_DEFAULT_HP = 10
_WORDS_OF_ADD = ("side", "init", "from", "hidden", "out", "mob", "for", "of", "copies", "who")
_TAKEN = frozenset(
    (*_WORDS_OF_ADD, "abilities", "counters", ACTIONS_SPENT, *Row.ABOUT, *COMMON_MARKS, *Rounds.marks)
)
_LOOKS_LIKE_DICE = re.compile(r"(?i)(?<![^\W\d])[dкдw](?:[0-9%]|f\b)|[0-9]d\b")
_LABELS = {"hp": N_("health"), "max_hp": N_("full health")}


def read_sheet_and_weapons(root: Section) -> tuple[Sheet, Weapons, Names]:
    """Also gives the names of both, and those of the conditions."""
    sheet, table = root.table("sheet"), root.table("weapons")
    health = root.data.get("health")
    health = health if isinstance(health, dict) else {}
    taken = {*_TAKEN, *(["weapon"] if table.data else []), *(["wounds"] if "pyramid" in health else [])}
    keys = _keys(sheet, taken, needs_hp="pools" not in health and "pyramid" not in health)
    own = {key: it.holds == "dice" for key, it in keys.items() if it.holds != "text"}
    weapons, weapon_needs = _weapons(table, own)
    names = own | {f"weapon.{key}": holds == "dice" for key, holds in weapons.columns.items()}
    conditions = root.data.get("conditions")
    names |= {condition_name(it): False for it in (conditions if isinstance(conditions, dict) else ())}
    _check_rolled(sheet, keys)
    for key in [key for key in keys if key in sheet]:
        if _is_plain_word(word := sheet.data[key], names):
            sheet.note(
                key,
                _(
                    '“{word}” is no key of the sheet: add it, or for plain text write { text = "{word}" }.',
                    word=word[:40],
                ),
            )
        elif isinstance(sheet.data[key], str):
            keys[key] = evolve(keys[key], formula=sheet.formula(key, names))
        elif isinstance(sheet.data[key], dict):
            keys[key] = evolve(keys[key], formula=sheet.table(key).formula("formula", names))
    return Sheet(keys, _in_order(sheet, keys, weapon_needs)), weapons, names


def _is_plain_word(value: object, names: Names) -> bool:
    """Whether it is a word, such as "fighter", that is neither a name nor a slip for one."""
    return isinstance(value, str) and value.isalpha() and not nearest(value, names)


def _keys(sheet: Section, taken: set[str], needs_hp: bool) -> dict[str, SheetKey]:
    if len(sheet.data) > MAX_KEYS:
        sheet.note(None, _("There are too many keys: give {most} at most.", most=MAX_KEYS))
    keys: dict[str, SheetKey] = {}
    for key in list(sheet.data)[:MAX_KEYS]:
        with sheet.noting(key):
            check_key(fold(key) if fold(key) in taken else key, taken)
            taken.add(fold(key))
            keys[key] = _key(sheet, key)
    if needs_hp and "max_hp" not in keys:
        if "hp" in keys:
            sheet.note("hp", _("A pool is made by its maximum: write {key} instead.", key="max_hp"))
        keys = {"max_hp": SheetKey("max_hp", "number", _LABELS["max_hp"], _DEFAULT_HP), **keys}
    for cap in [key for key in keys if key.startswith("max_") and key != "max_"]:
        pool = cap.removeprefix("max_")
        with sheet.noting(cap):
            if pool not in keys:
                check_key(pool, taken)
            keys[pool] = _pool(sheet, keys[cap], keys.get(pool))
    # Each pool follows its maximum.
    return {key: keys[key] for it in keys for key in (it, it.removeprefix("max_")) if key in keys}


def _key(sheet: Section, key: str) -> SheetKey:
    """Its formula is read later, when all the names are known."""
    plain = SheetKey(key, "number", _LABELS.get(key, key.replace("_", " ")))
    if isinstance(sheet.data[key], str):
        return plain
    if not isinstance(sheet.data[key], dict):
        return evolve(plain, default=sheet.number(key))
    entry = sheet.table(key)
    entry.allow("default", "formula", "dice", "text", "label", "aka", "group", "rolled")
    kinds = [kind for kind in ("default", "formula", "dice", "text") if kind in entry]
    if len(kinds) > 1:
        entry.note(
            kinds[1], _("{one} and {other} rule each other out: keep one.", one=kinds[0], other=kinds[1])
        )
    plain = evolve(
        plain,
        label=entry.text("label", plain.label),
        aka=entry.words("aka"),
        group=entry.text("group"),
        rolled=entry.text("rolled"),
    )
    if "dice" in entry:
        with entry.noting("dice"):
            return evolve(plain, holds="dice", default=str(parse_dice(entry.text("dice", "0"))))
        return evolve(plain, holds="dice")
    if "text" in entry:
        return evolve(plain, holds="text", default=entry.text("text") if entry.data["text"] else "")
    return evolve(plain, default=entry.number("default")) if "default" in entry else plain


def _check_rolled(sheet: Section, keys: Mapping[str, SheetKey]) -> None:
    with_dice = [key for key, it in keys.items() if it.holds == "dice"]
    for key, it in keys.items():
        if it.rolled and it.holds not in ("number", "pool"):
            sheet.table(key).note("rolled", _("Only a number can be rolled: leave this out."))
        elif it.rolled and it.rolled not in with_dice:
            sheet.table(key).note("rolled", unknown(it.rolled, N_("key with dice"), with_dice))


def _pool(sheet: Section, cap: SheetKey, given: SheetKey | None) -> SheetKey:
    """The pool that `max_X` makes. An entry `X` may give it a label, or a value to begin with."""
    key = cap.key.removeprefix("max_")
    entry = sheet.data.get(key)
    has_formula = isinstance(entry, str) or (isinstance(entry, dict) and "formula" in entry)
    if cap.holds != "number" or has_formula or (given and given.holds != "number"):
        sheet.note(
            key if given else cap.key,
            _("{cap} makes {key} a pool, so both must be numbers.", cap=cap.key, key=key),
        )
    return evolve(
        given or SheetKey(key, "pool", _LABELS.get(key, key.replace("_", " ")), group=cap.group), holds="pool"
    )


def _in_order(
    sheet: Section, keys: Mapping[str, SheetKey], weapon_needs: Mapping[str, Collection[str]]
) -> tuple[str, ...]:
    needs: dict[str, Collection[str]] = dict(weapon_needs)
    for key, it in keys.items():
        if it.holds in ("number", "pool"):
            needs[key] = (f"max_{key}",) if it.holds == "pool" else it.formula.names if it.formula else ()
    try:
        return tuple(key for key in TopologicalSorter(needs).static_order() if key in keys)
    except CycleError as error:
        circle = error.args[1][::-1]
        sheet.note(
            next(key for key in circle if key in sheet),
            _(
                "These depend on each other in a circle: {circle}. Give one a number.",
                circle=" → ".join(circle)[:200],
            ),
        )
        return ()


def _weapons(table: Section, names: Names) -> tuple[Weapons, dict[str, set[str]]]:
    """Also gives the keys of the sheet that each column of formulas needs."""
    if not table.data:
        return Weapons(), {}
    rows = {row_id: table.table(row_id) for row_id in (UNARMED, *table.data)}
    columns: dict[str, Literal["number", "dice", "formula"]] = {}
    needs: dict[str, set[str]] = {}
    for row_id, row in rows.items():
        check_row(table, row_id)
        for key in [key for key in row.data if key not in (*Row.ABOUT, DAMAGE_TYPE)][: MAX_COLUMNS + 1]:
            with row.noting(key):
                check_key(key, ("from",))
                holds, formula = _column(row, key, names)
                if {holds, columns.get(key)} == {"dice", "formula"}:
                    row.note(
                        key, _("Some weapons have dice here and others a formula: use one kind for all.")
                    )
                columns[key] = columns.get(key, holds) if holds == "number" else holds
                needs.setdefault(f"weapon.{key}", set()).update(formula.names if formula else ())
    if len(columns) > MAX_COLUMNS:
        table.note(None, _("There are too many keys: give {most} at most.", most=MAX_COLUMNS))
    in_order = dict.fromkeys(key for row in rows.values() for key in row.data if key in columns)
    columns = {key: columns[key] for key in list(in_order)[:MAX_COLUMNS]}
    unarmed = {key: rows[UNARMED].data.get(key, 0) for key in columns}
    whole = {
        row_id: unarmed | about(row) | {k: v for k, v in row.data.items() if k in (*columns, DAMAGE_TYPE)}
        for row_id, row in rows.items()
    }
    return Weapons(whole, columns), needs


def _column(
    row: Section, key: str, names: Names
) -> tuple[Literal["number", "dice", "formula"], Formula | None]:
    value = row.data[key]
    if not isinstance(value, str):
        row.number(key)
        return "number", None
    if value not in names and (_LOOKS_LIKE_DICE.search(value) or value.strip().isdecimal()):
        if any(word in names for word in re.findall(r"[-+*{] *([^\W\d]\w*)", value)):
            raise Refusal(_("A weapon's dice take no names: add that value in the roll under [attack]."))
        parse_dice(row.text(key))
        return "dice", None
    return "formula", row.formula(key, names)


def check_row(table: Section, row_id: str) -> None:
    """The id of a weapon, a creature or a condition must be a word that a command can hold."""
    if not re.fullmatch(r"\w[\w '’-]{0,79}", row_id) or fold(row_id) in ("none", "auto"):
        table.note(row_id, _("An id is made of letters, digits and hyphens: choose another."))


def about(row: Section) -> dict[str, object]:
    """What a row says of itself, beside its columns."""
    found = {"name": row.text("name"), "aka": list(row.words("aka")), "note": row.text("note", most=MAX_TEXT)}
    if "origin" in row:
        row.note("origin", _("“{key}” already means something else: choose another key.", key="origin"))
    return {key: value for key, value in found.items() if value} | {"origin": "text"}
