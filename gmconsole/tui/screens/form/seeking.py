"""Moved to `type_ahead`."""

from gmconsole.tui.screens.form.type_ahead import seek

__all__ = ["seek"]
