"""From the text of a game file to its game. Rows are read as the commands that use them would read them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import tomli
from attrs import evolve

from gmconsole.engine.checks import Check
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import read_sheet
from gmconsole.engine.schema.tables import Row, abilities_from, as_values, counters_from, make_tables
from gmconsole.engine.schema.value_types import Name, Switch, Who, as_text
from gmconsole.i18n import N_, Refusal, _, unknown
from gmconsole.model.limits import MAX_ABILITIES, MAX_COUNTERS, MAX_NUMBER
from gmconsole.model.state import Ability, Counter, State, Value, Values
from gmconsole.rules.game_file.fields import default_sheet
from gmconsole.rules.game_file.game import RECOVER, FileGame
from gmconsole.rules.game_file.reader import read_definition
from gmconsole.rules.game_file.section import MAX_TEXT, Mistake, Mistakes, Section
from gmconsole.rules.game_file.sheet_reader import about

MAX_BYTES = 1024 * 1024
_MAX_DOTS = 8
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{_MAX_DOTS + 1}}}"""
)
"""The time and memory that TOML takes to parse a key grow with the square of its dots."""


class TooDeep(Refusal):
    """A file that must not be handed to the TOML parser."""

    def __init__(self, line: int) -> None:
        super().__init__(_("A key has too many dots: use {most} at most.", most=_MAX_DOTS))
        self.line = line


@lru_cache(maxsize=16)
def game_from(game_id: str, text: str, bundled: bool = False) -> FileGame:
    """Raises `Mistakes` with all that is wrong. Saves do not hold the text of a `bundled` game."""
    mistakes: list[Mistake] = []
    definition = read_definition(_parsed(text), mistakes)
    if any(mistake.keys[:1] == ("weapons",) for mistake in mistakes):
        raise Mistakes(mistakes)  # No game can be made to check the other rows against.
    weapons = {"weapons": definition.weapons.rows} if definition.weapons.rows else {}
    book = make_tables({"sheets": {"default": default_sheet(definition)}, **weapons})
    source = "" if bundled else text
    scene = Scene(bare := FileGame(game_id, book, definition, source), State(game_id), quiet=True)
    conditions = {
        name: _condition(Section(row, ("conditions", name), mistakes), bare, scene)
        for name, row in definition.conditions.items()
    }
    creatures = {
        row_id: _creature(Section(row, ("creatures", row_id), mistakes), row_id, bare, scene)
        for row_id, row in definition.creatures.items()
    }
    triggers = tuple(
        evolve(it, keys=_trigger_keys(Section(it.keys, ("health", "triggers", place), mistakes), bare, scene))
        for place, it in enumerate(definition.health.triggers)
    )
    if mistakes:
        raise Mistakes(mistakes)
    definition = evolve(
        definition, health=evolve(definition.health, triggers=triggers), conditions=conditions
    )
    return FileGame(game_id, {**book, "creatures": creatures}, definition, source)


def _parsed(text: str) -> Mapping[str, Any]:
    if len(text) > MAX_BYTES:
        raise Refusal(_("A game file holds 1 MiB at most: shorten it."))
    if found := _DEEP_KEY.search(text):
        raise TooDeep(text.count("\n", 0, found.start()) + 1)
    try:
        return tomli.loads(text)
    except (ValueError, RecursionError):
        raise Refusal(_("This is not valid TOML: correct it.")) from None


def _plain(section: Section, key: str) -> str:
    """A value as it would be typed."""
    value = section.data[key]
    for it in value if isinstance(value, list) else [value]:
        if not isinstance(it, str | int):
            raise Refusal(_("This must be a whole number, text or a list of those."))
        if isinstance(it, int) and abs(it) > MAX_NUMBER:
            raise Refusal(_("Keep the number within {most}.", most=MAX_NUMBER))
    if len(text := as_text(value)) > MAX_TEXT:
        raise Refusal(_("Give 1 to {most} characters.", most=MAX_TEXT))
    return " ".join(text.split())


