"""The process that `Sharing` starts: `python -m gmconsole.web.child lan|loopback LANGUAGE`.

Each line of its input is the path of the save to follow, as a JSON string. Each line of its output is a JSON
object with `pages` and at first `addresses`, or else with `error`.
"""

import json
import sys
from pathlib import Path
from threading import Thread

from gmconsole.i18n import Refusal
from gmconsole.i18n.language import set_language
from gmconsole.web.addresses import DEFAULT_PORT, PortInUse
from gmconsole.web.feed import FightFeed
from gmconsole.web.server import PlayersServer


def main(reach: str, language: str) -> None:
    set_language(language)
    path: Path | None = None

    def open_server(port: int) -> PlayersServer:
        return PlayersServer(FightFeed(lambda: path), port, reach == "lan", lambda count: _tell(pages=count))

    def read_paths() -> None:
        nonlocal path
        for line in sys.stdin:
            path = Path(json.loads(line))
        server.stop()

    try:
        try:
            server = open_server(DEFAULT_PORT)
        except PortInUse:
            server = open_server(0)
    except Refusal as refusal:
        _tell(error=str(refusal))
        return
    _tell(addresses=server.addresses, pages=0)
    Thread(target=read_paths, daemon=True).start()
    server.run()


def _tell(**news: object) -> None:
    print(json.dumps(news), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
