"""The routes of the players' page. All are read-only, and all lie under the secret."""

import re
from importlib.resources import files

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gmconsole.i18n import _
from gmconsole.i18n.language import LANGUAGES, language
from gmconsole.web.broadcast import MAX_PAGES, Broadcast, in_language

_FILES = {
    "/": ("index.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
    "/draw.js": ("draw.js", "text/javascript"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def players_app(broadcast: Broadcast, secret: str) -> ASGIApp:
    async def state(request: Request) -> Response:
        if (plain := broadcast.state()) is None:
            return JSONResponse({"error": _("Waiting for the game master to open a fight.")}, 503)
        return JSONResponse(plain)

    routes = [
        *(_file_route(path, *file) for path, file in _FILES.items()),
        Route("/state.json", state),
        Route("/events", _Events(broadcast), methods=["GET"]),
    ]
    return _with_headers(Starlette(routes=[Mount(f"/{secret}", routes=routes)]))


def language_of(request: Request) -> str:
    """The first of the browser's languages that the console has, or else the GM's own."""
    wanted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    return next((code for code in wanted if code in LANGUAGES), language())


class _Events:
    """The stream of one page, which counts against the limit for as long as it is open."""

    def __init__(self, broadcast: Broadcast) -> None:
        self._broadcast = broadcast

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        broadcast, code = self._broadcast, language_of(Request(scope))
        if broadcast.pages >= MAX_PAGES:
            with in_language(code):
                text = _("{n} pages are open already, which is the limit: close one of them.", n=MAX_PAGES)
            await PlainTextResponse(text, 503, {"Retry-After": "5", "Connection": "close"})(
                scope, receive, send
            )
            return
        broadcast.count_page(1)
        try:
            await StreamingResponse(broadcast.events(code), media_type="text/event-stream")(
                scope, receive, send
            )
        finally:
            broadcast.count_page(-1)


def _file_route(path: str, name: str, media_type: str) -> Route:
    body = (files("gmconsole.web") / "static" / name).read_bytes()

    async def endpoint(request: Request) -> Response:
        return Response(body, media_type=media_type)

    return Route(path, endpoint)


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await app(scope, receive, send_with_headers)

    return wrapped
