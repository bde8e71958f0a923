"""Reading `[health]`: pools or a pyramid, and what a blow does beside emptying them."""

import re

from gmconsole.dice.labels import checked_label
from gmconsole.engine.wound_pyramid import usual_names
from gmconsole.i18n import N_, _, unknown
from gmconsole.model.limits import MAX_NUMBER
from gmconsole.rules.game_file.definition import HealthRules, HealthStage, PyramidRules, Sheet, Trigger
from gmconsole.rules.game_file.formula import Formula
from gmconsole.rules.game_file.section import MAX_SUMMARY, Section, check_key
from gmconsole.rules.game_file.template import Names


def read_health(health: Section, sheet: Sheet, names: Names) -> HealthRules:
    health.allow("pools", "stages", "down", "dead", "loss", "triggers", "types", "pyramid")
    known = [key for key, it in sheet.keys.items() if it.holds == "pool"]
    after_a_blow = {**names, "amount": False, **{f"lost.{pool}": False for pool in known}}
    has_pyramid = "pyramid" in health
    for key in ("pools", "stages"):
        if has_pyramid and key in health:
            health.note(key, _("{one} and {other} rule each other out: keep one.", one=key, other="pyramid"))
    return HealthRules(
        pools=() if has_pyramid else _pools(health, "pools", known) if "pools" in health else ("hp",),
        stages=() if has_pyramid else tuple(_stage(it, names) for it in health.tables("stages")),
        pyramid=_pyramid(health.table("pyramid"), names) if has_pyramid else None,
        down=_fall(health, "down", names, known),
        dead=_fall(health, "dead", names, known),
        loss=health.formula("loss", {**names, "amount": False}),
        triggers=tuple(_trigger(it, after_a_blow) for it in health.tables("triggers")),
        types=_types(health.table("types"), known),
    )


def _fall(health: Section, key: str, names: Names, pools: list[str]) -> Formula | None:
    """The formula for being down or dead."""
    formula = health.comparison(key, names, "hp == 0")
    below_zero = re.match(r"(\w+) ?(?:<= ?-|< ?-|== ?-|< ?0$)", formula.text) if formula else None
    if below_zero and below_zero[1] in pools:
        health.note(key, _("A pool never goes below 0: add a second one to pools for what lies below."))
    return formula


def _pools(section: Section, key: str, known: list[str]) -> tuple[str, ...]:
    pools = tuple(dict.fromkeys(section.words(key)))
    for pool in pools:
        if pool not in known:
            missing = _("Add {key} to the sheet, which makes that pool.", key=f"max_{pool}")
            section.note(key, f"{unknown(pool, N_('pool'), known)} {missing}")
    if not pools:
        section.note(key, _("Name at least one pool."))
    return pools


def _types(table: Section, known: list[str]) -> dict[str, tuple[str, ...]]:
    types = {}
    for key in table.first_keys():
        with table.noting(key):
            check_key(key, ())
            types[checked_label(key)] = _pools(table, key, known)
    return types


def _stage(stage: Section, names: Names) -> HealthStage:
    stage.allow("name", "at", "modifier")
    stage.require("name", "at")
    at, modifier = (stage.formula(key, names) or Formula("0") for key in ("at", "modifier"))
    return HealthStage(stage.text("name"), at, modifier)


def _trigger(trigger: Section, names: Names) -> Trigger:
    trigger.allow("when", "effect", "save", "rounds", "remind")
    keys = {key: trigger.data[key] for key in ("effect", "save", "rounds") if key in trigger}
    trigger.require("when", *(["effect"] if keys or "remind" not in trigger else []))
    when = trigger.formula("when", names) or Formula("0")
    return Trigger(when, keys, trigger.text("remind", most=MAX_SUMMARY))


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
