"""A terminal console for the game master of a tabletop fight. Scripts start from `Fight`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gmconsole.commands.outcome import Outcome, Preview
    from gmconsole.fight import Fight
    from gmconsole.i18n import Refusal

__version__ = "1.1.0"
__all__ = ["Fight", "Outcome", "Preview", "Refusal", "__version__"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `gmconsole --version` and shell completion stay instant.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module("gmconsole.i18n" if name == "Refusal" else "gmconsole.fight"), name)
