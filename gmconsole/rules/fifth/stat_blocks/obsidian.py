"""The `statblock` blocks of Obsidian's Fantasy Statblocks, and notes whose front matter is a stat block."""

import re
from collections.abc import Iterator, Mapping

from gmconsole.i18n import Refusal, _
from gmconsole.rules.fifth.stat_blocks.block import Feature, Section, StatBlock, tidy
from gmconsole.rules.fifth.stat_blocks.fields import tables_in, text_of
from gmconsole.rules.fifth.stat_blocks.head import for_another_game
from gmconsole.rules.fifth.stat_blocks.safe_yaml import load_yaml
from gmconsole.rules.fifth.stat_blocks.vocabulary import SCORES

_FENCE = re.compile(r"^([> \t]{0,20})(?:```|~~~)+ ?statblock[ \t]*$", re.MULTILINE)
_FENCE_END = re.compile(r"^[> \t]{0,20}(?:```|~~~)", re.MULTILINE)
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)\n---", re.DOTALL)
_IS_STAT_BLOCK = re.compile(r"""^statblock: *["']?true""", re.MULTILINE)
_NAME = re.compile(r"""^(?:name|monster): *["']?([^"'\n]{1,80})""", re.MULTILINE)
_OTHER_LAYOUT = re.compile(
    r"pathfinder|pf ?[12]|starfinder|13th|fate|bunkers|daggerheart|cthulhu|savage|shadowdark|\bosr\b|\bose\b|age\b",
    re.IGNORECASE,
)
_OTHER_GAMES_KEYS = {"fage_stats", "abilityMods", "abilities_top", "aspects", "stress", "thac0"}
_LINES = {
    **{key: key for key in ("ac", "hp", "hit_dice", "speed", "senses", "languages", "cr", "gear")},
    "initiative": "initiative",
    "damage_resistances": "resist",
    "damage_vulnerabilities": "vulnerable",
    "damage_immunities": "immune",
    "condition_immunities": "condition_immune",
    "legendary_description": "legendary",
}
_SECTIONS: dict[str, Section] = {
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
    "mythic_actions": "legendary",
    "lair_actions": "lair",
    "regional_effects": "trait",
}


def has_yaml_blocks(text: str) -> bool:
    return next(_sources(text), None) is not None


def yaml_blocks(text: str, note_name: str) -> Iterator[StatBlock]:
    """A block without a name takes that of its note if it is the front matter."""
    for source, is_front_matter in _sources(text):
        try:
            data, overridden = load_yaml(source)
            block = _block(data if isinstance(data, dict) else {}, note_name if is_front_matter else "")
        except Refusal as refusal:
            name = _NAME.search(source)
            yield StatBlock(tidy(name[1]) if name else "", problem=str(refusal))
        else:
            block.warnings += [
                _("“{key}” is given twice; the last is used.", key=tidy(it)[:40]) for it in overridden
            ]
            yield block


def _sources(text: str) -> Iterator[tuple[str, bool]]:
    if (front := _FRONT_MATTER.match(text)) and _IS_STAT_BLOCK.search(front[1]):
        yield front[1], True
    for fence in _FENCE.finditer(text):
        end = _FENCE_END.search(text, fence.end())
        lines = text[fence.end() + 1 : end.start() if end else None].split("\n")
        # A block within a callout has the callout's marks on every line.
        yield "\n".join(line.removeprefix(fence[1]).removeprefix(fence[1].rstrip()) for line in lines), False


def _block(data: Mapping[str, object], default_name: str) -> StatBlock:
    base = text_of(data.get("monster") or data.get("creature") or data.get("extends"))
    block = StatBlock(text_of(data.get("name")) or base or default_name, base=base)
    stats = data.get("stats")
    scores = stats if isinstance(stats, list) else []
    is_other_game = any(data.get(key) for key in _OTHER_GAMES_KEYS) or len(scores) not in (0, len(SCORES))
    if is_other_game or _OTHER_LAYOUT.search(text_of(data.get("layout"))):
        raise Refusal(for_another_game())
    if not block.name:
        raise Refusal(_("It has no name: give it one."))
    block.lines = {line: text_of(data.get(key)) for key, line in _LINES.items()}
    block.lines |= dict(zip(SCORES, map(text_of, scores), strict=False))
    block.lines |= {"saves": _pairs(data.get("saves")), "skills": _pairs(data.get("skillsaves"))}
    size, kind, subtype, alignment = (
        text_of(data.get(it)) for it in ("size", "type", "subtype", "alignment")
    )
    block.lines["kind"] = f"{size} {kind}{f' ({subtype})' if subtype else ''}, {alignment}".strip(", ")
    for key, section in _SECTIONS.items():
        for power in (*tables_in(data.get(key)), *tables_in(data.get(f"{key}+"))):
            block.add(section, text_of(power.get("name")), text_of(power.get("desc"), " "))
        block.removed += tuple(text_of(power.get("name")) for power in tables_in(data.get(f"{key}-")))
    if spells := _spell_lines(data.get("spells")):
        block.features.append(Feature("trait", "Spellcasting", spells))
    return block


def _pairs(value: object) -> str:
    """`- dexterity: 4`, or `- name: Stealth` with a `desc`."""
    pairs = []
    for table in tables_in(value):
        items = [(table["name"], table.get("desc"))] if "name" in table else list(table.items())
        pairs += [f"{text_of(name)} {text_of(bonus)}" for name, bonus in items if text_of(bonus)]
    return ", ".join(pairs) or text_of(value)


def _spell_lines(value: object) -> str:
    lines = []
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, dict):
            lines += [f"{text_of(heading)}: {text_of(spells)}" for heading, spells in item.items()]
        else:
            lines.append(tidy(item) if isinstance(item, str) else "")
    return " ".join(filter(None, lines))
