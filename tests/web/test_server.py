"""The server of the players' page, through HTTP on loopback."""

import json
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from random import Random
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from gmconsole.i18n import Refusal
from gmconsole.storage.saves.finding import note_open
from gmconsole.web import addresses
from gmconsole.web.feed import FightFeed
from gmconsole.web.qr_code import qr_lines
from gmconsole.web.server import PlayersServer
from tests.support.every_game import BUNDLED, STARTERS, installed  # noqa: F401
from tests.support.secrets import leaks_in, play_on, table_of_secrets
from tests.support.storm import seeds
from tests.support.table import Table
from tests.web.support import Stream, fetch, request, serving

COMMAND = [sys.executable, "-m", "gmconsole"]
FILES = ("", "page.css", "page.js", "draw.js", "icon.svg")


@pytest.fixture
def table(tmp_path):
    commands = ("title The ford", "add Ana side=party init=20", "add Orc init=5", "start")
    table = Table("ryf", *commands, path=tmp_path / "ford.toml")
    yield table
    table.fight.close()


def test_serve_prints_the_address_first_and_gives_what_show_gives(table):
    path = str(table.fight.path)
    shown = subprocess.check_output([*COMMAND, "show", path, "--players", "--json"])
    arguments = [*COMMAND, "serve", path, "--port", "0"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        address = server.stdout.readline().strip()
        try:
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\w{16}/", address)
            assert json.loads(fetch(address, "state.json")[1]) == json.loads(shown)
        finally:
            server.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
        assert "Traceback" not in server.communicate()[1]
    assert sys.platform == "win32" or server.returncode == 0


def test_without_the_secret_every_path_is_missing_and_nothing_can_be_written(table):
    with serving(table.fight.path) as address:
        wrong = urlsplit(address).path[:-2] + "-/"
        for path in ("/", "/state.json", "/events", "/page.js", wrong, wrong + "state.json", "../", "app.py"):
            assert fetch(address, path) == (404, "Not Found"), path
        for path in ("", "state.json", "events"):
            assert {fetch(address, path, method=it)[0] for it in ("POST", "PUT", "DELETE")} == {405}
        with serving(table.fight.path) as other:
            assert urlsplit(other).path != urlsplit(address).path


def test_the_page_may_load_nothing_from_elsewhere(table):
    with serving(table.fight.path) as address:
        for path in FILES:
            with request(address, path) as response:
                policy, text = response.headers["Content-Security-Policy"], response.read().decode()
            assert response.status == 200
            assert policy.startswith("default-src 'none'") and "unsafe" not in policy
            assert set(re.findall(r"https?://[^\"']*", text)) <= {"http://www.w3.org/2000/svg"}


def test_each_step_is_pushed_in_the_browsers_language_and_a_secret_step_is_not(table):
    with serving(table.fight.path) as address, Stream(address) as english:
        with Stream(address, "de-CH, ru-RU;q=0.8, en;q=0.5") as russian:
            assert russian.next()["fight"]["moment"] == "Раунд 1"
        assert english.next()["fight"]["moment"] == "Round 1"
        for command in ("note a trap", "add Wraith hidden", "at 3 reveal Wraith", "effect Ana cursed secret"):
            table.do(command)
            fetch(address, "state.json")  # The server has seen the step by the time that it answers.
        table.do("damage Ana 3")
        assert "takes" in json.dumps(english.next()["fight"]["log"][0])


def test_it_follows_the_console_from_fight_to_fight(table, tmp_path):
    with serving(None) as address, Stream(address) as page:
        assert "Waiting" in page.next()["notice"]
        assert fetch(address, "state.json")[0] == 503
        note_open(table.fight.path)
        assert page.next()["fight"]["title"] == "The ford"
        Table("d100", "title The quay", path=tmp_path / "quay.toml").fight.close()
        note_open(tmp_path / "quay.toml")
        assert page.next()["fight"]["title"] == "The quay"
        (tmp_path / "quay.toml").unlink()
        assert page.until("as last seen")["fight"]["title"] == "The quay"


def test_the_51st_page_is_told_the_limit_and_gets_in_when_another_leaves(table):
    with serving(table.fight.path) as address, ExitStack() as stack:
        pages = [stack.enter_context(Stream(address)) for _ in range(50)]
        assert {page.next()["fight"]["turn"] for page in pages} == {"Ana"}
        status, text = fetch(address, "events")
        assert (status, text) == (503, "50 pages are open already, which is the limit: close one of them.")
        pages[0].response.close()
        fetch(address, "state.json")
        assert stack.enter_context(Stream(address)).next()["fight"]["turn"] == "Ana"


def test_a_stuck_page_skips_steps_and_holds_up_neither_the_others_nor_the_end(table, monkeypatch):
    def with_small_buffers(make):
        def made(*arguments):
            it = make(*arguments)
            for option in (socket.SO_SNDBUF, socket.SO_RCVBUF):
                it.setsockopt(socket.SOL_SOCKET, option, 32_000)
            return it

        return made

    for name in ("create_server", "create_connection"):
        monkeypatch.setattr(socket, name, with_small_buffers(getattr(socket, name)))
    table.do("add Hero x80 side=party")
    with ExitStack() as stack:
        with serving(table.fight.path) as address, Stream(address) as reading:
            slow, _stuck_for_good = (stack.enter_context(Stream(address)) for _ in range(2))
            for number in range(10):
                table.do(f"title Ford {number}")
                reading.until(f"Ford {number}")
            slow.until("Ford 9")
            assert "Ford 8" not in slow.heard
        with pytest.raises(ConnectionRefusedError):
            fetch(address)


def test_a_port_in_use_is_refused_in_one_sentence(table):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = subprocess.run([*COMMAND, "serve", "--port", str(port)], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == f"Port {port} is in use: give another with --port, or --port 0 for any free one.\n"


def test_the_local_network_is_only_by_choice_and_its_addresses_come_from_the_interfaces(monkeypatch):
    def adapter(name, *ips):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])

    adapters = [adapter("lo", "127.0.0.1"), adapter("docker0", "172.17.0.1")]
    adapters += [adapter("wlan0", ("fe80::1", 0, 2), "192.168.1.20")]
    asked = []
    fake = SimpleNamespace(getsockname=lambda: ("", 8720))
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses.socket, "create_server", lambda where: asked.append(where) or fake)

    def hosts(lan):
        return [urlsplit(it).hostname for it in PlayersServer(FightFeed.following(None), 8720, lan).addresses]

    assert (hosts(lan=False), hosts(lan=True)) == (["127.0.0.1"], ["192.168.1.20", "172.17.0.1"])
    assert asked == [("127.0.0.1", 8720), ("", 8720)]
    del adapters[1:]
    with pytest.raises(Refusal, match="on no network"):
        hosts(lan=True)


