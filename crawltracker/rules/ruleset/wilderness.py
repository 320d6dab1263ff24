"""The rules for hexes, terrain and weather."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from crawltracker.rules.ruleset.values import InSix, Notation, Section, Small, lowered

Pace = Literal["slow", "normal", "fast"]
Going = Literal["average", "difficult", "road"]
PerDay = Annotated[float, Field(ge=0.1, le=100)]


class HexRules(Section):
    average: PerDay = Field(description="Hexes a day of average terrain")
    difficult: PerDay = Field(description="Hexes a day of difficult terrain")
    road: PerDay = Field(description="Hexes a day of road")
    discovery: InSix = Field(description="A discovery on entering a hex, in 6")
    event: InSix = Field(description="An event on entering a hex, in 6")
    hidden: InSix = Field(description="A hidden find on investigating, in 6")
    forage_event: InSix = Field(description="An event while foraging, in 6")
    forage_double: InSix = Field(description="A second ration for a forager, in 6")
    rations: Small = Field(description="Rations a day for each member (ours)")


class Terrain(Section):
    top_pace: Annotated[Pace | Literal["vehicle"], BeforeValidator(lowered)] = Field(
        description="Top pace: slow, normal, fast or vehicle"
    )
    distance: Notation = Field(description="Encounter distance, × 10 ft")
    forage: Small = Field(description="Forage DC")
    navigate: Small = Field(description="Navigation DC")
    search: Small = Field(description="Search DC")


class WeatherRules(Section):
    colder_from: Small = Field(description="Colder from this face of the d20")
    hotter_from: Small = Field(description="Hotter from this face")
    light_wind_from: Small = Field(description="Light wind from this face")
    strong_wind_from: Small = Field(description="Strong wind from this face")
    light_rain_from: Small = Field(description="Light rain or snow from this face")
    heavy_rain_from: Small = Field(description="Heavy rain or snow from this face")
