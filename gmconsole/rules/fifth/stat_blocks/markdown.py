"""Stat blocks in Markdown, as the SRD and both versions of Homebrewery write it: printed blocks with markup."""

import html
import re
from collections.abc import Iterator

from gmconsole.rules.fifth.stat_blocks.block import tidy
from gmconsole.rules.fifth.stat_blocks.head import LABEL_IN_ANY_CASE
from gmconsole.rules.fifth.stat_blocks.printed import MAX_LINE, Line
from gmconsole.rules.fifth.stat_blocks.spellcasting import SPELL_LIST
from gmconsole.rules.fifth.stat_blocks.vocabulary import SCORES

MARKUP = re.compile(r"\*\*(?:Armou?r Class|AC|Hit Points|HP)\b|^[> ]{0,4}#{1,4} \w", re.MULTILINE)
_TABLE_TAG = re.compile(r"\s?</?(?:table|thead|tbody|tr|th|td)\b[^<>]{0,200}>\s?")
_BREAK = re.compile(r"<br ?/?>")
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,200}>|!\[[^\[\]]{0,200}\]\([^()]{0,500}\)(?: ?\{[^{}]{0,500}\})?")
_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]]{1,200})\]\]|\[([^\[\]]{1,200})\]\([^()]{0,500}\)")
_QUOTE_AND_BULLET = re.compile(r"[> ]*(?:[-*+] )?")
_LAYOUT = re.compile(r"[-_*:| ]*|\{\{[\w,:%-]*|\\(?:page|column)\w*|```\w*")
_BOLD_START = re.compile(r"(?:\*\*[_*]?|_\*\*|___?)(?P<title>[^*_]{1,120})[*_]{2,3}(?P<text>.*)")
_EMPHASIS = re.compile(r"\*+|(?<![A-Za-z0-9])_+|_+(?![A-Za-z0-9])|::|\|")
_NOT_TITLES = (*SCORES, "hit", "failure", "success", "failure or success", "trigger", "response")


def markdown_lines(text: str) -> Iterator[Line]:
    open_blocks = 0
    for raw in _BREAK.sub("\n", text).splitlines():
        is_table = _TABLE_TAG.search(raw[:MAX_LINE])
        line = tidy(html.unescape(_TAG.sub(" ", _LINK.sub(r"\1\2", raw[:MAX_LINE]))))
        line = _QUOTE_AND_BULLET.sub("", line, count=1)
        open_blocks += line.startswith("{{") and "}}" not in line
        if line == "}}":
            open_blocks = max(0, open_blocks - 1)
            yield Line("" if open_blocks else line, is_heading=not open_blocks)
        elif line or not is_table:
            yield _line(line)


def without_markup(text: str) -> str:
    """The words of a line that may hold emphasis and links."""
    return _plain(_LINK.sub(r"\1\2", text))


def _line(text: str) -> Line:
    if _LAYOUT.fullmatch(text):
        return Line("")
    if text.startswith("#"):
        return Line(_plain(text.strip("# ")), is_heading=True)
    bold = _BOLD_START.fullmatch(text)
    title = bold["title"].strip(" .:") if bold else ""
    is_label = LABEL_IN_ANY_CASE.fullmatch(title) or SPELL_LIST.fullmatch(f"{title}:")
    if (
        bold is None
        or is_label
        or title.lower() in _NOT_TITLES
        or title[:1].isdigit()
        or not _plain(bold["text"])
    ):
        return Line(_plain(text))
    return Line(_plain(bold["text"]).lstrip(".: "), title)


def _plain(text: str) -> str:
    return " ".join(_EMPHASIS.sub(lambda found: " " * (found[0] in ("|", "::")), text).split())