def test_the_qr_code_is_the_address_and_fits_a_small_terminal():
    import segno

    address = "http://192.168.100.100:54321/abcdefghjkmnpqrs/"
    lines = qr_lines(address)
    dark = [[int(sign not in half) for sign in line] for line in lines for half in ("█▀", "█▄")]
    assert [row[2:-2] for row in dark[2:-3]] == [
        list(row) for row in segno.make_qr(address, error="L").matrix
    ]
    assert len(lines) <= 17


@pytest.mark.usefixtures("installed")
@pytest.mark.parametrize("rules", [*BUNDLED, *STARTERS])
@pytest.mark.parametrize("seed", seeds(1))
def test_no_byte_that_the_server_sends_tells_a_secret(rules, seed, tmp_path):
    table, heard = table_of_secrets(rules, seed, tmp_path / "fight.toml"), []
    with serving(table.fight.path) as address, Stream(address, Random(rules).choice(["en", "ru"])) as page:
        for place, _step in enumerate(play_on(table, seed, 12)):
            if place % 5 == 0:
                heard.append(fetch(address, "state.json")[1])
        table.do("title The end")
        page.until("The end")
        heard += [page.heard, *(fetch(address, path)[1] for path in (*FILES, "state.json", "missing"))]
    table.fight.close()
    assert "Hooded figure" in page.heard and "Ana" in heard[0]
    assert leaks_in("\n".join(heard)) == []
