"""The whole of a campaign at one instant, and the one way in which it changes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from crawltracker.rules.rooms import Room
from crawltracker.rules.ruleset import Ruleset
from crawltracker.rules.tables import Table, Use
from crawltracker.session.floorplan import Floorplan, merged
from crawltracker.session.records import (
    Calamity,
    Clock,
    Delve,
    Dungeon,
    Hex,
    Light,
    Luck,
    Party,
    Revision,
    Stage,
    Supply,
    Timer,
    Visit,
    Wilds,
)


class Change(NamedTuple):
    """An event: a part of the state has this value now. None removes it, or gives it its default."""

    shelf: str
    key: str  # Empty where the shelf holds one value; `dungeon/room` for rooms and visits.
    value: Any


_NO_PLAN = Floorplan()


class State(NamedTuple):
    rules: Ruleset
    clock: Clock = Clock()
    luck: Luck = Luck()
    delve: Delve = Delve()
    calamity: Calamity = Calamity()
    party: Party = Party()
    wilds: Wilds = Wilds()
    lights: tuple[Light, ...] = ()
    timers: tuple[Timer, ...] = ()
    supplies: tuple[Supply, ...] = ()
    stages: tuple[Stage, ...] = ()
    notes: int = 0
    founded: int = 0
    uses: Mapping[Use, str] = {}
    dungeons: Mapping[str, Dungeon] = {}
    tables: Mapping[str, Table] = {}
    hexes: Mapping[str, Hex] = {}
    revisions: Mapping[str, Revision] = {}
    rooms: Mapping[str, Floorplan] = {}
    visits: Mapping[str, Mapping[str, Visit]] = {}

    def changed(self, changes: Iterable[Change]) -> "State":
        parts: dict[str, Any] = {}
        keyed: dict[str, dict[str, Any]] = defaultdict(dict)
        for shelf, key, value in changes:
            if key:
                keyed[shelf][key] = value
            else:
                parts[shelf] = self._field_defaults[shelf] if value is None else value
        for shelf, values in keyed.items():
            by_dungeon = shelf in ("rooms", "visits")
            parts[shelf] = merged(getattr(self, shelf), self._by_dungeon(shelf, values) if by_dungeon else values)
        return self._replace(**parts)

    def _by_dungeon(self, shelf: str, values: dict[str, Any]) -> dict[str, Any]:
        grouped: dict[str, dict[str, Any]] = defaultdict(dict)
        for key, value in values.items():
            dungeon, _, room = key.partition("/")
            grouped[dungeon][room] = value
        if shelf == "visits":
            return {dungeon: merged(self.visits.get(dungeon, {}), new) or None for dungeon, new in grouped.items()}
        plans = {dungeon: self.plan_of(dungeon).changed(new) for dungeon, new in grouped.items()}
        return {dungeon: plan if plan.rooms else None for dungeon, plan in plans.items()}

    def plan_of(self, dungeon: str | None) -> Floorplan:
        return self.rooms.get(dungeon or "", _NO_PLAN)

    def visit(self, dungeon: str | None, key: str) -> Visit:
        return self.visits.get(dungeon or "", {}).get(key) or _UNVISITED

    @property
    def plan(self) -> Floorplan:
        return self.plan_of(self.delve.dungeon)

    @property
    def dungeon(self) -> Dungeon | None:
        return self.dungeons.get(self.delve.dungeon or "")

    @property
    def room(self) -> Room | None:
        return self.plan.rooms.get(self.delve.room or "")

    @property
    def stage(self) -> Stage | None:
        """The stage that is under way, or else the next."""
        return next((stage for stage in self.stages if not stage.done), None)

    def hex(self, name: str) -> Hex:
        return self.hexes.get(name) or Hex()

    def supply(self, name: str) -> Supply | None:
        return next((supply for supply in self.supplies if supply.name.casefold() == name.casefold()), None)


_UNVISITED = Visit()
