"""Stat blocks as they are printed, in the layout of 2014 or 2024: text copied from a PDF or a web page."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from gmconsole.i18n import _
from gmconsole.rules.fifth.stat_blocks.actions import ATTACK, TERSE_ATTACK
from gmconsole.rules.fifth.stat_blocks.block import LEGENDARY_USES, Feature, Section, StatBlock, tidy
from gmconsole.rules.fifth.stat_blocks.head import LABEL, LABEL_IN_ANY_CASE, read_head
from gmconsole.rules.fifth.stat_blocks.spellcasting import SPELL_LIST
from gmconsole.rules.fifth.stat_blocks.titles import read_title
from gmconsole.rules.fifth.stat_blocks.vocabulary import SIZE, pattern

MAX_LINE = 20_000
_MAX_HEAD_LINES = 120
_NAME_WITHIN = 8
_SECTIONS: dict[str, Section] = {
    "traits": "trait",
    "specialtraits": "trait",
    "actions": "action",
    "bonusactions": "bonus",
    "reactions": "reaction",
    "legendaryactions": "legendary",
    "mythicactions": "legendary",
    "lairactions": "lair",
}
"""By their headings without spaces, which a PDF puts in at random."""
_KIND = re.compile(rf"{SIZE}(?: or {SIZE})? ?[a-z][^.:]{{2,120}}", re.IGNORECASE)
_ARMOUR_OR_HEALTH = pattern(r"(?:armou?r class|AC|hit points|HP):? [0-9]")
MENTION = re.compile(r"armou?r ?class|hit ?points|\b(?:AC|HP)", re.IGNORECASE)
"""A text without it holds no block."""
_HEALTH = re.compile(r"\b(?:Hit ?[Pp]oints|HIT POINTS|HP|hp [0-9]|Speed|STR)")
_PAGE_FURNITURE = re.compile(
    r"(?:[0-9]+ )?System Reference Document [0-9.]+(?: [0-9]+)?|Not for resale\..*|Page [0-9]+(?: of [0-9]+)?"
)
_WORD = r"[A-Z][\w'/-]*"
_SMALL = r"(?:of|the|and|or|with|in|to|from|a|an|on|for|by|at|as|into)"
_TITLE = rf"{_WORD}(?:,? (?:{_SMALL} ){{0,2}}{_WORD}){{0,5}}(?: ?\([^()]{{1,80}}\))?"
_TITLED = re.compile(
    rf"(?P<title>{_TITLE})(?:\.|:(?= ?(?:Melee|Ranged|\+[0-9]+ to hit))) ?(?P<text>[^a-z].*|)"
)
_TITLE_START = re.compile(rf"{_WORD}(?: {_WORD}| {_SMALL}){{0,2}}(?: \([^()]*)?")
_RUN_IN = re.compile(
    rf"(?<=\.) ?(?={_TITLE}\. ?(?:(?:Melee|Ranged) ?(?:or|Weapon|Spell|Attack)))"
    r"|(?<=\.) (?=(?:Bonus |Legendary )?Actions$|Reactions$)"
    r"|(?<=^Actions) (?=[A-Z])|(?<=^Legendary Actions) (?=[A-Z])"
)
_HEADING = re.compile(rf"{_TITLE}(?::.{{0,40}})?")
_GROUP_AND_NAME = re.compile(r"(?P<group>.+) (?P<name>\w+ (?P=group))")


class Line(NamedTuple):
    text: str
    """Empty for a blank line."""
    title: str = ""
    """The title of the trait or action that begins here, where the format marks it."""
    is_heading: bool = False


def plain_lines(text: str) -> Iterator[Line]:
    lines = (tidy(line[:MAX_LINE]) for line in text.splitlines())
    kept = (line for line in lines if not _PAGE_FURNITURE.fullmatch(line))
    return (Line(part) for line in kept for part in _RUN_IN.split(line))


def find_blocks(all_lines: Iterable[Line]) -> Iterator[StatBlock]:
    lines = list(all_lines)
    starts = list(block_starts(lines))
    names = [_name_before(lines, start, earlier) for earlier, start in pairwise([-1, *starts])]
    ends = [*(place for place, _name in names[1:]), len(lines)]
    for start, (_place, name), end in zip(starts, names, ends, strict=False):
        yield _read_block(name, lines[start:end])


def block_starts(lines: Iterable[Line]) -> Iterator[int]:
    """The place of each line that gives a size and type, or of the armour class in a block without that."""
    filled = [(place, line.text) for place, line in enumerate(lines) if line.text]
    in_block_until = 0
    for order, (place, text) in enumerate(filled):
        is_kind = _KIND.fullmatch(text)
        if order < in_block_until or not (is_kind or _ARMOUR_OR_HEALTH.match(text)):
            continue
        following = [later for _place, later in filled[order + 1 : order + 5]]
        if is_kind:
            head = takewhile(lambda later: not _KIND.fullmatch(later), following[:3])
            begins = any(map(_ARMOUR_OR_HEALTH.match, head))
        else:
            begins = text[0] in "Aa" and any(map(_HEALTH.search, (text, *following)))
        if begins:
            in_block_until = order + 5
            yield place


def _name_before(lines: Sequence[Line], start: int, earlier_start: int) -> tuple[int, str]:
    """The place and text of the name above a block; the block's own place and "" if there is none."""
    for place in range(start - 1, max(earlier_start, start - _NAME_WITHIN), -1):
        text = lines[place].text
        if not text or (LABEL.match(text) and re.search("[0-9]", text)) or re.match("XP|Init ", text):
            continue
        if len(text) > 80 or text.endswith((".", ":")) or lines[place].title:
            break
        grouped = _GROUP_AND_NAME.fullmatch(text)
        name = grouped["name"] if grouped else text
        return place, name.title() if name.isupper() else name
    return start, ""


