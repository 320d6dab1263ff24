"""The rules for hexes, terrain and weather."""

from typing import Annotated, Literal

from msgspec import Meta

from crawltracker.rules.ruleset.values import InSix, Notation, Section, Small, rule

Pace = Literal["slow", "normal", "fast"]
Going = Literal["average", "difficult", "road"]
PerDay = Annotated[float, Meta(ge=0.1, le=100)]


class HexRules(Section):
    average: PerDay = rule("Hexes a day of average terrain")
    difficult: PerDay = rule("Hexes a day of difficult terrain")
    road: PerDay = rule("Hexes a day of road")
    discovery: InSix = rule("A discovery on entering a hex, in 6")
    event: InSix = rule("An event on entering a hex, in 6")
    hidden: InSix = rule("A hidden find on investigating, in 6")
    forage_event: InSix = rule("An event while foraging, in 6")
    forage_double: InSix = rule("A second ration for a forager, in 6")
    rations: Small = rule("Rations a day for each member (ours)")


class Terrain(Section):
    top_pace: Literal[Pace, "vehicle"] = rule("Top pace: slow, normal, fast or vehicle")
    distance: Notation = rule("Encounter distance, × 10 ft")
    forage: Small = rule("Forage DC")
    navigate: Small = rule("Navigation DC")
    search: Small = rule("Search DC")


class WeatherRules(Section):
    colder_from: Small = rule("Colder from this face of the d20")
    hotter_from: Small = rule("Hotter from this face")
    light_wind_from: Small = rule("Light wind from this face")
    strong_wind_from: Small = rule("Strong wind from this face")
    light_rain_from: Small = rule("Light rain or snow from this face")
    heavy_rain_from: Small = rule("Heavy rain or snow from this face")
