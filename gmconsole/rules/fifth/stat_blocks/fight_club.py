"""Fight Club's compendium XML. Each monster is parsed alone, so that a broken one does not spoil the rest."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from gmconsole.i18n import Refusal, _
from gmconsole.rules.fifth.stat_blocks.block import Feature, Section, StatBlock, tidy
from gmconsole.rules.fifth.stat_blocks.vocabulary import SCORES, SIZES

XML_START = re.compile(r"\s*<(?:\?xml|!DOCTYPE (?!html)|compendium\b|monster\b)")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_MONSTER_START = re.compile(r"(?=<monster[\s>])")
_NAME = re.compile(r"<name>([^<>]{1,80})<")
_LINES = {
    **{
        tag: tag
        for tag in ("ac", "hp", "speed", "senses", "languages", "cr", "resist", "vulnerable", "immune")
    },
    **{score: score for score in SCORES},
    "save": "saves",
    "skill": "skills",
    "conditionImmune": "condition_immune",
    "init": "initiative",
}
_SECTIONS: dict[str, Section] = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus",
    "reaction": "reaction",
    "legendary": "legendary",
}
_SIZES = {size[0].upper(): size for size in SIZES}
_ORDINALS = {1: "st", 2: "nd", 3: "rd"}
_LISTS_SPELLS = re.compile(r"(?:at will\)?|slots?\)|/day(?: each)?):", re.IGNORECASE)
_BONUS_ACTION = re.compile(r" ?\(Bonus Action\)", re.IGNORECASE)


def xml_blocks(text: str) -> Iterator[StatBlock]:
    prologue, *monsters = _MONSTER_START.split(_COMMENT.sub("", text))
    if "<!ENTITY" in prologue:
        raise Refusal(_("It declares XML entities, which are not read: remove its DOCTYPE."))
    if not monsters:
        raise Refusal(_("It is XML, but holds no monster as Fight Club writes it."))
    for number, source in enumerate(monsters, 1):
        try:
            yield _block(fromstring("".join(source.partition("</monster>")[:2])), number)
        except (ParseError, DefusedXmlException):
            name = _NAME.search(source)
            problem = _("Its XML is not well formed: look for an unclosed tag, or an & that is not &amp;.")
            yield StatBlock(tidy(name[1]) if name else f"#{number}", problem=problem)


def _block(monster: Element, number: int) -> StatBlock:
    block = StatBlock(_text(monster, "name"))
    if not block.name:
        return StatBlock(f"#{number}", problem=_("It has no name: give it one."))
    block.lines = {line: _text(monster, tag, "; ") for tag, line in _LINES.items()}
    size = _SIZES.get(_text(monster, "size")[:1].upper(), "")
    # After a comma outside brackets, the type goes on to name the book.
    kind = re.sub(r",[^()]*$", "", _text(monster, "type"))
    block.lines["kind"] = f"{size} {kind}, {_text(monster, 'alignment')}".strip(", ")
    for element in monster:
        if element.tag in _SECTIONS:
            _add_feature(block, element)
    _add_spells(block, _text(monster, "spells"), _text(monster, "slots"))
    if description := _text(monster, "description"):
        block.features.append(Feature("trait", "Description", description))
    return block


def _add_feature(block: StatBlock, element: Element) -> None:
    """An `<attack>` has no damage type, so the text is read instead."""
    section, title, text = _SECTIONS[element.tag], _text(element, "name"), _text(element, "text")
    if element.get("category") == "lair":
        section = "lair"
    if _BONUS_ACTION.search(title):
        section, title = "bonus", _BONUS_ACTION.sub("", title)
    recharge = _text(element, "recharge").upper()
    if recharge and "(" not in title:
        title += f" ({_limit(recharge)})"
    block.add(section, title, text)


def _limit(recharge: str) -> str:
    if re.fullmatch("D[2-6]", recharge):
        return f"Recharge {recharge[1]}"
    return "Recharges after a Short or Long Rest" if recharge in ("SHORT", "LONG") else recharge


def _add_spells(block: StatBlock, spells: str, slots: str) -> None:
    """Some files list the spells only in `<spells>`, and their `<slots>` from the first level up."""
    for place, feature in enumerate(block.features):
        if spells and feature.title == "Spellcasting" and not _LISTS_SPELLS.search(feature.text):
            counts = [it.strip() for it in slots.split(",") if it.strip().isdigit()]
            counts = counts[1:] if len(counts) == 10 and not slots.endswith(",") else counts[:9]
            levels = (
                f"{level}{_ORDINALS.get(level, 'th')} level ({count} slots):"
                for level, count in enumerate(counts, 1)
                if count != "0"
            )
            heading = "" if feature.text.endswith("prepared:") else " Prepared:"
            text = f"{feature.text}{heading} {spells} {' '.join(levels)}"
            block.features[place] = Feature(feature.section, feature.title, text.strip())


def _text(parent: Element, tag: str, separator: str = " ") -> str:
    return separator.join(filter(None, (tidy(child.text or "") for child in parent.findall(tag))))
