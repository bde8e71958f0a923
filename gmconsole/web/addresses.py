"""The port on which the page listens, and the addresses under which the players reach it."""

import errno
import secrets
import socket
from ipaddress import IPv4Address

import ifaddr

from gmconsole.i18n import Refusal, _

DEFAULT_PORT = 8720
LOOPBACK = "127.0.0.1"

# No letters that look like digits, since the address may have to be typed on a television.
_SECRET_SIGNS = "abcdefghjkmnpqrstuvwxyz23456789"
_SECRET_LENGTH = 16
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


class PortInUse(Refusal):
    pass


def new_secret() -> str:
    return "".join(secrets.choice(_SECRET_SIGNS) for _place in range(_SECRET_LENGTH))


def network_hosts() -> list[str]:
    """This computer's IPv4 addresses, read from its interfaces. The likeliest for a home network comes first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), IPv4Address(it.ip))
        for adapter in ifaddr.get_adapters()
        for it in adapter.ips
        if isinstance(it.ip, str)
    ]
    found.sort(key=lambda it: (it[0], it[1].is_link_local, not it[1].is_private))
    if hosts := [str(address) for _virtual, address in found if not address.is_loopback]:
        return list(dict.fromkeys(hosts))
    raise Refusal(_("This computer is on no network: join the players' Wi-Fi, and share again."))


def listen(port: int, lan: bool) -> socket.socket:
    """A listening socket. Port 0 takes any that is free."""
    try:
        return socket.create_server(("" if lan else LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            text = _(
                "Port {port} is in use: give another with --port, or --port 0 for any free one.", port=port
            )
            raise PortInUse(text) from error
        text = _(
            "Port {port} cannot be opened ({reason}): give another with --port.",
            port=port,
            reason=error.strerror,
        )
        raise Refusal(text) from error
