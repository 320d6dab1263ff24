"""This panel shows the players' address and its QR code."""

from functools import lru_cache, partial

from textual.content import Content

from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Dialog, DialogContent, Keys
from crawltracker.ui.web.server import WebServer
from crawltracker.ui.widgets.text import BLANK, Text, beside, bold, fit, hint, line, muted, padded, wrap
from crawltracker.web import addresses
from crawltracker.web.qr_code import qr_cells

_LEAST_TEXT_WIDTH = 30


def open_panel(game: GameController) -> None:
    server = game.service(WebServer)
    if not server.is_on:
        server.start(lan=False)
    WebPanel(game, server).open()


@lru_cache(maxsize=4)
def qr_code(address: str, margin: int) -> list[Content]:
    return [line(*cells) for cells in qr_cells(address, margin)]


class WebPanel(Dialog):
    title = "The players' view in a browser"
    full = True

    def __init__(self, game: GameController, server: WebServer) -> None:
        super().__init__(game)
        self._server = server
        self._turns = 0  # Through this computer's addresses.
        self._renewing = False

    def _address(self) -> str:
        server = self._server
        if server.port is None:
            return ""
        return addresses.address(server.hosts[self._turns % len(server.hosts)], server.port, server.token)

    def keys(self) -> Keys:
        server = self._server
        if self._renewing:
            return {"y": ("renew it", self._renew), "escape": ("keep it", partial(self._ask_to_renew, False))}
        reach = "this computer only" if server.lan else "open to the network"
        keys: Keys = {"n": (reach, lambda: server.start(lan=not server.lan))}
        if len(server.hosts) > 1:
            keys["a"] = "another address", self._next_address
        if server.port:
            keys |= {"c": ("copy", self._copy), "r": ("renew", partial(self._ask_to_renew, True))}
        return keys | {"s": ("stop", self._stop), "enter": ("", self.close), self.game.key("browser"): ("", self.close)}

    def _next_address(self) -> None:
        self._turns += 1

    def _copy(self) -> None:
        self.game.app.copy(self._address())

    def _ask_to_renew(self, asking: bool) -> None:
        self._renewing = asking

    def _renew(self) -> None:
        self._renewing = False
        self._server.renew()

    def _stop(self) -> None:
        self._server.stop()
        self.close()
        self.game.say("The players' browser view is off")

    def _paragraphs(self) -> list[Text]:
        server = self._server
        if self._renewing:
            return [("Renew the address?", "$caution bold"), "Every bookmark and open page will stop working."]
        if not server.lan:
            return [
                ("On this computer only", "$cold bold"),
                "Open it here, to share the window in a call or show it on a second screen.",
                line(hint("n", "opens it to the room's network, for phones and TVs.")),
            ]
        paragraphs: list[Text] = [
            ("Open to this network", "$good bold"),
            "Players on the same Wi-Fi scan the code. Anyone there who has the address sees what the players see.",
        ]
        if len(server.hosts) > 1:
            which = f"{self._turns % len(server.hosts) + 1} of {len(server.hosts)}"
            paragraphs.append(hint("a", f"tries another address if this one ({which}) does not load."))
        return paragraphs

    def _words(self, width: int) -> list[Content]:
        paragraphs = [*self._paragraphs(), bold(f"{self._server.watchers} watching")]
        return [row for paragraph in paragraphs for row in (*wrap(paragraph, width), BLANK)]

    def draw(self, width: int, height: int) -> DialogContent:
        address = self._address()
        if not address:
            return DialogContent(
                wrap((self._server.trouble, "$danger") if self._server.trouble else "Starting…", width)
            )
        heading = wrap((address, "$flame bold"), width)
        for margin in (4, 2, 1):
            code = qr_code(address, margin)
            beside_it = width - code[0].cell_length - 3
            if len(heading) + len(code) <= height and beside_it >= _LEAST_TEXT_WIDTH:
                if len(heading) + len(code) < height:
                    heading.append(BLANK)
                words = padded([BLANK, *self._words(min(beside_it, 60))], len(code))
                return DialogContent([*heading, *beside([fit(row, row.cell_length + 3) for row in code], words)])
        too_small = wrap(muted("A terminal of 80×24 also shows a QR code."), width)
        return DialogContent([*heading, *self._words(width), *too_small])
