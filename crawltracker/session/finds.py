"""Finds, and taking them back.

Every find is numbered. Taking one back notes how many there had been, under a name for the thing found. That note is
kept apart from rooms and hexes, so the find stays out of the players' story whatever later becomes of its place.
"""

from crawltracker.session.play import Play
from crawltracker.session.state import Change, State


def in_room(dungeon: str, room: str, mark: int | str) -> str:
    """`mark` is a secret's number, or the name of a secret exit."""
    return f"{dungeon}/{room}/{mark!r}"


def in_hex(hex: str, text: str) -> str:
    return f"hex/{hex}/{text}"


def next_number(play: Play) -> int:
    play.set(finds=play.state.finds + 1)
    return play.state.finds


def take_back(play: Play, thing: str) -> None:
    play.change([Change("retracted", thing, play.state.finds)])


def taken_back(state: State, thing: str, number: int) -> bool:
    return number <= state.retracted.get(thing, -1)
