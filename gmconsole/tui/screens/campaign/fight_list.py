"""The list of a campaign's fights, with the simulator's forecast beside each prepared one."""

from dataclasses import dataclass
from pathlib import Path

from textual import on, work
from textual.message import Message

from gmconsole.campaign import Campaign, CampaignFight, Forecast
from gmconsole.i18n import Refusal, _
from gmconsole.tui.background import background_job
from gmconsole.tui.rows import Piece, Row, cells, pad
from gmconsole.tui.widgets.item_list import ItemList

_SAFE, _RISKY = 0.85, 0.5
"""The party's chances of winning below which a forecast changes its colour."""


class FightList(ItemList[CampaignFight | None]):
    """A campaign's fights. An item that is None stands for the offer of a new fight."""

    @dataclass
    class Forecasted(Message):
        path: Path
        forecast: Forecast | Refusal

    def __init__(self, *, classes: str | None = None) -> None:
        super().__init__(self._fight_rows, classes=classes)
        self.forecasts: dict[Path, Forecast | Refusal] = {}
        self._title_width = 0

    def show_fights(self, campaign: Campaign, fights: list[CampaignFight | None], index: int = 0) -> None:
        self._title_width = max((cells(it.title) for it in fights if it), default=0)
        self.show(fights, index)
        prepared = [it for it in fights if it and it.role == "prepared" and not it.problem]
        self._forecast(campaign, [it for it in prepared if it.path not in self.forecasts])

    @work(thread=True, exclusive=True)
    def _forecast(self, campaign: Campaign, fights: list[CampaignFight]) -> None:
        with background_job(self) as pause:
            for fight in fights:
                try:
                    forecast: Forecast | Refusal = campaign.forecast(fight, progress=lambda _done: pause())
                except Refusal as refusal:
                    forecast = refusal
                pause()
                self.post_message(self.Forecasted(fight.path, forecast))

    @on(Forecasted)
    def _show_forecast(self, forecasted: Forecasted) -> None:
        self.forecasts[forecasted.path] = forecasted.forecast
        self.redraw()

    def _fight_rows(self, fight: CampaignFight | None, width: int) -> list[Row]:
        if fight is None:
            return [[("+ " + _("A new fight"), "accent")]]
        mark, style = {"played": ("✓", "quiet"), "current": ("▶", "title")}.get(fight.role, ("○", "strong"))
        title = pad(fight.title, min(self._title_width, width * 2 // 5))
        return [[(f"{mark} {title}  ", style), self._remark(fight)]]

    def _remark(self, fight: CampaignFight) -> Piece:
        if fight.problem:
            return fight.problem, "error"
        if fight.role == "played":
            return _("played"), "quiet"
        if fight.role == "current":
            phases = {"setup": _("not started"), "over": _("over")}
            progress = phases.get(str(fight.phase), _("round {n}", n=fight.round))
            return f"{_('current')} · {progress}", "accent"
        if fight.phase == "over":
            return _("over"), "quiet"
        forecast = self.forecasts.get(fight.path)
        if isinstance(forecast, Forecast):
            return (
                forecast.text(),
                "good" if forecast.wins >= _SAFE else "warning" if forecast.wins >= _RISKY else "danger",
            )
        return _("no forecast yet") if forecast else _("counting…"), "quiet"
