import json
import re
import socket
import subprocess
from contextlib import ExitStack, closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign
from crawltracker.rules.refusal import Refusal
from crawltracker.settings import tokens
from crawltracker.web import addresses, serving
from tests.game import new_campaign, play
from tests.terminal.terminal import CRAWLTRACKER
from tests.web.serving import Watcher, fetched, request, served


@pytest.fixture
def campaign():
    with new_campaign("party add Ada; enter Barrow; calamity off; light Ada magical; move Hall") as campaign:
        yield campaign


@pytest.fixture
def address(campaign):
    with served(campaign.path) as address:
        yield address


def answer(address, method="GET"):
    with request(address, method) as response:
        return response.status, response.read()


def view_of(address):
    with closing(Watcher(address)) as watcher:
        return watcher.view()


def test_events_follow_play_and_undo(campaign, address):
    with closing(Watcher(address)) as watcher:
        first = watcher.view()
        assert (first["day"], first["time"], first["place"]) == (1, "08:10", "Hall")
        play(campaign, "tell A cold draught")
        assert watcher.view()["log"][-1]["text"] == "A cold draught"
        play(campaign, "undo")
        assert watcher.view() == first


def test_a_heartbeat_keeps_the_line_open(address, monkeypatch):
    monkeypatch.setattr(serving, "HEARTBEAT_SECONDS", 0.01)
    with closing(Watcher(address)) as watcher:
        assert [watcher.event()[:5] for _ in range(3)] == [b"data:", b": hea", b": hea"]


def test_an_event_does_not_grow_and_the_rest_comes_in_pages(campaign, address):
    def lengthen(start):
        numbers = range(start, start + 70)
        play(campaign, ";".join(f"move direction=e; tell Line {n}; note x; tell Again {n}" for n in numbers))
        return view_of(address)

    early, view = lengthen(100), lengthen(170)
    assert len(json.dumps(view)) < len(json.dumps(early)) * 1.05
    assert view["map"]["more"] and len(json.loads(fetched(f"{address}map"))["rooms"]) == 141
    play(campaign, "tell Same instant;" * 90)
    view, told = view_of(address), []
    while True:
        told[:0] = [line["text"] for line in view["log"] if line["kind"] == "tell"]
        if not view["earlier"]:
            break
        view = json.loads(fetched(f"{address}log?before={','.join(map(str, view['earlier']))}"))
    assert told == [line.text for line in campaign.log.whole() if line.entry.event.kind == "tell"]
    assert answer(f"{address}log?before=x")[0] == 400


def test_a_wrong_token_is_a_404_that_tells_nothing(address):
    root = address.rsplit("/", 2)[0]
    paths = ("/", "/wrong/", "/wrong/events", "/main.js", "/%C3%A9/", f"{urlsplit(address).path[:-2]}/")
    answers = {answer(root + path, method) for path in paths for method in ("GET", "POST")}
    ((status, page),) = answers | {answer(address + name) for name in ("nothing", "../server.py")}
    assert status == 404 and b"ask your GM for the new address" in page and b"Test" not in page


@pytest.mark.parametrize("method", ["POST", "PUT", "DELETE", "PATCH", "OPTIONS"])
def test_it_only_reads(address, method):
    assert answer(address, method)[0] == answer(f"{address}events", method)[0] == 405


def test_every_answer_has_a_strict_policy_and_no_referrer(address):
    for url in (address, f"{address}events", f"{address}nothing", address[:-1]):
        with request(url) as response:
            policy = response.headers["Content-Security-Policy"]
            assert policy.startswith("default-src 'none'") and "unsafe" not in policy
            assert response.headers["Referrer-Policy"] == "no-referrer"


def test_the_token_stays_the_campaigns_until_it_is_renewed(cli, campaign, address):
    token = urlsplit(address).path.strip("/")
    assert len(token) >= 22 and token.encode() not in campaign.path.read_bytes()
    campaign.close()
    cli("rename", "Worm")
    cli("do", "wait 5")
    assert view_of(address)["time"] == "08:15"
    with Campaign(library.find("Worm")) as renamed, closing(Watcher(address)) as watcher:
        assert tokens.token_of(renamed.path, renamed.identity) == token
        watcher.view()
        new = tokens.renew(renamed.path, renamed.identity)
        assert watcher.event() == b""
    assert (answer(address)[0], answer(address.replace(token, new))[0]) == (404, 200)


