"""Lays out a room's text for the GM, in brief for the Room pane and in full for the reader."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content

from crawltracker.rules.dungeon.rooms import SHUT, Exit, Room, Secret
from crawltracker.session.dungeon import doors, secrets
from crawltracker.session.encounters import stock
from crawltracker.session.state import State
from crawltracker.ui.widgets.log_styles import worded
from crawltracker.ui.widgets.markdown import rendered
from crawltracker.ui.widgets.text import Text, bold, line, link, listed, muted, wrap
from crawltracker.views.log import LogLine


class RoomText(NamedTuple):
    foes: list[Content]  # Only in full, since in play they have a pane of their own.
    description: list[Content]
    features: list[Content]
    hidden: list[Content]
    exits: list[Content]
    notes: list[Content]


def room_text(
    state: State, dungeon: str, room: Room, notes: Sequence[LogLine], width: int, full: bool, most: int | None = None
) -> RoomText:
    """Return the room's lines by part. With `most` it may stop after that many, and exits and secrets come first."""
    ways = [exit_line(state, dungeon, room, way, full) for way in room.exits]
    if full:
        exits = [row for way in ways for row in wrap(way, width, _label("exit"))]
    else:
        exits = listed(ways, width, " · ", _label("exits"))
    foes = stock.foes_in(state, dungeon, room.key) if full else ""
    text = RoomText(wrap((foes, "$danger bold"), width, _label("foes")) if foes else [], [], [], [], exits, [])

    def left() -> int | None:
        return None if most is None else max(0, most - sum(map(len, text)))

    for secret in room.secrets:
        text.hidden.extend(_secret_lines(state, dungeon, room, secret, width, full, left()))
    text.description.extend(rendered(room.description, width, left()))
    for feature in room.features:
        text.features.extend(wrap(feature, width, _label("detail"), left()))
    for note in notes:
        text.notes.extend(wrap(_remembered(note), width, most=left()))
    return text


def _remembered(logged: LogLine) -> Content:
    return link(worded(logged), "note", logged.note) if logged.note else worded(logged)


def exit_line(state: State, dungeon: str, room: Room, way: Exit, full: bool, linked: bool = True) -> Content:
    """Describe an exit in one line. In a list it is not `linked`, so that a click chooses the row."""
    hidden = not secrets.known(state, dungeon, room, way)
    if beyond := state.index_of(dungeon).rooms.get(way.to):
        brief = f"{beyond.key}?" if state.visit(dungeon, way.to).state == "unvisited" else beyond.key
        name = bold(beyond.title if full else brief)
        name = link(name, "room", way.to) if linked else name
    else:
        name = bold("out" if room.entrance else "no room")
    kinds = _kinds(state, dungeon, room, way)
    return line(
        muted(f"{way.direction} " if way.direction else ""),
        name,
        (f" ({', '.join(kinds)})" if kinds else "", "$secret" if way.kind == "secret" else "$muted"),
        muted(f" DC {way.dc}" if full and way.dc is not None else ""),
        _who_notices(state, way) if hidden else "",
        muted(f" · {way.note}" if full and way.note else ""),
    )


def _kinds(state: State, dungeon: str, room: Room, way: Exit) -> list[str]:
    kinds: list[str] = [] if way.kind == "open" else [way.kind]
    if way.kind in SHUT and dungeon == state.delve.dungeon and not doors.bars_the_way(state, room, way):
        kinds = ["opened"]
    if way.kind == "secret" and secrets.known(state, dungeon, room, way):
        kinds.append("found")
    if state.visit(dungeon, room.key).is_a_guess(way):
        kinds.append("a guess")
    beyond = state.index_of(dungeon).rooms.get(way.to)
    if beyond and not beyond.other_side(room.key, way):
        kinds.append("one-way")
    return kinds


def standing(state: State, dungeon: str, room: Room) -> Content:
    return muted(state.visit(dungeon, room.key).standing)


def _label(text: str, style: str = "$muted") -> Text:
    return f"{text:<7}", style


def _who_notices(state: State, thing: secrets.Hidden) -> Text:
    who = secrets.noticers(state, thing)
    if not who:
        return ""
    return f" ({', '.join(who)} {'notices' if len(who) == 1 else 'notice'})", "$good"


def _secret_lines(
    state: State, dungeon: str, room: Room, secret: Secret, width: int, full: bool, most: int | None
) -> list[Content]:
    found = secrets.known(state, dungeon, room, secret)
    unfound = _label("trap", "$danger bold") if secret.trap else _label("hidden", "$secret")
    dc = muted(f" DC\u00a0{secret.dc}" if secret.dc is not None else "")
    text = line(secret.text, dc, "" if found else _who_notices(state, secret))
    lines = wrap(text, width, _label("found", "$good") if found else unfound, most)
    if secret.hint and (full or not found):
        lines += wrap((secret.hint, "$muted italic"), width, _label(" hint"), most)
    if full and (secret.mechanism or secret.mechanism_dc is not None):
        dc = muted(f" Investigation DC {secret.mechanism_dc}" if secret.mechanism_dc is not None else "")
        lines += wrap(line(secret.mechanism, dc), width, _label(" works"), most)
    return lines
