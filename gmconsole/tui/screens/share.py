"""“Share with the players”: it starts and stops the players' page, and shows its address as a QR code."""

from dataclasses import dataclass
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gmconsole.i18n import N_, Refusal, _, ngettext
from gmconsole.tui.base_app import BaseApp
from gmconsole.tui.rows import Row
from gmconsole.tui.screens.base import BaseScreen
from gmconsole.tui.widgets.footer import KeyFooter
from gmconsole.tui.widgets.stock import PickList, Text
from gmconsole.web.qr_code import qr_lines
from gmconsole.web.sharing import Sharing

_NAME = "share"


def open_share_screen(app: BaseApp) -> None:
    """The screen stays installed once it is closed, so the sharing goes on until it is stopped or the app ends."""
    if not app.is_screen_installed(_NAME):
        app.install_screen(ShareScreen(), _NAME)
    app.push_screen(_NAME)


class ShareScreen(BaseScreen[None]):
    HELP = N_("The page shows the players' view and nothing else. It stays open after you leave this screen.")
    DEFAULT_CSS = """
    ShareScreen {
        #page { padding: 1 1 0 1; }
        #code { width: auto; margin-right: 2; color: #ffffff; background: #000000; }
        #advice { margin-bottom: 1; }
        #address { dock: bottom; margin-bottom: 1; padding: 0 1; color: $accent; text-style: bold; }
        PickList { height: 2; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "stop", N_("stop sharing"), id="share.stop", tooltip=N_("Close the players' page")),
        Binding(
            "right",
            "next_address",
            N_("another address"),
            id="share.next_address",
            tooltip=N_("Show this computer's address on another network"),
        ),
    ]

    @dataclass
    class News(Message):
        sharing: Sharing
        pages: int
        fault: str = ""

    def __init__(self) -> None:
        super().__init__()
        self.sharing: Sharing | None = None
        self._lan = False
        self._pages = self._shown_address = 0
        self._heading, self._code = Text(classes="bar heading"), Text(id="code")
        self._advice, self._address = Text(id="advice"), Text(id="address")
        self._choices = PickList()

    def compose(self) -> ComposeResult:
        yield self._heading
        yield Horizontal(self._code, Vertical(self._advice, self._choices), id="page")
        yield self._address
        yield KeyFooter()

    def on_mount(self) -> None:
        self.app.screen_change_signal.subscribe(self, lambda _screen: self._follow_fight(), immediate=True)

    def on_unmount(self) -> None:
        if self.sharing:
            self.sharing.stop()

    def on_screen_resume(self) -> None:
        # A hurried Enter must not open the page to the network.
        self._choices.set_options(
            [
                Option(_("On this computer only, for a second screen"), "loopback"),
                Option(_("On the local network, for phones and a television"), "lan"),
            ]
        )
        self._choices.highlighted = 0
        self._show()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._lan, self._shown_address = event.option.id == "lan", 0
        self.sharing = Sharing(self._lan)
        self._follow_fight()
        self._listen(self.sharing)
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "next_address":
            return len(self._addresses) > 1
        return bool(self.sharing) or action != "stop"

    def action_next_address(self) -> None:
        self._shown_address = (self._shown_address + 1) % len(self._addresses)
        self._show()

    def action_stop(self) -> None:
        self._stop()
        self.app.say(_("The players' page is closed."))

    def on_share_screen_news(self, news: News) -> None:
        if news.sharing is not self.sharing:
            return
        self._pages = news.pages
        if news.fault:
            self._stop()
            self.app.say(news.fault, "error")
        elif self.is_active:
            self._show()

    @work(thread=True)
    def _listen(self, sharing: Sharing) -> None:
        try:
            for pages in sharing.pages():
                self.post_message(self.News(sharing, pages))
        except Refusal as refusal:
            self.post_message(self.News(sharing, 0, str(refusal)))

    def _stop(self) -> None:
        if self.sharing:
            self.sharing.stop()
        self.sharing = None
        self._show()

    @property
    def _addresses(self) -> list[str]:
        return self.sharing.addresses if self.sharing else []

    def _follow_fight(self) -> None:
        if self.sharing and self.app.fight:
            self.sharing.follow(self.app.fight.path)

    def _show(self) -> None:
        address = self._addresses[self._shown_address] if self._addresses else ""
        self._heading.update(_("Share with the players"))
        self._address.update(address)
        self._advice.show(self._advice_rows())
        # ASCII has no half blocks, and a phone cannot open this computer's own address.
        self._code.display = bool(address) and self._lan and not self.app.ascii
        self._code.update("\n".join(qr_lines(address)) if self._code.display else "")
        # Textual would give even a hidden list the focus when the screen is resumed.
        self._choices.display = self._choices.can_focus = not self.sharing
        self.set_focus(None if self.sharing else self._choices)
        self.refresh_bindings()

    def _advice_rows(self) -> list[Row]:
        if not self.sharing:
            what = _(
                "The players follow the fight in a browser. They see their view only, and can change nothing."
            )
            return [[(what, "")], [], [(_("Where should the page be open?"), "strong")]]
        if not self._addresses:
            return [[(_("Opening the page…"), "quiet")]]
        how = (
            _("Have the players join this computer's Wi-Fi, and scan the code or type the address below.")
            if self._lan
            else _("Open the address below in a browser on this computer.")
        )
        return [
            [(how, "")],
            [],
            [(ngettext("{n} page is open", "{n} pages are open", self._pages), "good strong")],
            [],
            [
                (
                    _("The page follows the console from fight to fight, until you stop sharing or quit."),
                    "quiet",
                )
            ],
        ]
