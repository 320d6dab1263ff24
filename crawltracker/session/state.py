"""The whole of a campaign at one instant, and the one way in which it changes.

Each field of `State` is a part of the save file. A `Mapping` is saved item by item, and all else whole.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, get_args, get_origin

from msgspec import field

from crawltracker.rules.dungeon.plans import Plan
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.dungeon.tracings import Tracing
from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.record import Record, replace
from crawltracker.rules.refusal import unknown
from crawltracker.rules.ruleset import Ruleset
from crawltracker.rules.tables import Table, Use
from crawltracker.session.dice import Luck
from crawltracker.session.records.danger import Calamity, Danger
from crawltracker.session.records.dungeon import Delve, Dungeon, Visit
from crawltracker.session.records.encounters import Encounter, Foe, Site, TimedCondition
from crawltracker.session.records.lights import Light, WallClock
from crawltracker.session.records.notes import Revision
from crawltracker.session.records.party import Group, Party
from crawltracker.session.records.rewards import Loot, Purse
from crawltracker.session.records.room_index import RoomIndex, merged
from crawltracker.session.records.supplies import Supply
from crawltracker.session.records.time import Clock, Dating
from crawltracker.session.records.timers import Timer
from crawltracker.session.records.wilderness import Hex, Stage, Wilds


class Change(NamedTuple):
    """A part of the state has this value now. None removes it, or gives it its default."""

    part: str
    key: str  # Empty where the part is one value; `dungeon/room` for rooms and visits.
    value: Any


class Parts(Record):
    """The parts of the state that have a default, which is all but the rules."""

    clock: Clock = Clock()
    dating: Dating = Dating()
    luck: Luck = Luck()
    delve: Delve = Delve()
    calamity: Calamity = Calamity()
    danger: Danger = Danger()
    wall_clock: WallClock = WallClock()
    party: Party = Party()
    groups: tuple[Group, ...] = ()  # Of a split party, all but the present one.
    encounter: Encounter = Encounter()
    timed_conditions: tuple[TimedCondition, ...] = ()  # Soonest first.
    foe_draws: int = 0  # See `Play.draw_for_foes`.
    purse: Purse = Purse()
    wilds: Wilds = Wilds()
    lights: tuple[Light, ...] = ()
    timers: tuple[Timer, ...] = ()
    supplies: tuple[Supply, ...] = ()
    stages: tuple[Stage, ...] = ()
    notes: int = 0
    founded: int = 0
    finds: int = 0
    uses: dict[Use, str] = field(default_factory=dict)
    retracted: Mapping[str, int] = field(default_factory=dict)  # See `session/finds.py`.
    dungeons: Mapping[str, Dungeon] = field(default_factory=dict)
    tables: Mapping[str, Table] = field(default_factory=dict)
    hexes: Mapping[str, Hex] = field(default_factory=dict)
    plans: Mapping[str, Plan] = field(default_factory=dict)
    tracings: Mapping[str, Tracing] = field(default_factory=dict)  # By `tracing_key`.
    bestiary: Mapping[str, Monster] = field(default_factory=dict)
    sites: Mapping[str, Site] = field(default_factory=dict)  # See `session/encounters/sites.py`.
    foes: Mapping[str, Foe] = field(default_factory=dict)
    loot: Mapping[str, Loot] = field(default_factory=dict)  # The haul.
    revisions: Mapping[str, Revision] = field(default_factory=dict)
    rooms: Mapping[str, RoomIndex] = field(default_factory=dict)
    visits: Mapping[str, Mapping[str, Visit]] = field(default_factory=dict)


class State(Parts):
    """The whole of a campaign at one instant. It is immutable: `changed` gives a new one."""

    rules: Ruleset

    def changed(self, changes: Iterable[Change]) -> State:
        by_part: dict[str, dict[str, Any]] = defaultdict(dict)
        for part, key, value in changes:
            by_part[part][key] = value
        return self.with_values(by_part)

    def with_values(self, by_part: Mapping[str, dict[str, Any]]) -> State:
        """Apply changes that are grouped by part and then by key. A part that is one value has the key ""."""
        parts: dict[str, Any] = {}
        for part, values in by_part.items():
            if "" in values:
                parts[part] = getattr(_DEFAULTS, part) if values[""] is None else values[""]
            elif part in ("rooms", "visits"):
                parts[part] = merged(getattr(self, part), self._by_dungeon(part, values))
            else:
                parts[part] = merged(getattr(self, part), values)
        return replace(self, **parts)

    def _by_dungeon(self, part: str, values: dict[str, Any]) -> dict[str, Any]:
        grouped: dict[str, dict[str, Any]] = defaultdict(dict)
        for key, value in values.items():
            dungeon, _, room = key.partition("/")
            grouped[dungeon][room] = value
        if part == "visits":
            return {dungeon: merged(self.visits.get(dungeon, {}), new) or None for dungeon, new in grouped.items()}
        indexes = {dungeon: self.index_of(dungeon).changed(new) for dungeon, new in grouped.items()}
        return {dungeon: index if index.rooms else None for dungeon, index in indexes.items()}

    def index_of(self, dungeon: str | None) -> RoomIndex:
        return self.rooms.get(dungeon or "", _NO_ROOMS)

    def find_dungeon(self, name: str) -> str | None:
        """Give the number of the dungeon with this name, if there is one."""
        return next((number for number, each in self.dungeons.items() if each.name.casefold() == name.casefold()), None)

    def dungeon_named(self, name: str) -> str:
        """Give the number of the dungeon with this name, or refuse."""
        number = self.find_dungeon(name)
        if number is None:
            raise unknown("dungeon", name, (dungeon.name for dungeon in self.dungeons.values()))
        return number

    def visit(self, dungeon: str | None, key: str) -> Visit:
        """Give what has happened in a room, which may be nothing yet."""
        return self.visits.get(dungeon or "", {}).get(key) or _UNVISITED

    @property
    def index(self) -> RoomIndex:
        """The rooms of the dungeon that the party is in."""
        return self.index_of(self.delve.dungeon)

    @property
    def dungeon(self) -> Dungeon | None:
        return self.dungeons.get(self.delve.dungeon or "")

    @property
    def room(self) -> Room | None:
        return self.index.rooms.get(self.delve.room or "")

    @property
    def fighting(self) -> bool:
        """Whether the present group is counting the rounds of a fight."""
        return self.clock.rounds is not None

    @property
    def stage(self) -> Stage | None:
        """The stage that is under way, or else the next."""
        return next((stage for stage in self.stages if not stage.done), None)

    @property
    def outdoor_place(self) -> str | None:
        """The party's hex, or the place off the hex map at which a journey ended. None on the road."""
        if self.stage and self.stage.run:
            return None
        if self.wilds.in_town and not self.wilds.beyond and not self.hex(self.wilds.hex).name:
            return "Town"
        return self.wilds.beyond or self.wilds.hex

    def group_time(self, group: int | None = None) -> int:
        """The elapsed seconds that a group has reached; by default, the group whose turn it is."""
        behind = next((other.behind for other in self.groups if other.number == group), self.clock.behind)
        return self.clock.elapsed - behind

    def seconds_until(self, moment: int) -> int:
        """By the clock or, if the clock has passed that moment, by the group that is nearest to reaching it."""
        times = (self.clock.elapsed, self.group_time(), *(self.group_time(group.number) for group in self.groups))
        return min((moment - time for time in times if time < moment), default=0)

    def has_come(self, moment: int) -> bool:
        """Whether the present group has just reached this moment, or every group is past it."""
        return moment == self.group_time() or not self.seconds_until(moment)

    def burns_for(self, light: Light) -> int | None:
        """The seconds that a light has left, or None if it has no time."""
        return light.seconds if light.ends is None else self.seconds_until(light.ends)

    @property
    def lights_by_the_clock(self) -> tuple[Light, ...]:
        """For views that know the clock and not the groups: each light, as if it had been lit just now."""
        now = self.clock.elapsed
        return tuple(replace(light, seconds=self.burns_for(light), lit_at=now) for light in self.lights)

    @property
    def timers_by_the_clock(self) -> tuple[Timer, ...]:
        now = self.clock.elapsed
        return tuple(replace(timer, ends=now + self.seconds_until(timer.ends)) for timer in self.timers)

    def hex(self, name: str) -> Hex:
        return self.hexes.get(name) or Hex()

    def supply(self, name: str) -> Supply | None:
        return next((supply for supply in self.supplies if supply.name.casefold() == name.casefold()), None)


def _saved_as(annotation: Any) -> Any:
    while get_origin(annotation) is Mapping:
        annotation = get_args(annotation)[1]
    return Room if annotation is RoomIndex else annotation


# For each part, the type of the values that a `Change` gives it.
PARTS: dict[str, Any] = {
    name: _saved_as(annotation) for name, annotation in (Parts.__annotations__ | State.__annotations__).items()
}
_DEFAULTS = Parts()
_NO_ROOMS = RoomIndex()
_UNVISITED = Visit()
