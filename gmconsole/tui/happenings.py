"""Moved to `step_targets`."""

from gmconsole.tui.step_targets import last_hurt

__all__ = ["last_hurt"]
