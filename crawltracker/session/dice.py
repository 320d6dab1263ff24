"""Where the faces of dice come from: the campaign's seed, a list given ahead, or real dice at the table."""

from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b
from typing import Literal, NamedTuple

from crawltracker.rules.record import Record
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import plural

# In place of a face, where the table said only that a light did not burn down.
HELD = -1

DiceMode = Literal["auto", "players", "manual"]


class Luck(Record):
    """The campaign's seed, how many dice have been drawn from it, and who rolls."""

    seed: int = 0
    draws: int = 0
    mode: DiceMode = "auto"


def seeded(seed: int, draw: int, sides: int) -> int:
    """Give the face of the campaign's nth draw. It is the same on every machine, whatever was drawn before."""

    return int.from_bytes(blake2b(f"{seed}:{draw}".encode(), digest_size=8).digest()) % sides + 1


class Ask(NamedTuple):
    """A die that the rules call for."""

    label: str
    sides: int
    at: int
    players: bool = False  # Theirs to roll.
    follows: bool = False  # Called for only by an earlier die's face.
    light: bool = False
    check: bool = False  # A player may call out a total in its place.
    nth: int = 0  # Tells apart dice that are alike in all else.


class Dice:
    """A source of faces. This base class leaves every die to the seed."""

    @property
    def unanswered(self) -> int:
        """How many real dice have been given stand-in faces, because the table has yet to roll them."""
        return 0

    def face(self, ask: Ask) -> int | None:
        """Give the face of a die, or None to have it drawn from the seed."""
        return None

    def total(self, at: int, label: str) -> int | None:
        """Give the total that a player called out for a check, or None if the dice are to be used."""
        return None

    def end_of_command(self) -> None:
        """Called once a command has run. Real dice use it to ask for the faces that are still wanted."""


class GivenDice(Dice):
    """Faces given ahead, which must be exactly those that are rolled."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)
        self._used = 0

    def face(self, ask: Ask) -> int:
        if self._used == len(self._faces):
            raise Refusal(f"Too few dice: after the {self._used} given, a d{ask.sides} is due ({ask.label}).")
        face = self._faces[self._used]
        if face == 0 and ask.sides in (10, 100):  # Such dice show 0 or 00 for their highest face.
            face = ask.sides
        if not 1 <= face <= ask.sides:
            raise Refusal(f"A d{ask.sides} cannot show {face} ({ask.label}).")
        self._used += 1
        return face

    def require_spent(self) -> None:
        if self._used < len(self._faces):
            raise Refusal(f"Too many dice: {len(self._faces)} given, and {plural(self._used, 'die', 'dice')} rolled.")


class DiceWanted(Exception):
    """The command cannot go on until these dice, all due at one moment, have been rolled."""

    def __init__(self, asks: list[Ask]) -> None:
        self.asks = asks


class RealDice(Dice):
    """Real dice. The command is run again with the faces gathered so far until it asks for no more."""

    def __init__(self, players_only: bool) -> None:
        self.faces: dict[Ask, int | None] = {}  # None leaves the die to the seed.
        self.totals: dict[tuple[int, str], int] = {}
        self.rest_rolled = False
        self._players_only = players_only
        self._wanted: list[Ask] = []
        self._seen: Counter[Ask] = Counter()

    def face(self, ask: Ask) -> int | None:
        if self._wanted and self._wanted[0].at != ask.at:
            self.end_of_command()
        self._seen[ask] += 1
        ask = ask._replace(nth=self._seen[ask])
        if ask in self.faces or self.rest_rolled or (self._players_only and not ask.players):
            return self.faces.get(ask)
        if not (ask.follows and self._wanted):
            self._wanted.append(ask)
        # A stand-in, so that the command runs on and names the moment's other dice.
        return ask.sides // 2 + 1

    @property
    def unanswered(self) -> int:
        return len(self._wanted)

    def total(self, at: int, label: str) -> int | None:
        return self.totals.get((at, label))

    def end_of_command(self) -> None:
        wanted, self._wanted, self._seen = self._wanted, [], Counter()
        if wanted:
            raise DiceWanted(wanted)


class PreviewDice(Dice):
    """For previews, which must not give away the real roll."""

    rolled = False

    def face(self, ask: Ask) -> int:
        self.rolled = True
        return ask.sides // 2 + 1
