"""Telling which exit in a file is which exit here, so that a door that was opened or found stays so.

A file numbers the passages between two rooms in the order in which it lists them. They get the numbers that they have
here, and a new one gets a number that play has never known. Exits that a map gives are joined with those that a key's
text gives, whichever came first.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from crawltracker.rules.dungeon.plans import Plan
from crawltracker.rules.dungeon.rooms import COMPASS, HINDRANCE, Exit, Room, room_beyond
from crawltracker.rules.pairing import Pairing, likeness
from crawltracker.rules.record import replace
from crawltracker.session.dungeon import exits, secrets
from crawltracker.session.play import Play
from crawltracker.session.records.dungeon import Visit

Ends = tuple[str, str]  # The keys of a passage's rooms in alphabetical order, or a room's key and a dead end's name.
# By a room's key and an exit's name in the file, the exit with its number here.
Numbers = Mapping[tuple[str, str], Exit]


def numbers_here(filed: Sequence[Room], rooms: Sequence[Room], visits: Mapping[str, Visit]) -> Numbers:
    """The exits in the file whose numbers must change. `filed` and `rooms` go by the same keys."""
    now, as_filed = _passages(rooms), _passages(room.filed for room in rooms if room.filed)
    changed: dict[tuple[Ends, int], int] = {}
    for ends, ways in _passages(filed).items():
        edited = now.get(ends, {})
        numbers = _numbers(ends, list(ways.values()), edited | as_filed.get(ends, {}), edited, visits)
        changed |= {(ends, theirs): ours for theirs, ours in zip(ways, numbers, strict=True) if theirs != ours}
    return {
        (room.key, way.name): replace(way, number=changed[_ends(room, way), way.number])
        for room in (filed if changed else ())
        for way in room.exits
        if (_ends(room, way), way.number) in changed
    }


def _numbers(
    ends: Ends, new: list[Exit], known: dict[int, Exit], edited: dict[int, Exit], visits: Mapping[str, Visit]
) -> list[int]:
    """The number here for each of the file's passages between two rooms."""
    old = list(known.values())
    pairs = _paired(new, old, [edited.get(way.number, way) for way in old])
    fresh = (number for number in count(1) if number not in known and not _was_played(ends, number, visits))
    return [old[pairs[place]].number if place in pairs else next(fresh) for place in range(len(new))]


def _ends(room: Room, way: Exit) -> Ends:
    return (way.to, room.key) if way.to and way.to < room.key else (room.key, room_beyond(way.name))


def _passages(rooms: Iterable[Room]) -> dict[Ends, dict[int, Exit]]:
    """Each passage by its number, as seen from the first of its ends."""
    found: dict[Ends, dict[int, Exit]] = defaultdict(dict)
    for room in rooms:
        for way in room.exits:
            ends = _ends(room, way)
            if ends[0] == room.key:
                found[ends][way.number] = way
            else:
                found[ends].setdefault(way.number, way.seen_from_beyond(room.key))
    return found


def _was_played(ends: Ends, number: int, visits: Mapping[str, Visit]) -> bool:
    visit = visits.get(ends[0])
    return visit is not None and Exit(to=ends[1], number=number).name in (*visit.doors, *visit.walked, *visit.opened)


def _paired(new: list[Exit], old: list[Exit], edited: list[Exit]) -> dict[int, int]:
    """`edited` are the old ones as they are in the app."""
    if not old:
        return {}
    pairing = Pairing(new, old)
    for version in (old, edited):
        pairing.by(lambda way: (way.direction, way.kind, way.note), in_order=True, old_as=version)
    pairing.by(lambda way: way.note and (way.kind, way.note))
    pairing.by_likeness(_likeness)
    return pairing.pairs


def _likeness(new: Exit, old: Exit) -> float:
    """An exit that has changed both its wall and its kind is another exit."""
    on_one_wall, of_one_kind = new.direction == old.direction, new.kind == old.kind
    if new.direction and old.direction and not on_one_wall and not of_one_kind:
        return 0
    both_secret = of_one_kind and new.kind == "secret"
    return 1 + 2 * on_one_wall + of_one_kind + 2 * both_secret + likeness(new.note, old.note)


def renumbered(room: Room, numbers: Numbers) -> Room:
    ways = tuple(numbers.get((room.key, way.name), way) for way in room.exits)
    guarding = tuple(replace(secret, door=_name(room.key, secret.door, numbers)) for secret in room.secrets)
    return replace(room, exits=ways, secrets=guarding)


def renumbered_plan(plan: Plan, numbers: Numbers) -> Plan:
    levels = (
        replace(
            level,
            routes={
                key: {_name(key, name, numbers): route for name, route in ways.items()}
                for key, ways in level.routes.items()
            },
        )
        for level in plan.levels
    )
    return replace(plan, levels=tuple(levels))


def _name(key: str, name: str, numbers: Numbers) -> str:
    return numbers[key, name].name if (key, name) in numbers else name


def keep_found_doors(play: Play, dungeon: str, old: Room, new: Room) -> None:
    """A found secret such as "A secret door (north)" stays found when the file makes an exit of it."""
    found = play.state.visit(dungeon, new.key).found
    gone = {secret.number for secret in old.secrets} - {secret.number for secret in new.secrets}
    texts = [secret.text.casefold() for secret in old.secrets if secret.number in gone and secret.number in found]
    for way in new.exits if texts else ():
        was = old.exit_named(way.name)
        is_newly_secret = way.kind == "secret" and not (was and was.kind == "secret")
        if is_newly_secret and not {secrets.called(way), "a secret door"}.isdisjoint(texts):
            exits.set_in_visits(play, dungeon, new, way, doors=True)


def joined(text: Exit, drawn: Exit) -> Exit:
    """One passage that both tell of. What is certain beats a guess. Else the text knows the door, the map the way."""
    if text.guessed == drawn.guessed:
        kind = max(text.kind, drawn.kind, key=HINDRANCE.__getitem__)
    else:
        kind = drawn.kind if text.guessed else text.kind
    is_stated = bool(text.direction) and (not text.guessed or text.direction not in COMPASS)
    return replace(
        text,
        kind=kind,
        direction=text.direction if is_stated else drawn.direction or text.direction,
        note=drawn.note or text.note,
        dc=text.dc if drawn.dc is None else drawn.dc,
        guessed=text.guessed and drawn.guessed,
    )


def without_loose_ends(room: Room) -> Room:
    """The text may tell of a door to the north, and the map of the room that it leads to. Those are one exit."""
    exits = list(room.exits)
    for loose in (way for way in room.exits if not way.to and way.guessed and way.direction):
        same = [way for way in exits if way.to and way.direction == loose.direction and not way.imported]
        if len(same) == 1 and not any(secret.door == loose.name for secret in room.secrets):
            whole = joined(loose, same[0])
            exits[exits.index(same[0])] = replace(same[0], kind=whole.kind, note=whole.note, dc=whole.dc)
            exits.remove(loose)
    return replace(room, exits=tuple(exits))
