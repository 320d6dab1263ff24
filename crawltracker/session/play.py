"""The `Play`, through which a command changes the state, logs events, rolls dice and asks for time."""

from collections.abc import Callable, Mapping
from typing import Any, Concatenate

from crawltracker.rules.dice import Roll
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.durations import Duration
from crawltracker.rules.record import Record, replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.ruleset import Ruleset
from crawltracker.session.dice import Ask, Dice, seeded
from crawltracker.session.events import Entry, Event
from crawltracker.session.records.dungeon import Visit
from crawltracker.session.records.party import Member, Party
from crawltracker.session.records.time import PendingStep
from crawltracker.session.state import PARTS, Change, Parts, State

_PART_HOLDING = {shape: part for part, shape in PARTS.items()}


def _taking_fields_of[**Fields](
    record: Callable[Fields, object],
) -> Callable[[Callable[..., None]], Callable[Concatenate[Play, Fields], None]]:
    """Have mypy check a method's keywords against the fields of a record."""
    return lambda method: method


class Play:
    """One command in progress. Nothing is saved until it ends, so a refusal at any point undoes all of it."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.changes: dict[tuple[str, str], Change] = {}
        self.entries: list[Entry] = []
        self.steps: list[PendingStep] = []
        self.keeps_unfinished = False
        self.interrupted = False
        self.totals: list[tuple[str, int]] = []  # Typed for checks to come; an empty name is anyone's.
        self.draws = state.luck.draws
        self.foe_draws = state.foe_draws

    # Changing the state

    def change(self, changes: list[Change]) -> None:
        """Apply changes to the state, and remember them for saving."""
        self.state = self.state.changed(changes)
        for change in changes:
            self.changes[change.part, change.key] = change

    @_taking_fields_of(Parts)
    def set(self, **parts: Any) -> None:
        """Give whole parts new values: `play.set(lights=())`."""
        self.change([Change(part, "", value) for part, value in parts.items()])

    def update[**Fields](self, record: Callable[Fields, Record], /, *_: Fields.args, **fields: Fields.kwargs) -> None:
        """Change some fields of the part that is a record of this type: `play.update(Clock, rounds=0)`."""
        part = _PART_HOLDING[record]
        self.change([Change(part, "", replace(getattr(self.state, part), **fields))])

    def put(self, key: str, record: Record) -> None:
        """Store a record under this key, in the part of the state that holds records of its type."""
        self.change([Change(_PART_HOLDING[type(record)], key, record)])

    def remove(self, record: type[Record], *keys: str) -> None:
        """Remove these keys from the part of the state that holds records of this type."""
        self.change([Change(_PART_HOLDING[record], key, None) for key in keys])

    def adopt(self, rules: Ruleset) -> None:
        self.change([Change("rules", "", rules)])

    def put_rooms(self, dungeon: str, rooms: Mapping[str, Room | None]) -> None:
        """Store rooms exactly as given. None removes a room."""
        self.change([Change("rooms", f"{dungeon}/{key}", room) for key, room in rooms.items()])

    def edit_rooms(self, dungeon: str, *rooms: Room) -> None:
        """Store rooms that the GM has changed. An imported one remembers what its file said, for the next import."""
        edited = {}
        for room in rooms:
            old = self.state.index_of(dungeon).rooms.get(room.key)
            if room != old:
                edited[room.key] = replace(room, filed=old.filed or old) if old and old.imported else room
        self.put_rooms(dungeon, edited)

    def put_visit(self, dungeon: str, key: str, visit: Visit) -> None:
        if visit != self.state.visit(dungeon, key):
            self.put(f"{dungeon}/{key}", visit)

    def put_member(self, member: Member) -> None:
        members = self.state.party.members
        self.update(Party, members=tuple(member if each.id == member.id else each for each in members))

    # The log

    def log(self, event: Event) -> None:
        """Add an event to the log, stamped with the present time and place."""
        state = self.state
        place = state.delve.room if state.delve.dungeon else state.outdoor_place
        group = state.party.label(state.party.group) if state.groups else ""
        now, elapsed = state.clock.now, state.clock.elapsed
        self.entries.append(
            Entry(event=event, at=now, elapsed=elapsed, dungeon=state.delve.dungeon, place=place, group=group)
        )

    def interrupt(self, event: Event) -> None:
        """Log something that stops the clock once this moment is resolved."""
        self.log(event)
        self.interrupted = True

    # Time

    def undertake(self, action: str, *steps: PendingStep, keep: bool = False) -> None:
        """Ask for time, which passes after the command returns.

        Unless `keep` is set, any unfinished action is dropped.
        """
        self.steps += [step.as_part_of(action) for step in steps]
        self.keeps_unfinished = keep

    # Dice

    def draw(self, sides: int) -> int:
        """Roll a die that the program always rolls itself, even when the table uses real dice."""
        self.draws += 1
        return seeded(self.state.luck.seed, self.draws, sides)

    def draw_for_foes(self, sides: int) -> int:
        """Roll one of the program's dice for foes, which are drawn separately from all others.

        If they were not, a stocked room would change what the torches roll next, and the players could tell.
        """
        self.foe_draws += 1
        return seeded(self.state.luck.seed, -self.foe_draws, sides)

    def roll(
        self,
        sides: int,
        label: str,
        players: bool = False,
        follows: bool = False,
        light: bool = False,
        check: bool = False,
    ) -> int:
        """Roll a die that the rules call for, which may be a real one. The flags are those of `Ask`."""
        ask = Ask(label, sides, self.state.clock.elapsed, players, follows, light, check)
        return self.dice.face(ask) or self.draw(sides)

    def throw(self, roll: Roll, label: str, players: bool = False) -> tuple[int, list[int]]:
        """Roll dice notation, and give the total and the faces."""
        return roll.throw(lambda sides: self.roll(sides, label, players))

    def seconds(self, duration: Duration | None, usual: int = 0, label: str = "How long") -> int:
        """Give the length of a typed duration, rolling any dice in it, or `usual` if none was typed."""
        return duration.seconds(lambda sides: self.roll(sides, label)) if duration else usual

    # What a command needs

    def underground(self) -> str:
        """Give the number of the dungeon that the party is in, or refuse."""
        if self.state.delve.dungeon is None:
            raise Refusal("The party is not in a dungeon; enter one first.")
        return self.state.delve.dungeon

    def here(self) -> tuple[str, Room]:
        """Give the party's dungeon and room, or refuse."""
        dungeon = self.underground()
        if self.state.room is None:
            raise Refusal("The party is not in a room yet; move into one first.")
        return dungeon, self.state.room

    def outside(self) -> None:
        """Refuse if the party is in a dungeon."""
        if dungeon := self.state.dungeon:
            raise Refusal(f"The party is underground in {dungeon.name}; leave first.")

    def active(self, name: str) -> Member:
        """Give the member of this name in any group, or refuse if they are away or dead."""
        member = self.state.party.named(name)
        if member.presence != "here":
            raise Refusal(f"{name} is {member.presence}.")
        return member

    def present(self, name: str) -> Member:
        """Give the member of this name, or refuse if they are not in the group whose turn it is."""
        member = self.active(name)
        if member.group != self.state.party.group:
            raise Refusal(f"{name} is in another group; turn to that one first.")
        return member

    def chosen(self, names: list[str] | None) -> list[Member]:
        """Give the members who are named, or else everyone who is present and is not a mount."""
        return somebody([self.present(name) for name in names] if names else self.state.party.adventurers)


def somebody(members: list[Member]) -> list[Member]:
    """Give these members, or refuse if there are none."""
    if not members:
        raise Refusal("Nobody is with the party; add a member first.")
    return members
