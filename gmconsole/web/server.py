"""The server of the players' page."""

import asyncio
from collections.abc import Callable

import uvicorn

from gmconsole.web.addresses import LOOPBACK, listen, network_hosts, new_secret
from gmconsole.web.app import players_app
from gmconsole.web.broadcast import Broadcast
from gmconsole.web.feed import FightFeed

_POLL_SECONDS = 0.05
_MAX_SOCKETS = 400
"""A browser opens up to six for one page."""


class PlayersServer:
    """Making one opens the port, or raises `Refusal`. `run` serves until `stop` or Ctrl+C, and closes the port."""

    def __init__(
        self,
        feed: FightFeed,
        port: int,
        lan: bool = False,
        on_pages: Callable[[int], object] = lambda count: None,
    ) -> None:
        """`on_pages` is told how many pages are open, whenever that changes."""
        hosts, secret = network_hosts() if lan else [LOOPBACK], new_secret()
        self._socket = listen(port, lan)
        self.addresses = [f"http://{host}:{self._socket.getsockname()[1]}/{secret}/" for host in hosts]
        self._broadcast = Broadcast(feed, on_pages)
        config = uvicorn.Config(
            players_app(self._broadcast, secret),
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="critical",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            limit_concurrency=_MAX_SOCKETS,
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        with self._socket:
            asyncio.run(self._serve())

    def stop(self) -> None:
        """It may be called from any thread."""
        self._server.should_exit = True

    async def _serve(self) -> None:
        await asyncio.gather(self._server.serve([self._socket]), self._follow())

    async def _follow(self) -> None:
        while not self._server.should_exit:
            self._broadcast.poll()
            await asyncio.sleep(_POLL_SECONDS)
        self._broadcast.close()
