"""The log of any step of a history, undo, redo and amend included."""

from gmconsole.display.log import Line, lines_of
from gmconsole.display.mob_lines import merged_for_mobs
from gmconsole.display.spans import Span
from gmconsole.i18n import _
from gmconsole.model.history import History
from gmconsole.model.state import State
from gmconsole.model.step import Step


def log_of(step: Step, history: History, state: State) -> list[Line]:
    """`state` is any that knows everyone in the step by name."""
    if step.kind == "do":
        return _lines(step, state) or [Line([Span(one_line(step))], "head")]
    if step.kind == "amend":
        amended, *later = step.redone
        lines = [_notice(_("Amended step {step}: {command}", step=amended.number, command=one_line(amended)))]
        lines += _lines(amended, state)
        for again in later:
            if any(getattr(event, "anew", False) for event in again.events):
                lines += [
                    _notice(_("Step {step} needed new dice", step=again.number)),
                    *_lines(again, state),
                ]
        return lines
    subject = history.subject_of(step)
    values = {"step": subject.number, "command": one_line(subject)}
    if step.kind == "undo":
        return [_notice(_("Undid step {step}: {command}", **values))]
    return [_notice(_("Redid step {step}: {command}", **values))]


def one_line(step: Step) -> str:
    return step.command.replace("\n", "; ")


def _lines(step: Step, state: State) -> list[Line]:
    return merged_for_mobs(lines_of(step.events, state), state)


def _notice(text: str) -> Line:
    return Line([Span(text, "forced")], "head")
