"""Everything that a table may house-rule. The values are in `data/rulesets`."""

from crawltracker.rules.ruleset.danger import CalamityRules, CheckDieRules, CheckRules, PoolRules
from crawltracker.rules.ruleset.exploring import DoorRules, RestRules, Times
from crawltracker.rules.ruleset.lights import Fuel, UsageRules, parse_fuel
from crawltracker.rules.ruleset.whole import Ruleset
from crawltracker.rules.ruleset.wilderness import Going, HexRules, Pace, Terrain, WeatherRules

__all__ = [
    "CalamityRules",
    "CheckDieRules",
    "CheckRules",
    "DoorRules",
    "Fuel",
    "Going",
    "HexRules",
    "Pace",
    "PoolRules",
    "RestRules",
    "Ruleset",
    "Terrain",
    "Times",
    "UsageRules",
    "WeatherRules",
    "parse_fuel",
]
