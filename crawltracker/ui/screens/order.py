"""Arranging the marching order with the arrow keys."""

from functools import partial

from crawltracker.rules.refusal import Refusal
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Span, Target, joined, line, muted
from crawltracker.ui.panes.order import rank_label
from crawltracker.ui.screens.lights import number_key
from crawltracker.ui.screens.screen import Drawing, Keys, Screen


class Arranging(Screen):
    """Nothing is saved until it is accepted, so a whole reshuffle is one undo step."""

    title = "Marching order"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._ranks = [list(rank) for rank in desk.state.party.marching()]
        self._who = self._ranks[0][0]

    def _select(self, name: str) -> None:
        self._who = name

    def _select_next(self, by: int) -> None:
        names = [name for rank in self._ranks for name in rank]
        self._who = names[(names.index(self._who) + by) % len(names)]

    def _shift(self, by: int) -> None:
        """Half a rank at a time: out of a shared rank into one's own, or from one's own in beside the next."""
        place = next(place for place, rank in enumerate(self._ranks) if self._who in rank)
        if len(self._ranks[place]) > 1:
            self._ranks[place].remove(self._who)
            self._ranks.insert(place + (by > 0), [self._who])
        elif 0 <= place + by < len(self._ranks):
            self._ranks[place + by].append(self._who)
            del self._ranks[place]

    def _accept(self, then: str = "") -> None:
        self.close()
        if tuple(map(tuple, self._ranks)) != self.desk.state.party.marching() and then != "order reset":
            self.desk.do("order", ranks=", ".join(" + ".join(rank) for rank in self._ranks))
        if then:
            self.desk.do(then)

    def keys(self) -> Keys:
        numbers: Keys = {
            number_key(member): ("", partial(self._select, member.name)) for member in self.desk.state.party.present
        }
        return numbers | {
            "right/left": ("who", partial(self._select_next, 1)),
            "left": ("", partial(self._select_next, -1)),
            "tab": ("", partial(self._select_next, 1)),
            "down/up": ("move", partial(self._shift, 1)),
            "up": ("", partial(self._shift, -1)),
            "enter": ("accept", self._accept),
            "s": ("save default", partial(self._accept, "order save")),
            "r": ("restore it", partial(self._accept, "order reset")),
            "t": ("trap", partial(self._accept, "trap")),
            "escape": ("cancel", self.close),
        }

    def click(self, target: Target) -> bool:
        if target[0] == "member":
            self._select(str(target[1]))
        return target[0] == "member"

    def draw(self, width: int, height: int) -> Drawing:
        party, ranks = self.desk.state.party, tuple(map(tuple, self._ranks))

        def member(name: str) -> tuple[Span, ...]:
            return line(
                muted(number_key(party.named(name))),
                Span(f" {name} ", "flame bold reverse" if name == self._who else "", ("member", name)),
            )

        rows = [
            line(rank_label(place, ranks), " ", joined(map(member, rank), " + ")) for place, rank in enumerate(ranks)
        ]
        first = max(0, next(place for place, rank in enumerate(ranks) if self._who in rank) - height + 2)
        return Drawing([*rows[first:], *[()] * (len(party.present) - len(rows))])


def show(desk: Desk) -> None:
    if not desk.state.party.present:
        raise Refusal(f"Nobody is marching; {desk.key('party')} adds the party.")
    Arranging(desk).open()
