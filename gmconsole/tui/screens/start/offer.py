"""Moved to `opening`."""

from gmconsole.tui.screens.start.opening import Offer

__all__ = ["Offer"]
