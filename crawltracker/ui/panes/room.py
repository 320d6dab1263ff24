"""A room's text for the GM, in brief for the Room pane and in full for the reader."""

from crawltracker.rules.rooms import Exit, Room, Secret
from crawltracker.session import secrets
from crawltracker.session.state import State
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, line, listed, muted, wrap
from crawltracker.ui.markdown import rendered
from crawltracker.ui.panes.pane import Pane


def _label(text: str, tone: str = "muted") -> Span:
    return Span(f"{text:<7}", tone)


def _noticed(state: State, thing: secrets.Hidden) -> Span:
    who = secrets.noticers(state, thing)
    return Span(f" ({', '.join(who)} notice{'s' * (len(who) == 1)})" if who else "", "good")


def secret_lines(state: State, dungeon: str, room: Room, secret: Secret, width: int, full: bool) -> list[Line]:
    found = secrets.known(state, dungeon, room, secret)
    unfound = _label("trap", "danger bold") if secret.trap else _label("hidden", "secret")
    label = _label("found", "good") if found else unfound
    dc = muted(f" DC\u00a0{secret.dc}" if secret.dc is not None else "")
    rows = wrap(line(secret.text, dc, "" if found else _noticed(state, secret)), width, label)
    if secret.hint and (full or not found):
        rows += wrap(Span(secret.hint, "muted italic"), width, _label(" hint"))
    if full and (secret.mechanism or secret.mechanism_dc is not None):
        dc = muted(f" Investigation DC {secret.mechanism_dc}" if secret.mechanism_dc is not None else "")
        rows += wrap(line(secret.mechanism, dc), width, _label(" works"))
    return rows


def exit_line(state: State, dungeon: str, room: Room, way: Exit, full: bool) -> Line:
    beyond = state.plan_of(dungeon).rooms.get(way.to)
    hidden = not secrets.known(state, dungeon, room, way)
    unvisited = beyond and state.visit(dungeon, way.to).state == "unvisited"
    name = (beyond.title if full else beyond.key) if beyond else "out" if room.entrance else "no room"
    kind = "" if way.kind == "open" else f" ({way.kind}{', found' * (way.kind == 'secret' and not hidden)})"
    return line(
        muted(f"{way.direction} " if way.direction else ""),
        Span(name + "?" * bool(unvisited and not full), "bold", ("room", way.to) if beyond else None),
        Span(kind, "secret" if way.kind == "secret" else "muted"),
        muted(f" DC {way.dc}" if full and way.dc is not None else ""),
        _noticed(state, way) if hidden else "",
        muted(f" · {way.note}" if full and way.note else ""),
    )


def _parts(state: State, dungeon: str, room: Room, width: int, full: bool) -> tuple[list[Line], ...]:
    text = rendered(room.description, width)
    features = [row for feature in room.features for row in wrap(feature, width, _label("plain"))]
    hidden = [row for secret in room.secrets for row in secret_lines(state, dungeon, room, secret, width, full)]
    ways = [exit_line(state, dungeon, room, way, full) for way in room.exits]
    if full:
        return text, features, hidden, [row for way in ways for row in wrap(way, width, _label("exit"))]
    return text, features, hidden, listed(ways, width, " · ", _label("exits"))


def in_full(state: State, dungeon: str, room: Room, width: int) -> list[Line]:
    return [row for part in _parts(state, dungeon, room, width, full=True) if part for row in ((), *part)][1:]


def standing(state: State, dungeon: str, room: Room) -> Span:
    return muted(state.visit(dungeon, room.key).standing)


def pane(desk: Desk, width: int) -> Pane | None:
    """None for a room of which the log already says all there is."""
    state, room, dungeon = desk.state, desk.state.room, desk.state.delve.dungeon
    assert room and dungeon
    telling = (way.kind != "open" or state.visit(dungeon, way.to).state == "unvisited" for way in room.exits)
    if not (room.description or room.features or room.secrets or any(telling)):
        return None
    title, (text, features, hidden, exits) = line(Span(room.title, "bold")), _parts(state, dungeon, room, width, False)
    return Pane(
        "Room",
        [title, *text, *features, *hidden, *exits],
        standing(state, dungeon, room),
        click=("action", "read"),
        key=desk.key("read"),
        brief=[title, *hidden, *exits, *text, *features],  # What the GM must not forget is the last to be cut.
    )
