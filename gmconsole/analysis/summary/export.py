"""The summary and the story of a fight as one document, in Markdown or plain text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Protocol

from rich.cells import cell_len

from gmconsole.analysis.summary import report
from gmconsole.analysis.summary.recap import recap
from gmconsole.analysis.summary.tallies import Summary, summary_of
from gmconsole.display.columns import lined_up, padded
from gmconsole.display.log import Line, lines_of
from gmconsole.engine.ruleset import RuleSet
from gmconsole.i18n import _, translate
from gmconsole.model import events as ev
from gmconsole.model.history import History

_CHART_WIDTH = 20
# Signs that mean something anywhere, what would begin a list, and what forums turn into links or emoji.
_MARKUP = re.compile(r"[\\`*_\[\]|#~^${}@]|^[-+=](?!\d)|:(?=\S)(?!\d\d\b)|(?<=www)\.", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


class _Format(Protocol):
    def heading(self, text: str, level: int) -> str: ...

    def paragraph(self, text: str) -> str: ...

    def table(self, columns: Sequence[report.Column]) -> str: ...

    def item(self, text: str, nested: bool = False, strong: bool = False) -> str: ...


class _Text:
    def heading(self, text: str, level: int) -> str:
        return f"{text}\n{('=' if level == 1 else '-') * cell_len(text)}"

    def paragraph(self, text: str) -> str:
        return text

    def table(self, columns: Sequence[report.Column]) -> str:
        return "\n".join(lined_up(_rows(columns), _number_places(columns)))

    def item(self, text: str, nested: bool = False, strong: bool = False) -> str:
        return text if strong else f"    {text}" if nested else f"  {text}"


class _Markdown:
    def heading(self, text: str, level: int) -> str:
        return f"{'#' * level} {self.paragraph(text)}"

    def paragraph(self, text: str) -> str:
        return escape(_LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip())), quote=False)

    def table(self, columns: Sequence[report.Column]) -> str:
        # A table's cell drops leading spaces, which in the chart are the rounds before joining.
        rows = [[self.paragraph(re.sub("^ +", _dots, cell)) for cell in row] for row in _rows(columns)]
        rows.insert(1, ["--:" if column.is_number else "---" for column in columns])
        return "\n".join(f"| {' | '.join(row)} |" for row in padded(rows, _number_places(columns)))

    def item(self, text: str, nested: bool = False, strong: bool = False) -> str:
        text = self.paragraph(text)
        return f"- **{text}**" if strong else f"    - {text}" if nested else f"- {text}"


FORMATS: dict[str, _Format] = {"markdown": _Markdown(), "text": _Text()}


def export(
    rules: RuleSet,
    history: History,
    form: str = "markdown",
    *,
    players: bool = False,
    bars: str = report.BARS,
) -> str:
    """The report of a fight as it stands, in one of `FORMATS` or as a "recap". Undone steps are no part of it."""
    if form == "recap":
        return recap(rules, history, players=players)
    summary, page = summary_of(rules, history, players=players), FORMATS[form]
    state = summary.state
    blocks = [
        page.heading(state.title or _("A fight"), 1),
        page.paragraph(f"{translate(rules.title) or state.rules} · {report.length(summary)}"),
    ]
    if summary.tallies:
        blocks.append(page.table(report.columns(summary, _CHART_WIDTH, players=players, bars=bars)))
        blocks.append(page.paragraph(report.legend(summary, players=players)))
    for heading, items in report.sections(rules, summary, players=players):
        blocks += [page.heading(heading, 2), "\n".join(map(page.item, items))]
    for heading, lines in _chapters(summary):
        if lines:
            blocks += [page.heading(heading, 2), "\n".join(_items(lines, page))]
    return "\n\n".join(blocks) + "\n"


def _chapters(summary: Summary) -> list[tuple[str, list[Line]]]:
    """The log, cut where each round begins and after the end."""
    chapters: list[tuple[str, list[Line]]] = [(_("Before the fight"), [])]
    for step in summary.steps:
        start = 0
        for place, event in enumerate(step.events):
            if isinstance(event, ev.RoundBegun):
                chapters[-1][1].extend(lines_of(step.events[start:place], summary.state))
                chapters.append((report.round_name(event.round, summary), []))
                start = place
        chapters[-1][1].extend(lines_of(step.events[start:], summary.state))
        if ev.PhaseBegun("over") in step.events:
            chapters.append((_("After the fight"), []))
    return [(heading, [line for line in lines if line.kind != "round"]) for heading, lines in chapters]


def _items(lines: Iterable[Line], page: _Format) -> Iterator[str]:
    has_headline = False
    for line in lines:
        yield page.item(line.text.strip(), line.kind == "detail" and has_headline, line.kind == "turn")
        has_headline = has_headline or line.kind != "detail"


def _rows(columns: Sequence[report.Column]) -> list[Sequence[str]]:
    return list(zip(*([column.heading, *column.cells] for column in columns), strict=True))


def _number_places(columns: Sequence[report.Column]) -> set[int]:
    return {place for place, column in enumerate(columns) if column.is_number}


def _dots(spaces: re.Match[str]) -> str:
    return "·" * len(spaces[0])
