"""Checking a parsed game file, table by table, into its `Definition`."""

from collections.abc import Mapping
from typing import Any

from gmconsole.engine.wound_pyramid import usual_names
from gmconsole.i18n import N_, _, unknown
from gmconsole.model.limits import MAX_NUMBER
from gmconsole.rules.game_file.definition import (
    AttackRules,
    Definition,
    HealthRules,
    HealthStage,
    Outcome,
    PyramidRules,
    Sheet,
    Test,
    Trigger,
    TurnRules,
)
from gmconsole.rules.game_file.formula import Formula
from gmconsole.rules.game_file.section import MAX_ENTRIES, MAX_TEXT, Mistake, Mistakes, Section, check_key
from gmconsole.rules.game_file.sheet_reader import check_row, read_sheet_and_weapons
from gmconsole.rules.game_file.template import Names, RollTemplate

FORMAT = 1
MAX_ROWS = {"weapons": 500, "creatures": 2_000, "conditions": 500, "rule": 500}
MAX_ABILITIES_IN_ALL = 5_000
MAX_TO_PARSE = 200_000
"""Characters of formulas, dice and names, which are much slower to read than prose."""
_SUMMARY = 200
_PROSE = ("text", "note")
_TEST_KEYS = ("roll", "vs", "under", "critical", "fumble", "outcomes", "flags")
_TABLES = ("sheet", "turns", "check", "attack", "health", "weapons", "creatures", "conditions", "rule")
_TAKEN_FLAGS = ("force", "adv", "dis", "crit", "stat", "natural", "margin", "and", "or", "not", "if", "else")


def read_definition(data: Mapping[str, Any]) -> Definition:
    """Raises `Mistakes`. The rows of creatures and conditions are checked later, against the game."""
    mistakes: list[Mistake] = []
    root = Section(data, (), mistakes)
    root.allow("format", "title", "summary", "modifiers", *_TABLES)
    root.require("format", "title")
    if "format" in root and (type(data["format"]) is not int or data["format"] != FORMAT):
        root.note("format", _("Write it as format = {n}.", n=FORMAT))
    _check_size(root)
    sheet, weapons, names = read_sheet_and_weapons(root)
    labels = {key: it.label for key, it in sheet.keys.items()}
    labels |= {f"target.{key}": label for key, label in labels.items()}
    labels |= {f"weapon.{key}": key.replace("_", " ") for key in weapons.columns}
    of_target = {f"target.{key}": names[key] for key in sheet.keys if key in names}
    definition = Definition(
        title=root.text("title"),
        summary=root.text("summary", most=_SUMMARY),
        modifiers_are_dice=root.choice("modifiers", "points", "dice") == "dice",
        sheet=sheet,
        weapons=weapons,
        turns=_turns(root.table("turns"), names),
        check=_check(root.table("check"), names),
        attack=_attack(root.table("attack"), {**names, **of_target}),
        health=_health(root.table("health"), sheet, names),
        creatures=_rows(root.table("creatures")),
        conditions=_rows(root.table("conditions")),
        pages=tuple(map(_page, root.tables("rule", MAX_ROWS["rule"]))),
        labels=labels,
    )
    if mistakes:
        raise Mistakes(mistakes)
    return definition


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
    if _characters_to_parse(root.data) > MAX_TO_PARSE:
        message = _(
            "There are too many formulas and dice: keep them within {most} characters.", most=MAX_TO_PARSE
        )
        root.note(None, message)
    if len(root.mistakes) > before:
        raise Mistakes(root.mistakes)


def _characters_to_parse(data: Mapping[str, Any]) -> int:
    waiting: list[Any] = [data]
    count = 0
    while waiting:
        match waiting.pop():
            case str() as text:
                count += len(text)
            case list() as entries:
                waiting += entries
            case dict() as table:
                waiting += (it for key, it in table.items() if key not in _PROSE or not isinstance(it, str))
    return count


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
    if len(table.data) > MAX_ENTRIES:
        table.note(None, _("The list is too long: give {most} entries at most.", most=MAX_ENTRIES))
    flags = {}
    for key in list(table.data)[:MAX_ENTRIES]:
        with table.noting(key):
            check_key(key, (*_TAKEN_FLAGS, *map(str.lower, names)))
            flags[key] = table.text(key, most=_SUMMARY)
    return flags


