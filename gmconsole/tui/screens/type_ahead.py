"""Finding a row or a choice by the first letters typed."""

from collections.abc import Sequence

from gmconsole.i18n import fold
from gmconsole.i18n.keyboard_layouts import handle_twin


def seek(typed: str, choices: Sequence[tuple[str, str]]) -> int | None:
    """Among pairs of a handle and a label: a whole handle, else the start of a label, else that of a handle.

    >>> seek("g2", [("g1", "Goblin 1"), ("g2", "Goblin 2")])
    1
    """
    handles = [fold(handle) for handle, _label in choices]
    labels = [fold(label) for _handle, label in choices]
    for wanted in filter(None, (fold(typed), handle_twin(typed))):
        if wanted in handles:
            return handles.index(wanted)
        for place, name in enumerate((*labels, *handles)):
            if name.startswith(wanted):
                return place % len(choices)
    return None
