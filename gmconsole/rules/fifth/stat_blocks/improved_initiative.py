"""Improved Initiative's JSON: a list of creatures, one creature, or an export in the present or the old form."""

import json
import re
from collections.abc import Iterator

from gmconsole.i18n import Refusal, _
from gmconsole.rules.fifth.stat_blocks.block import Feature, Section, StatBlock
from gmconsole.rules.fifth.stat_blocks.fields import tables_in, text_of
from gmconsole.rules.fifth.stat_blocks.vocabulary import SCORES

JSON_START = re.compile(r'\s*(?:\[\s*){0,10000}\{\s*"|\s*\[\s*\[\s*\[')
_EXPORTED = re.compile(r"(?:ImprovedInitiative\.)?(?:Creatures|PersistentCharacters|PlayerCharacters)\.(.+)")
_LINES = {
    "Type": "kind",
    "Speed": "speed",
    "Senses": "senses",
    "Languages": "languages",
    "Challenge": "cr",
    "InitiativeModifier": "initiative_extra",
    "DamageVulnerabilities": "vulnerable",
    "DamageResistances": "resist",
    "DamageImmunities": "immune",
    "ConditionImmunities": "condition_immune",
}
_SECTIONS: dict[str, Section] = {
    "Traits": "trait",
    "Actions": "action",
    "BonusActions": "bonus",
    "Reactions": "reaction",
    "LegendaryActions": "legendary",
    "MythicActions": "legendary",
}


def json_blocks(text: str) -> Iterator[StatBlock]:
    data = _parse(text)
    if isinstance(data, dict) and "Name" not in data:
        records = [(found[1], it) for key, it in data.items() if (found := _EXPORTED.fullmatch(key))]
    else:
        records = [
            (f"#{number}", it) for number, it in enumerate(data if isinstance(data, list) else [data], 1)
        ]
    if not records:
        raise Refusal(_not_this_format())
    for label, record in records:
        try:
            yield _block(label, _parse(record) if isinstance(record, str) else record)
        except Refusal as refusal:
            yield StatBlock(text_of(label), problem=str(refusal))


def _parse(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise Refusal(_("It is nested too deeply to be a stat block.")) from None
    except json.JSONDecodeError as error:
        raise Refusal(
            _("It is not valid JSON at line {line}: mend it, or export it again.", line=error.lineno)
        ) from None
    except ValueError:  # A number of thousands of digits.
        raise Refusal(_not_this_format()) from None


def _not_this_format() -> str:
    return _("It is JSON, but not a creature as Improved Initiative writes it.")


def _block(label: str, record: object) -> StatBlock:
    if isinstance(record, dict) and isinstance(record.get("StatBlock"), dict):  # A player's character.
        record = record["StatBlock"]
    if not isinstance(record, dict) or not {"Name", "HP", "AC"} & record.keys():
        raise Refusal(_not_this_format())
    block = StatBlock(text_of(record.get("Name")), is_player=record.get("Player") == "player")
    if not block.name:
        return StatBlock(text_of(label), problem=_("It has no name: give it one."))
    block.lines = {line: text_of(record.get(key)) for key, line in _LINES.items()}
    block.lines |= {"hp": _with_notes(record.get("HP")), "ac": _with_notes(record.get("AC"))}
    block.lines |= {"saves": _bonuses(record.get("Saves")), "skills": _bonuses(record.get("Skills"))}
    for scores in tables_in(record.get("Abilities")):
        block.lines |= {score: text_of(scores.get(score.title())) for score in SCORES}
    for key, section in _SECTIONS.items():
        for power in tables_in(record.get(key)):
            title, usage = text_of(power.get("Name")), text_of(power.get("Usage")).strip("()")
            title = f"{title} ({usage})" if usage else title
            block.add(section, title, text_of(power.get("Content"), " "))
    if description := text_of(record.get("Description")):
        block.features.append(Feature("trait", "Description", description))
    if record.get("InitiativeAdvantage") is True:
        block.warnings.append(_("Its advantage on initiative is not applied."))
    return block


def _with_notes(value: object) -> str:
    if not isinstance(value, dict):
        return text_of(value)
    number, notes = text_of(value.get("Value")), text_of(value.get("Notes"))
    return number and (f"{number} {notes}" if notes.startswith("(") or not notes else f"{number} ({notes})")


def _bonuses(value: object) -> str:
    return ", ".join(f"{text_of(it.get('Name'))} {text_of(it.get('Modifier'))}" for it in tables_in(value))
