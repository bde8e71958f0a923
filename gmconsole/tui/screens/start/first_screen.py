"""What a file opens as, when it may be either a saved fight or a campaign."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from textual.screen import Screen

from gmconsole.fight import Fight
from gmconsole.storage.campaigns import is_campaign
from gmconsole.tui.screens.opening import fight_or_offer


def fight_or_screen(path: Path) -> Fight | Callable[[], Screen[Any]]:
    """The fight, or else a function that makes the screen to show instead, such as the campaign's."""
    if is_campaign(path):
        from gmconsole.tui.screens.campaign.screen import CampaignScreen

        return partial(CampaignScreen, path)
    return fight_or_offer(path)
