"""A campaign: fights in order, and the party that goes from one to the next."""

from gmconsole.campaign.campaign import Campaign, CampaignFight
from gmconsole.campaign.forecast import Forecast

__all__ = ["Campaign", "CampaignFight", "Forecast"]