def _condition(row: Section, game: FileGame, scene: Scene) -> Values:
    effect = game.verbs_by_name["effect"]
    params = {name: it for it in (*effect.words[2:], *effect.keys) for name in (*it.aka, it.key)}
    params = {name: it for name, it in params.items() if not isinstance(it.kind, Who)}
    params[RECOVER] = evolve(params["ends"], key=RECOVER)
    flags = [flag.key for flag in effect.flags if flag.key != "force"]
    keys: dict[str, Value] = {}
    for key in row.data:
        with row.noting(key):
            if key == "text":
                keys[key] = " ".join(row.text(key, most=MAX_TEXT).split())
            elif key in flags:
                keys |= {key: 1} if Switch().read(_plain(row, key), scene) else {}
            elif key in params:
                keys[params[key].key] = params[key].kind.read(_plain(row, key), scene)
            else:
                raise unknown(key, N_("key"), (*params, *flags, "text"))
    for key in ("ends", RECOVER):
        _require_verdict(row, key, keys, game)
    return keys


def _trigger_keys(trigger: Section, game: FileGame, scene: Scene) -> Values:
    params = {param.key: param for param in game.verbs_by_name["ability"].keys}
    keys: dict[str, Value] = {}
    for key in trigger.data:
        with trigger.noting(key):
            keys[key] = params[key].kind.read(_plain(trigger, key), scene)
    _require_verdict(trigger, "save", keys, game)
    return keys


def _require_verdict(section: Section, key: str, keys: Values, game: FileGame) -> None:
    """Note a mistake if the check under `key` would have nothing to beat."""
    check = Check.parse(str(keys.get(key, "")))
    if check.stat and check.vs is None and game.definition.check_of(check.stat).vs is None:
        message = _(
            "“{key}={text}” has no number to beat: type it like {key}={text}:10.", key=key, text=check
        )
        section.note(key, message)


def _creature(row: Section, row_id: str, game: FileGame, scene: Scene) -> Row:
    sheet: dict[str, Value] = {}
    for key in row.data:
        if key not in (*Row.ABOUT, "abilities", "counters"):
            with row.noting(key):
                sheet |= _one_value(key, _plain(row, key), scene)
    # A stat block gives a pool by one number, which is its maximum too.
    sheet = {cap: sheet[pool] for pool, cap in game.caps.items() if sheet.get(pool)} | sheet
    abilities, counters = (
        _abilities(row.table("abilities"), game, scene),
        _counters(row.table("counters"), scene),
    )
    return Row("creatures", row_id, {**sheet, **as_values(about(row))}, abilities, counters)


def _one_value(key: str, text: str, scene: Scene) -> Values:
    try:
        return read_sheet({key: text}, scene)
    except Refusal as refusal:  # The mistake names the key already.
        raise Refusal(str(refusal).removeprefix(_("{key}: {reason}", key=key, reason=""))) from None


def _abilities(table: Section, game: FileGame, scene: Scene) -> tuple[Ability, ...]:
    abilities = []
    for name in table.first_keys(MAX_ABILITIES):
        keys = table.table(name)
        with table.noting(name):
            given = {key: value is not False and _plain(keys, key) for key, value in keys.data.items()}
            abilities.append(game.checked_ability(abilities_from({name: given})[0], scene))
    return tuple(abilities)


def _counters(table: Section, scene: Scene) -> tuple[Counter, ...]:
    counters = {}
    for name in table.first_keys(MAX_COUNTERS):
        entry, key = (table.table(name), "value") if isinstance(table.data[name], dict) else (table, name)
        if entry is not table:
            entry.allow("value", "refill")
        refill = entry.choice("refill", "turn", "rest") if entry is not table and "refill" in entry else ""
        if (value := entry.number(key)) < 0:
            entry.note(key, _("A counter cannot go below 0: give 0 or more."))
        with table.noting(name):
            counters[Name().read(name, scene)] = {"value": value, "refill": refill}
    return counters_from(counters)
