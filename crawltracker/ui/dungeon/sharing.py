"""In this preview the GM ticks the sentences of a room that the players may read."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.read_aloud.sharing import Sentence, sentences_of, text_of
from crawltracker.rules.refusal import Refusal
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import DialogContent, Keys
from crawltracker.ui.dialogs.picker import Picker, Row
from crawltracker.ui.dungeon.menus import naming
from crawltracker.ui.widgets.markdown import rendered
from crawltracker.ui.widgets.text import glimpse, line, muted, padded, rule

_GUESS = "(boxed text is a guess, so read it first)"


class ShareDialog(Picker):
    """Below the sentences is exactly what the players will see."""

    full = True
    empty = "It has no text."

    def __init__(self, game: GameController, dungeon: str, room: Room) -> None:
        super().__init__(game, f"Share {room.title}: tick what the players may read")
        self._where = naming(game, dungeon, room)
        self._sentences = sentences_of(room)
        self._visit = game.state.visit(dungeon, room.key)
        self._known_name = self._visit.known_name(room)
        # Sharing replaces what was shared before, so that stays ticked.
        known = [each for each in self._sentences if each.text in self._visit.text_shared]
        self._ticked = {each.number for each in known or self._sentences if known or each.ticked}
        self._rows_for_text = 0

    def listing(self, text: str) -> Sequence[Row]:
        return [
            Row(
                partial(self._label, each),
                partial(self._toggle, each.number),
                ("secret", "$caution") if each.secret else "",
                stay=True,
            )
            for each in self._sentences
        ]

    def _label(self, sentence: Sentence) -> Content:
        box = ("[x] ", "$good bold") if sentence.number in self._ticked else muted("[ ] ")
        words = rendered(glimpse(sentence.text), 400)[:1]
        return line((f"{sentence.number:>2} ", "$flame bold"), box, *words)

    def _toggle(self, number: int) -> None:
        self._ticked ^= {number}

    def _tick_all(self) -> None:
        """All but the secrets, or none if those are ticked already."""
        open_ones = {each.number for each in self._sentences if not each.secret}
        self._ticked = set() if self._ticked >= open_ones else self._ticked | open_ones

    def _send(self, verb: str, part: str, **values: str) -> None:
        self.do_and_close(verb, part=part, **values, **self._where)

    def _share(self) -> None:
        if not self._ticked:
            raise Refusal("No sentence is ticked; space ticks one.")
        self._send("share room", "text", sentences=",".join(map(str, sorted(self._ticked))))

    def keys(self) -> Keys:
        keys: Keys = {
            "enter": ("share", self._share),
            "t": ("", self._share),
            "space": ("tick", lambda: self.choose(self.selected)),
            "a": ("tick all", self._tick_all),
            "n": ("share name", partial(self._send, "share room", "name")),
            "T": ("take back text" if self._visit.text_shared else "", partial(self._send, "unshare room", "text")),
            "N": ("take back name" if self._known_name else "", partial(self._send, "unshare room", "name")),
        }
        digits: Keys = {str(number): ("", partial(self.choose, number - 1)) for number in range(1, 10)}
        return super().keys() | digits | keys

    def draw(self, width: int, height: int) -> DialogContent:
        room = height - 2
        self._rows_for_text = room - min(max(len(self.rows), 1), room // 2)
        return super().draw(width, height)

    def below(self, width: int) -> list[Content]:
        lines = rendered(text_of(self._sentences, self._ticked), width)
        if len(lines) > self._rows_for_text:
            left_out = len(lines) - self._rows_for_text + 1
            lines = [*lines[:-left_out], muted(f"… and {left_out} more lines")]
        is_a_guess = any(each.guessed and each.number in self._ticked for each in self._sentences)
        heading = line(muted("The players will see: "), (_GUESS, "$caution") if is_a_guess else "")
        return [rule(width), heading, *padded(lines, self._rows_for_text)]
