"""Where the server listens, and the addresses at which players reach it."""

import errno
import os
import socket
from contextlib import suppress
from ipaddress import IPv4Address

from crawltracker.rules.refusal import Refusal

USUAL_PORT = 8420
THIS_COMPUTER, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
# The adapters of VPNs, containers and virtual machines. No phone is on those.
# Linux and macOS name an adapter by a prefix, as in "tun0".
_VIRTUAL_PREFIXES = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tap", "wg", "zt",
                     "ppp", "ipsec")  # fmt: skip
# Windows gives its driver's description, as in "Fortinet SSL VPN Virtual Ethernet Adapter".
_VIRTUAL_WORDS = ("vpn", "virtual", "tunnel", "wintun", "wireguard", "tailscale", "zerotier", "nordlynx", "hamachi",
                  "anyconnect")  # fmt: skip
_HOTSPOT = "wi-fi direct"  # Windows calls its own hotspot a virtual adapter, though phones do join it.


def _is_virtual(adapter_name: str, address_name: str) -> bool:
    """On Windows the address also carries the name that the user sees, which a VPN often sets to its own."""
    names = f"{adapter_name} {address_name}".lower()
    if _HOTSPOT in names:
        return False
    return names.startswith(_VIRTUAL_PREFIXES) or any(word in names for word in _VIRTUAL_WORDS)


def hosts(lan: bool) -> list[str]:
    """This computer's addresses, the one most likely to be the room's network first."""
    if not lan:
        return [THIS_COMPUTER]
    import ifaddr  # It loads ctypes, which a launch can do without.

    found = [
        (IPv4Address(each.ip), _is_virtual(adapter.nice_name, each.nice_name))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    usable = sorted(
        (not ip.is_private or ip.is_link_local, is_virtual, not str(ip).startswith("192.168."), ip)
        for ip, is_virtual in found
        if not ip.is_loopback
    )
    if not usable:
        raise Refusal("This computer is on no network; join the room's Wi-Fi or a phone's hotspot, and try again.")
    return list(dict.fromkeys(str(ip) for *_, ip in usable))


def address(host: str, port: int, token: str) -> str:
    return f"http://{host}:{port}/{token}/"


def listen(lan: bool, port: int | None) -> socket.socket:
    """With no port given it takes the usual one, or the next that is free. Port 0 is any that is free."""
    host = EVERY_NETWORK if lan else THIS_COMPUTER
    if port is None:
        for usual in range(USUAL_PORT, USUAL_PORT + 10):
            with suppress(OSError):
                return socket.create_server((host, usual))
    try:
        return socket.create_server((host, port or 0))
    except OverflowError:
        raise Refusal(f"There is no port {port}; they run from 1 to 65535, and 0 takes a free one.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(f"Port {port} is in use; choose another, or leave --port out.") from None
        raise Refusal(f"Port {port or 0} cannot be used: {os.strerror(error.errno or 0).lower()}.") from None
