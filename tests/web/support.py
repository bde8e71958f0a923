"""A server of the players' page on loopback, and a plain client and a browser for it."""

import json
import shutil
from contextlib import contextmanager
from http.client import HTTPConnection
from threading import Thread
from urllib.parse import urlsplit

from gmconsole.web.feed import FightFeed
from gmconsole.web.server import PlayersServer

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE, TELEVISION = {"width": 360, "height": 740}, {"width": 1920, "height": 1080}
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def serving(path, port=0):
    """Gives the address. With no path, the server follows the console."""
    server = PlayersServer(FightFeed.following(path), port)
    thread = Thread(target=server.run)
    thread.start()
    try:
        yield server.addresses[0]
    finally:
        server.stop()
        thread.join()


def open_browser(driver):
    return driver.chromium.launch(executable_path=CHROMIUM, args=_QUIET)


def request(address, path="", method="GET", language=None):
    """The open response. A path that begins with a slash lacks the secret."""
    url = urlsplit(address)
    assert url.hostname == "127.0.0.1"
    connection = HTTPConnection(url.hostname, url.port, timeout=20)
    headers = {"Connection": "close", **({"Accept-Language": language} if language else {})}
    connection.request(method, path if path.startswith("/") else url.path + path, headers=headers)
    return connection.getresponse()


def fetch(address, path="", **options):
    with request(address, path, **options) as response:
        return response.status, response.read().decode()


class Stream:
    """The server-sent events of one page. `heard` keeps every byte, headers included."""

    def __init__(self, address, language=None):
        self.response = request(address, "events", language=language)
        self.heard = str(self.response.headers)

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.response.close()

    def next(self):
        while line := self.response.readline().decode():
            self.heard += line
            if line.startswith("data: {"):
                return json.loads(line.removeprefix("data: "))
        raise EOFError

    def until(self, text):
        """The first view that holds that text."""
        while text not in json.dumps(data := self.next(), ensure_ascii=False):
            pass
        return data