def _test(section: Section, names: Names, roll: RollTemplate, flags: Mapping[str, str]) -> Test:
    vs = section.roll("vs", names)
    after = {**names, "natural": False, "margin": False}
    outcomes = []
    for outcome in section.tables("outcomes"):
        outcome.allow("name", "when")
        outcome.require("name", "when")
        outcomes.append(Outcome(outcome.text("name"), outcome.formula("when", after) or Formula("0")))
    critical, fumble = section.formula("critical", after), section.formula("fumble", after)
    return Test(roll, vs, section.switch("under"), critical, fumble, tuple(outcomes), flags)


def _check(check: Section, names: Names) -> Test:
    check.allow(*_TEST_KEYS)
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
    damage = attack.roll("damage", names) or RollTemplate("1d6", {})
    return AttackRules(
        test,
        attack.choice("ties", "attacker", "defender") == "defender",
        damage,
        attack.roll("critical_damage", names) or damage,
        attack.formula("armour", before),
        attack.roll("soak", before),
        flags,
    )


def _health(health: Section, sheet: Sheet, names: Names) -> HealthRules:
    health.allow("pools", "stages", "down", "dead", "loss", "triggers", "pyramid")
    down, dead = health.formula("down", names), health.formula("dead", names)
    loss = health.formula("loss", {**names, "amount": False})
    lost = {f"lost.{key}": False for key, it in sheet.keys.items() if it.holds == "pool"}
    triggers = tuple(_trigger(it, {**names, **lost, "amount": False}) for it in health.tables("triggers"))
    if "pyramid" in health:
        for key in ("pools", "stages"):
            if key in health:
                health.note(
                    key, _("{one} and {other} rule each other out: keep one.", one=key, other="pyramid")
                )
        return HealthRules((), (), _pyramid(health.table("pyramid"), names), down, dead, loss, triggers)
    pools = tuple(dict.fromkeys(health.words("pools"))) if "pools" in health else ("hp",)
    known = [key for key, it in sheet.keys.items() if it.holds == "pool"]
    for pool in pools:
        if pool not in known and "pools" in health:
            missing = _("Add {key} to the sheet, which makes that pool.", key=f"max_{pool}")
            health.note("pools", f"{unknown(pool, N_('pool'), known)} {missing}")
    if not pools:
        health.note("pools", _("Name at least one pool."))
    stages = []
    for stage in health.tables("stages"):
        stage.allow("name", "at", "modifier")
        stage.require("name", "at")
        at, modifier = (stage.formula(key, names) or Formula("0") for key in ("at", "modifier"))
        stages.append(HealthStage(stage.text("name"), at, modifier))
    return HealthRules(pools, tuple(stages), None, down, dead, loss, triggers)


def _trigger(trigger: Section, names: Names) -> Trigger:
    trigger.allow("when", "effect", "save", "rounds")
    trigger.require("when", "effect")
    keys = {key: value for key, value in trigger.data.items() if key != "when"}
    return Trigger(trigger.formula("when", names) or Formula("0"), keys)


def _pyramid(pyramid: Section, names: Names) -> PyramidRules:
    pyramid.allow("circles", "thresholds", "modifiers", "names", "killed_above")
    pyramid.require("circles", "thresholds")
    circles, thresholds = pyramid.formulas("circles", names), pyramid.formulas("thresholds", names)
    levels = len(circles)
    modifiers = pyramid.formulas("modifiers", names) if "modifiers" in pyramid else (Formula("0"),) * levels
    titles = pyramid.words("names") if "names" in pyramid else usual_names(levels)
    if "circles" in pyramid and not levels:
        pyramid.note("circles", _("Give at least one level."))
    for key, entries in (("thresholds", thresholds), ("modifiers", modifiers), ("names", titles)):
        if levels and key in pyramid and len(entries) != levels:
            pyramid.note(key, _("There are {n} levels in circles: give one entry for each.", n=levels))
    killed_above = pyramid.formula("killed_above", names) or Formula(str(MAX_NUMBER))
    return PyramidRules(titles, circles, thresholds, modifiers, killed_above)


def _rows(table: Section) -> dict[str, Mapping[str, Any]]:
    for row_id in table.data:
        check_row(table, row_id)
    return {row_id: table.table(row_id).data for row_id in table.data}


def _page(rule: Section) -> Mapping[str, Any]:
    rule.allow("title", "text", "aka")
    rule.require("title", "text")
    return {"title": rule.text("title"), "text": rule.text("text", most=MAX_TEXT), "aka": rule.words("aka")}
