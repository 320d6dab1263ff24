"""One command being played: what it changes, logs and rolls, and the time that it asks for."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from crawltracker.rules.dice import Roll
from crawltracker.rules.durations import Duration
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.rooms import Room
from crawltracker.session.dice import Ask, Dice, seeded
from crawltracker.session.records import Entry, Member, Step
from crawltracker.session.state import Change, State


class Play:
    """Subjects work through this. Dropping it drops everything that it did."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.changes: dict[tuple[str, str], Change] = {}
        self.entries: list[Entry] = []
        self.steps: list[Step] = []
        self.keeps_unfinished = False
        self.interrupted = False
        self.totals: list[tuple[str, int]] = []  # Typed for checks to come; an empty name is anyone's.
        self.draws = state.luck.draws

    def change(self, changes: list[Change]) -> None:
        self.state = self.state.changed(changes)
        for change in changes:
            self.changes[change.shelf, change.key] = change

    def set(self, **parts: Any) -> None:
        self.state = self.state._replace(**parts)
        for shelf, value in parts.items():
            self.changes[shelf, ""] = Change(shelf, "", value)

    def update(self, shelf: str, /, **fields: Any) -> None:
        self.set(**{shelf: replace(getattr(self.state, shelf), **fields)})

    def put(self, shelf: str, key: str, value: Any) -> None:
        self.change([Change(shelf, key, value)])

    def put_rooms(self, dungeon: str, rooms: Mapping[str, Room | None]) -> None:
        self.change([Change("rooms", f"{dungeon}/{key}", room) for key, room in rooms.items()])

    def update_visit(self, dungeon: str, key: str, **fields: Any) -> None:
        before = self.state.visit(dungeon, key)
        if (visit := replace(before, **fields)) != before:
            self.put("visits", f"{dungeon}/{key}", visit)

    def update_member(self, name: str, /, **fields: Any) -> None:
        members = self.state.party.members
        self.update("party", members=tuple(replace(each, **fields) if each.name == name else each for each in members))

    def log(self, kind: str, /, **facts: Any) -> None:
        delve, clock = self.state.delve, self.state.clock
        place = delve.room if delve.dungeon else None if self.state.stage else self.state.wilds.hex
        self.entries.append(
            Entry(kind=kind, at=clock.now, elapsed=clock.elapsed, dungeon=delve.dungeon, place=place, facts=facts)
        )

    def interrupt(self, kind: str, /, **facts: Any) -> None:
        """Log something that stops the clock once this moment is resolved."""
        self.log(kind, **facts)
        self.interrupted = True

    def undertake(self, action: str, *steps: Step, keep: bool = False) -> None:
        """Ask the clock for time. Unless `keep` is set, this drops what was unfinished."""
        self.steps += [step if step.action else replace(step, action=action) for step in steps]
        self.keeps_unfinished = keep

    def drop_unfinished(self) -> None:
        if unfinished := self.state.clock.unfinished:
            self.log("dropped", action=unfinished[-1].action)
            self.update("clock", unfinished=())

    def draw(self, sides: int) -> int:
        """A die that the program always rolls itself."""
        self.draws += 1
        return seeded(self.state.luck.seed, self.draws, sides)

    def roll(self, sides: int, label: str, **kind: Any) -> int:
        """A die that the rules call for, which the table may roll. `kind` is as in `Ask`."""
        return self.dice.face(Ask(label, sides, self.state.clock.elapsed, **kind)) or self.draw(sides)

    def throw(self, roll: Roll, label: str, **kind: Any) -> tuple[int, list[int]]:
        return roll.throw(lambda sides: self.roll(sides, label, **kind))

    def seconds(self, duration: Duration | None, usual: int = 0, label: str = "How long") -> int:
        return duration.seconds(lambda sides: self.roll(sides, label)) if duration else usual

    def underground(self) -> str:
        """The dungeon that the party is in, which this command needs."""
        if self.state.delve.dungeon is None:
            raise Refusal("The party is not in a dungeon; enter one first.")
        return self.state.delve.dungeon

    def here(self) -> tuple[str, Room]:
        dungeon = self.underground()
        if self.state.room is None:
            raise Refusal("The party is not in a room yet; move into one first.")
        return dungeon, self.state.room

    def outside(self) -> None:
        if dungeon := self.state.dungeon:
            raise Refusal(f"The party is underground in {dungeon.name}; leave first.")

    def present(self, name: str) -> Member:
        member = self.state.party.named(name)
        if member.presence != "here":
            raise Refusal(f"{name} is {member.presence}.")
        return member

    def chosen(self, names: list[str] | None) -> list[Member]:
        """Those named, or else everyone who is here and is no mount."""
        members = [self.present(name) for name in names] if names else self.state.party.adventurers
        if not members:
            raise Refusal("Nobody is with the party; add a member first.")
        return members