def test_a_removed_campaign_is_gone_and_no_other_takes_its_place(cli, campaign, address):
    with closing(Watcher(address)) as watcher:
        watcher.view()
        campaign.close()
        cli("remove", "Test")
        assert watcher.event() == b""
    assert answer(address)[0] == 404
    with new_campaign("party add Stranger") as other, served(other.path) as other_address:
        assert answer(f"{address}events")[0] == 404
        assert urlsplit(other_address).path != urlsplit(address).path


def test_past_a_hundred_watchers_it_refuses_politely(address):
    with ExitStack() as stack:
        assert {stack.enter_context(closing(Watcher(address))).response.status for _ in range(100)} == {200}
        status, words = answer(f"{address}events")
        assert status == 503 and b"Sorry" in words


def test_a_stalled_watcher_holds_nobody_up_and_is_dropped(campaign, monkeypatch):
    monkeypatch.setattr(serving, "STALLED_SECONDS", 0.3)
    counts = []
    with served(campaign.path, on_watchers=counts.append) as address, socket.socket() as stalled:
        parts = urlsplit(address)
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect((parts.hostname, parts.port))
        stalled.sendall(f"GET {parts.path}events HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        with closing(Watcher(address)) as watcher:
            watcher.view()
            for number in range(300):
                play(campaign, f"tell {number} {'é' * 4000}")
                assert watcher.view()["log"][-1]["text"].startswith(f"{number} ")
                if counts == [1, 2, 1]:
                    break
            assert counts == [1, 2, 1]


def test_the_command_prints_the_address_first_and_listens_on_loopback(campaign):
    with subprocess.Popen([*CRAWLTRACKER, "players", "--web", "--port", "0"], stdout=subprocess.PIPE, text=True) as run:
        try:
            address = run.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{22}/", address)
            assert view_of(address)["place"] == "Hall"
        finally:
            run.terminate()


def test_a_port_that_is_taken(cli, campaign, monkeypatch):
    with addresses.listen(False, 0) as taken:
        host, port = taken.getsockname()
        assert host == "127.0.0.1"
        assert f"Port {port} is in use" in cli("players", "--web", "--port", port, fails=True)
        monkeypatch.setattr(addresses, "USUAL_PORT", port)
        with addresses.listen(False, None) as other:
            assert other.getsockname()[1] != port
    assert "no port 70000" in cli("players", "--web", "--port", 70000, fails=True)


def adapters(monkeypatch, **ips):
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, nice_name="")]) for name, ip in ips.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)


def test_the_rooms_network_comes_first(monkeypatch):
    ips = {"lo": "127.0.0.1", "tailscale0": "100.64.0.2", "docker0": "172.17.0.1", "eth0": "10.0.0.7"}
    adapters(monkeypatch, **ips, wlan0="192.168.1.20", six=("fe80::1", 0, 2))
    assert addresses.hosts(lan=True) == ["192.168.1.20", "10.0.0.7", "172.17.0.1", "100.64.0.2"]


@pytest.mark.parametrize(
    "description",
    [
        "WireGuard Tunnel",
        "Wintun Userspace Tunnel",
        "TAP-Windows Adapter V9",
        "OpenVPN Data Channel Offload",
        "Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter for Windows x64",
        "PANGP Virtual Ethernet Adapter",
        "NordLynx Tunnel",
        "Hyper-V Virtual Ethernet Adapter",
        "VirtualBox Host-Only Ethernet Adapter",
    ],
)
def test_on_windows_a_vpn_comes_after_the_wifi_and_the_hotspot(monkeypatch, description):
    real = {"Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.7", "Microsoft Wi-Fi Direct Virtual Adapter #2": "192.168.137.1"}
    adapters(monkeypatch, **{description: "192.168.0.2"}, **real)
    assert addresses.hosts(lan=True) == ["192.168.137.1", "10.0.0.7", "192.168.0.2"]


def test_no_network(cli, campaign, monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1")
    with pytest.raises(Refusal, match="no network"):
        addresses.hosts(lan=True)