def _read_block(name: str, lines: Sequence[Line]) -> StatBlock:
    block, first_line = StatBlock(name), lines[0].text
    if _KIND.fullmatch(lines[0].text):
        block.lines["kind"], lines = lines[0].text, lines[1:]
    body_at = _head_length(lines)
    read_head(block, [line.text for line in lines[:body_at] if line.text])
    _read_body(block, lines[body_at:])
    if not name:
        block.name = first_line[:60]
        block.problem = block.problem or _("It has no name: put one on the line above it.")
    return block


def _head_length(lines: Sequence[Line]) -> int:
    past_challenge = False
    for place, line in enumerate(lines[:_MAX_HEAD_LINES]):
        is_labelled = LABEL_IN_ANY_CASE.match(line.text) and not _is_feature_like_label(line.text)
        is_feature = line.title or (not is_labelled and (it := _TITLED.fullmatch(line.text)) and it["text"])
        if is_feature or _section_of(line) or line.is_heading:
            return place
        if past_challenge and line.text and not is_labelled and not re.match(r"[(0-9+]|XP|PB|or ", line.text):
            return place
        past_challenge = past_challenge or any(it.lastgroup == "cr" for it in LABEL.finditer(line.text))
    return min(len(lines), _MAX_HEAD_LINES)


def _is_feature_like_label(text: str) -> bool:
    """Titles such as "Acid Absorption. …" and "Speed Burst. …" only begin like labels."""
    found = _TITLED.fullmatch(text)
    return (
        found is not None
        and len(found["text"]) > 20
        and not re.search("[0-9]", found["title"].partition("(")[0])
    )


def _section_of(line: Line) -> Section | None:
    return None if line.title else _SECTIONS.get(line.text.lower().replace(" ", "").rstrip(":"))


def _read_body(block: StatBlock, lines: Sequence[Line]) -> None:
    section: Section = "trait"
    paragraphs: list[tuple[Section, str, list[str]]] = []
    words: list[str] = []  # Of the paragraph under way, which may be one that is not kept.
    after_blank = False
    for line in _with_titles_whole(lines):
        if not line.text and not line.title:
            after_blank = True
            continue
        titled = (line.title, line.text) if line.title else _guess_title(line.text, words)
        if heading := _section_of(line):
            section, words = heading, []
        elif not titled and (uses := LEGENDARY_USES.search(line.text[:120])):
            section, words = "legendary", [line.text]
            block.lines["legendary"] = uses[0]
        elif line.is_heading or (after_blank and not titled and _ends_block(line.text, words)):
            break
        elif titled:
            words = [titled[1]]
            paragraphs.append((section, titled[0], words))
        elif not words:
            words = [line.text]
            paragraphs.append(("trait", "Lair Actions" if section == "lair" else "Notes", words))
        elif not line.text.isdigit() or not words[-1].endswith("."):  # A number alone is a page's.
            words.append(line.text)
        after_blank = False
    block.features = [Feature(section, title, _joined(words)) for section, title, words in paragraphs]


def _with_titles_whole(lines: Sequence[Line]) -> Iterator[Line]:
    """A narrow column breaks a title: "Magic", then "Resistance. The…"."""
    place = 0
    while place < len(lines):
        line, before = lines[place], lines[place - 1].text if place else "."
        place += 1
        is_start = before.endswith(".") and not (line.title or line.is_heading or _section_of(line))
        if is_start and place < len(lines) and _TITLE_START.fullmatch(line.text):
            whole = f"{line.text} {lines[place].text}"
            if _TITLED.fullmatch(whole):
                line, place = Line(whole), place + 1
        yield line


def _guess_title(text: str, words: Sequence[str]) -> tuple[str, str] | None:
    """A line that was broken before "Cone." or "Hit Points." begins no feature: the last must have ended."""
    found = _TITLED.fullmatch(text)
    if found is None:
        return None
    has_ended = not words or words[-1].endswith((".", "!", ":")) or _in_spell_list(words)
    is_attack = ATTACK.match(found["text"]) or (
        TERSE_ATTACK.match(found["text"]) and "Attack" not in found["title"]
    )
    is_certain = is_attack or read_title(found["title"]).has_limits
    return (found["title"], found["text"]) if has_ended or is_certain else None


def _ends_block(text: str, words: Sequence[str]) -> bool:
    has_ended = not words or words[-1].endswith(".") or _in_spell_list(words)
    return has_ended and bool(_HEADING.fullmatch(text)) and not re.match("Hit|Failure|Success|At Will", text)


def _in_spell_list(words: Sequence[str]) -> bool:
    return not words[-1].endswith(",") and any(SPELL_LIST.search(line) for line in words[-3:])


def _joined(words: Sequence[str]) -> str:
    """The lines of a paragraph as one. A hyphen at a line's end splits a word, or is part of "60-foot"."""
    text = re.sub(r"(?<=[a-z])-\n(?=[a-z])(?!wide|long|radius|high|shift|level)", "", "\n".join(words))
    return " ".join(re.sub(r"(?<=\w-)\n", "", text).split())
