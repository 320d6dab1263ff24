"""Everything that a table may house-rule: a ruleset's sections, and what must hold between them.

The values are in `data/rulesets`.
"""

from typing import Annotated

from msgspec import Meta, field

from crawltracker.rules.ruleset import danger, exploring, fights, wilderness
from crawltracker.rules.ruleset.lights import Fuel, FuelText, UsageRules, parse_fuel
from crawltracker.rules.ruleset.values import Conflict, Section, Words, rule
from crawltracker.rules.ruleset.wilderness import Going, Pace, Terrain

__all__ = ["Fuel", "Going", "Pace", "Ruleset", "Terrain", "parse_fuel"]


class Ruleset(Section):
    name: str
    title: Words  # The game's name as it is printed.
    summary: Words  # One line, for choosing among rulesets.
    offer: exploring.OfferRules
    times: exploring.Times
    check: danger.CheckRules
    calamity: danger.CalamityRules
    check_die: danger.CheckDieRules = field(name="encounters")  # Its name in a ruleset's file and in saves.
    pool: danger.PoolRules
    usage: UsageRules
    lights: Annotated[dict[str, FuelText], Meta(min_length=1)] = rule(
        "What this light burns: a die, a time, a time such as 1h real, or none (ours)"
    )
    rest: exploring.RestRules
    search: exploring.SearchRules
    members: exploring.MemberRules
    doors: exploring.DoorRules
    foes: fights.FoeRules
    distance: fights.DistanceRules
    reaction: fights.ReactionRules
    initiative: fights.InitiativeRules
    attacks: fights.AttackRules
    saves: fights.SaveRules
    wounds: fights.WoundRules
    morale: fights.MoraleRules
    flight: fights.FlightRules
    coins: fights.CoinRules
    experience: fights.ExperienceRules
    hexes: wilderness.HexRules
    terrain: dict[str, Terrain]
    weather: wilderness.WeatherRules

    @property
    def lights_burn_by_outcome(self) -> bool:
        """If a mechanism of danger burns the lights down, they do not also burn at each `check.every`."""
        return any(each.on and each.burns_lights for each in (self.calamity, self.check_die, self.pool))

    def __post_init__(self) -> None:
        for kind, fuel in self.lights.items():
            die = parse_fuel(fuel).die
            if die is not None and die not in self.usage.chain:
                raise Conflict(f"lights.{kind}", f"is d{die}, and must be one of usage.chain")
