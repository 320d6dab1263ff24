"""This dialog arranges the marching order with the arrow keys."""

from functools import partial

from textual.content import Content

from crawltracker.rules.refusal import Refusal
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Dialog, DialogContent, Keys
from crawltracker.ui.party.order_pane import number_key, rank_label
from crawltracker.ui.widgets.text import joined, line, link, muted, padded


class OrderDialog(Dialog):
    """Nothing is saved until it is accepted, so a whole reshuffle is one undo step."""

    selectable = False
    title = "Marching order"

    def __init__(self, game: GameController) -> None:
        if not game.state.party.present:
            raise Refusal(f"Nobody is marching; {game.key('party')} adds the party.")
        super().__init__(game)
        self._ranks = [list(rank) for rank in game.state.party.marching()]
        self._who = self._ranks[0][0]

    @property
    def _place(self) -> int:
        return next(place for place, rank in enumerate(self._ranks) if self._who in rank)

    def _pick_next(self, by: int) -> None:
        names = [name for rank in self._ranks for name in rank]
        self._who = names[(names.index(self._who) + by) % len(names)]

    def _shift(self, by: int) -> None:
        """Half a rank at a time: out of a shared rank into one's own, or from one's own in beside the next."""
        place = self._place
        if len(self._ranks[place]) > 1:
            self._ranks[place].remove(self._who)
            self._ranks.insert(place + 1 if by > 0 else place, [self._who])
        elif 0 <= place + by < len(self._ranks):
            self._ranks[place + by].append(self._who)
            del self._ranks[place]

    def _accept(self, then: str = "") -> None:
        self.close()
        if tuple(map(tuple, self._ranks)) != self.game.state.party.marching() and then != "order reset":
            self.game.do("order", ranks=", ".join(" + ".join(rank) for rank in self._ranks))
        if then:
            self.game.do(then)

    def keys(self) -> Keys:
        present = self.game.state.party.present
        numbers: Keys = {number_key(member): ("", partial(self.follow, "member", member.name)) for member in present}
        return numbers | {
            "right": ("who", partial(self._pick_next, 1)),
            "left": ("", partial(self._pick_next, -1)),
            "tab": ("", partial(self._pick_next, 1)),
            "down": ("move", partial(self._shift, 1)),
            "up": ("", partial(self._shift, -1)),
            "enter": ("accept", self._accept),
            "s": ("save default", partial(self._accept, "order save")),
            "r": ("restore it", partial(self._accept, "order reset")),
            "t": ("trap", partial(self._accept, "trap")),
            "escape": ("cancel", self.close),
        }

    def follow(self, name: str, value: object) -> None:
        if name == "member":
            self._who = str(value)

    def _member(self, name: str) -> Content:
        style = "$flame bold reverse" if name == self._who else ""
        return line(muted(number_key(self.game.state.party.named(name))), link((f" {name} ", style), "member", name))

    def draw(self, width: int, height: int) -> DialogContent:
        lines = [
            line(rank_label(place, len(self._ranks)), " ", joined(map(self._member, rank), " + "))
            for place, rank in enumerate(self._ranks)
        ]
        first = max(0, self._place - height + 2)
        return DialogContent(padded(lines[first:], min(height, len(self.game.state.party.present))))
