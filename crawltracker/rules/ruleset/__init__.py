"""Everything that a table may house-rule. The values are in `data/rulesets`."""

from crawltracker.rules.ruleset.danger import CalamityRules
from crawltracker.rules.ruleset.lights import Fuel, UsageRules, parse_fuel
from crawltracker.rules.ruleset.whole import Ruleset
from crawltracker.rules.ruleset.wilderness import Going, HexRules, Pace, Terrain, WeatherRules

__all__ = [
    "CalamityRules",
    "Fuel",
    "Going",
    "HexRules",
    "Pace",
    "Ruleset",
    "Terrain",
    "UsageRules",
    "WeatherRules",
    "parse_fuel",
]
