"""A whole ruleset: its sections, and what must hold between them."""

from typing import Annotated

from msgspec import Meta, field

from crawltracker.rules.ruleset.danger import CalamityRules, CheckDieRules, CheckRules, PoolRules
from crawltracker.rules.ruleset.exploring import DoorRules, MemberRules, OfferRules, RestRules, SearchRules, Times
from crawltracker.rules.ruleset.fights import (
    AttackRules,
    CoinRules,
    DistanceRules,
    ExperienceRules,
    FlightRules,
    FoeRules,
    InitiativeRules,
    MoraleRules,
    ReactionRules,
    SaveRules,
    WoundRules,
)
from crawltracker.rules.ruleset.lights import FuelText, UsageRules, parse_fuel
from crawltracker.rules.ruleset.values import Conflict, Section, Words, rule
from crawltracker.rules.ruleset.wilderness import HexRules, Terrain, WeatherRules


class Ruleset(Section):
    name: str
    title: Words  # The game's name as it is printed.
    summary: Words  # One line, for choosing among rulesets.
    offer: OfferRules
    times: Times
    check: CheckRules
    calamity: CalamityRules
    check_die: CheckDieRules = field(name="encounters")  # Its name in a ruleset's file and in saves.
    pool: PoolRules
    usage: UsageRules
    lights: Annotated[dict[str, FuelText], Meta(min_length=1)] = rule(
        "What this light burns: a die, a time, a time such as 1h real, or none (ours)"
    )
    rest: RestRules
    search: SearchRules
    members: MemberRules
    doors: DoorRules
    foes: FoeRules
    distance: DistanceRules
    reaction: ReactionRules
    initiative: InitiativeRules
    attacks: AttackRules
    saves: SaveRules
    wounds: WoundRules
    morale: MoraleRules
    flight: FlightRules
    coins: CoinRules
    experience: ExperienceRules
    hexes: HexRules
    terrain: dict[str, Terrain]
    weather: WeatherRules

    @property
    def lights_burn_by_outcome(self) -> bool:
        """If a mechanism of danger burns the lights down, they do not also burn at each `check.every`."""
        return any(each.on and each.burns_lights for each in (self.calamity, self.check_die, self.pool))

    def __post_init__(self) -> None:
        for kind, fuel in self.lights.items():
            die = parse_fuel(fuel).die
            if die is not None and die not in self.usage.chain:
                raise Conflict(f"lights.{kind}", f"is d{die}, and must be one of usage.chain")
