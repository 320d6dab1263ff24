"""Numbering finds, so that one which the GM takes back disappears from the players' log.

Taking a find back records how many finds there had been, under a name for the thing found. Every logged find of that
thing up to that number is then hidden, whatever later becomes of its room or hex.
"""

from crawltracker.session.play import Play
from crawltracker.session.state import Change, State


def in_room(dungeon: str, room: str, mark: int | str) -> str:
    """Name a thing found in a room. `mark` is a secret's number, or the name of a secret exit."""
    return f"{dungeon}/{room}/{mark!r}"


def in_hex(hex: str, text: str) -> str:
    return f"hex/{hex}/{text}"


def next_number(play: Play) -> int:
    """Count one more find, and give its number."""
    play.set(finds=play.state.finds + 1)
    return play.state.finds


def take_back(play: Play, thing: str) -> None:
    """Hide from the players every find of this thing so far."""
    play.change([Change("retracted", thing, play.state.finds)])


def taken_back(state: State, thing: str, number: int) -> bool:
    """Tell whether the find with this number has been taken back."""
    return number <= state.retracted.get(thing, -1)
