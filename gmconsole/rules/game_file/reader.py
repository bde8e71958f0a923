"""Checking a parsed game file, table by table, into its `Definition`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from gmconsole.engine.damage import USUAL_TYPES
from gmconsole.i18n import N_, _, nearest, unknown
from gmconsole.rules.game_file.definition import (
    DAMAGE_TYPE,
    AttackRules,
    CheckKind,
    Definition,
    Outcome,
    Sheet,
    Test,
    TurnRules,
    Weapons,
)
from gmconsole.rules.game_file.formula import Formula
from gmconsole.rules.game_file.health_reader import read_health
from gmconsole.rules.game_file.section import MAX_SUMMARY, MAX_TEXT, Mistake, Mistakes, Section, check_key
from gmconsole.rules.game_file.sheet_reader import check_row, read_sheet_and_weapons
from gmconsole.rules.game_file.template import Names, RollTemplate

FORMAT = 1
MAX_ROWS = {"weapons": 500, "creatures": 2_000, "conditions": 500, "rule": 500}
MAX_ABILITIES_IN_ALL = 5_000
MAX_TO_PARSE = 200_000
"""Characters of formulas, dice and names, which are much slower to read than prose."""
_PROSE = ("text", "note")
_TEST_KEYS = ("roll", "vs", "under", "critical", "fumble", "outcomes", "flags")
_TABLES = (
    "sheet",
    "turns",
    "check",
    "checks",
    "attack",
    "health",
    "weapons",
    "creatures",
    "conditions",
    "rule",
)
_WORDS_OF_VERBS = (
    "who",
    "target",
    "skill",
    "by",
    "with",
    "mod",
    "vs",
    "against",
    "force",
    "adv",
    "dis",
    "crit",
)
_TAKEN_FLAGS = (*_WORDS_OF_VERBS, "stat", "natural", "margin", "and", "or", "not", "if", "else")


def read_definition(data: Mapping[str, Any], mistakes: list[Mistake]) -> Definition:
    """Adds to `mistakes`, and puts a stand-in for what is wrong. Creatures and conditions are checked later."""
    root = Section(data, (), mistakes)
    root.allow("format", "title", "summary", "modifiers", *_TABLES)
    root.require("format", "title")
    if "format" in root and (type(data["format"]) is not int or data["format"] != FORMAT):
        root.note("format", _("Write it as format = {n}.", n=FORMAT))
    _check_size(root)
    sheet, weapons, names = read_sheet_and_weapons(root)
    labels = {key: it.label for key, it in sheet.keys.items()}
    labels |= {name: name.removeprefix("is.").replace("_", " ") for name in names if name.startswith("is.")}
    labels |= {f"target.{key}": label for key, label in labels.items()}
    labels |= {f"weapon.{key}": key.replace("_", " ") for key in weapons.columns}
    of_target = {f"target.{key}": names[key] for key in names if not key.startswith("weapon.")}
    health = read_health(root.table("health"), sheet, names)
    _check_weapons(root, weapons, (*health.types, *USUAL_TYPES))
    return Definition(
        title=root.text("title"),
        summary=root.text("summary", most=MAX_SUMMARY),
        modifiers_are_dice=root.choice("modifiers", "points", "dice") == "dice",
        sheet=sheet,
        weapons=weapons,
        turns=_turns(root.table("turns"), names),
        check=_check(root.table("check"), names),
        other_checks=_other_checks(root.table("checks"), sheet, names),
        attack=_attack(root.table("attack"), {**names, **of_target}),
        health=health,
        creatures=_rows(root.table("creatures")),
        conditions=_rows(root.table("conditions")),
        pages=tuple(map(_page, root.tables("rule", MAX_ROWS["rule"]))),
        labels=labels,
    )


def _check_size(root: Section) -> None:
    """Refuse a file that is past a limit before any time is spent on its rows."""
    before = len(root.mistakes)
    tables = {key: rows for key in MAX_ROWS if isinstance(rows := root.data.get(key), dict)}
    for key, rows in tables.items():
        if len(rows) > MAX_ROWS[key]:
            root.note(key, _("The list is too long: give {most} entries at most.", most=MAX_ROWS[key]))
    each = (row.get("abilities") for row in tables.get("creatures", {}).values() if isinstance(row, dict))
    if sum(len(it) for it in each if isinstance(it, dict)) > MAX_ABILITIES_IN_ALL:
        root.note(
            "creatures",
            _("There are too many abilities: give {most} in all at most.", most=MAX_ABILITIES_IN_ALL),
        )
    if sum(map(len, _texts_to_parse(root.data))) > MAX_TO_PARSE:
        message = _(
            "There are too many formulas and dice: keep them within {most} characters.", most=MAX_TO_PARSE
        )
        root.note(None, message)
    if len(root.mistakes) > before:
        raise Mistakes(root.mistakes)


def _texts_to_parse(data: Mapping[str, Any]) -> Iterator[str]:
    waiting: list[Any] = [data]
    while waiting:
        match waiting.pop():
            case str() as text:
                yield text
            case list() as entries:
                waiting += entries
            case dict() as table:
                waiting += (it for key, it in table.items() if key not in _PROSE or not isinstance(it, str))


def _check_weapons(root: Section, weapons: Weapons, types: tuple[str, ...]) -> None:
    """A weapon may hold any key, so a misspelt one would leave it with the value of `unarmed`."""
    if not weapons.rows:
        return
    read = {key for text in _texts_to_parse(root.data) for key in re.findall(r"weapon\.(\w+)", text)}
    for row_id, entries in root.data["weapons"].items():
        row = Section(entries if isinstance(entries, dict) else {}, ("weapons", row_id), root.mistakes)
        lacking = [key for key in weapons.columns if key in read and key not in row]
        for key in weapons.columns:
            if key in row and key not in read and nearest(key, lacking):
                row.note(key, unknown(key, N_("key"), lacking))
        if DAMAGE_TYPE in row:
            row.choice(DAMAGE_TYPE, *types)


def _turns(turns: Section, names: Names) -> TurnRules:
    turns.allow("order", "roll", "lowest_first", "each_round", "actions")
    order = turns.choice("order", "each", "side", "chosen")
    for key in ("roll", "lowest_first", "each_round"):
        if order == "chosen" and key in turns:
            turns.note(key, _("Nobody rolls when the order is chosen: leave this out."))
    roll = turns.roll("roll", names) or RollTemplate("1d20", {})
    if order == "side" and roll.names:
        turns.note("roll", _("A side has no sheet: give it dice alone, such as 1d6."))
    return TurnRules(
        order, roll, turns.switch("lowest_first"), turns.switch("each_round"), turns.formula("actions", names)
    )


def _flags(section: Section, names: Names) -> dict[str, str]:
    table = section.table("flags")
    flags = {}
    for key in table.first_keys():
        with table.noting(key):
            check_key(key, (*_TAKEN_FLAGS, *map(str.lower, names)))
            flags[key] = table.text(key, most=MAX_SUMMARY)
    return flags


def _test(section: Section, names: Names, roll: RollTemplate, flags: Mapping[str, str]) -> Test:
    vs = section.roll("vs", names)
    after = {**names, "natural": False, "margin": False}
    outcomes = []
    for outcome in section.tables("outcomes"):
        outcome.allow("name", "when")
        outcome.require("name", "when")
        outcomes.append(Outcome(outcome.text("name"), outcome.formula("when", after) or Formula("0")))
    critical = section.comparison("critical", after, "natural == 20")
    fumble = section.comparison("fumble", after, "natural == 1")
    return Test(roll, vs, section.switch("under"), critical, fumble, tuple(outcomes), flags)


def _other_checks(table: Section, sheet: Sheet, names: Names) -> tuple[CheckKind, ...]:
    numbers = [key for key, it in sheet.keys.items() if it.holds in ("number", "pool")]
    kinds: list[CheckKind] = []
    for name in table.first_keys():
        check_row(table, name)
        kind = table.table(name)
        if name not in numbers:
            kind.require("stats")
        stats = kind.words("stats") if "stats" in kind or name not in numbers else (name,)
        for stat in stats:
            if stat not in numbers:
                kind.note("stats", unknown(stat, N_("value"), numbers))
            elif earlier := next((it.name for it in kinds if stat in it.stats), ""):
                kind.note(
                    "stats",
                    _("“{stat}” is checked as {other} already: keep it in one.", stat=stat, other=earlier),
                )
        kinds.append(CheckKind(name, stats, _check(kind, names, "stats")))
    return tuple(kinds)


def _check(check: Section, names: Names, *other_keys: str) -> Test:
    check.allow(*_TEST_KEYS, *other_keys)
    flags = _flags(check, names)
    names = {**names, "stat": False, **dict.fromkeys(flags, False)}
    test = _test(check, names, check.roll("roll", names) or RollTemplate("1d20 + {stat}", names), flags)
    if test.vs and test.vs.sample.pools:
        check.note(
            "vs", _("A check is made against a number: for an opposed one, type against= in the command.")
        )
    if test.under and "roll" not in check:
        check.require("roll")
    return test


def _attack(attack: Section, names: Names) -> AttackRules:
    attack.allow(*_TEST_KEYS, "ties", "damage", "critical_damage", "armour", "soak")
    flags = _flags(attack, names)
    before = names = {**names, **dict.fromkeys(flags, False)}
    test = None
    if any(key in attack for key in (*_TEST_KEYS, "ties", "critical_damage") if key != "flags"):
        attack.require("roll", "vs")
        test = _test(attack, names, attack.roll("roll", names) or RollTemplate("0", {}), flags)
        names = {**names, "natural": False, "margin": False}
    if "critical_damage" in attack:
        attack.require("critical")
    armour = attack.formula("armour", before)
    if armour and f"target.{armour}" in names:
        attack.note("armour", _("“{name}” is the attacker's own: write target.{name}.", name=armour))
    damage = attack.roll("damage", names) or RollTemplate("1d6", {})
    return AttackRules(
        test,
        attack.choice("ties", "attacker", "defender") == "defender",
        damage,
        attack.roll("critical_damage", names) or damage,
        armour,
        attack.roll("soak", before),
        flags,
    )


def _rows(table: Section) -> dict[str, Mapping[str, Any]]:
    for row_id in table.data:
        check_row(table, row_id)
    return {row_id: table.table(row_id).data for row_id in table.data}


def _page(rule: Section) -> Mapping[str, Any]:
    rule.allow("title", "text", "aka")
    rule.require("title", "text")
    return {"title": rule.text("title"), "text": rule.text("text", most=MAX_TEXT), "aka": rule.words("aka")}
