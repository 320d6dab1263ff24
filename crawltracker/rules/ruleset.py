"""Everything that a table may house-rule. The values are in `data/rulesets`."""

import re
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, model_validator

from crawltracker.rules import limits
from crawltracker.rules.dice import parse_roll
from crawltracker.rules.durations import ROUND, fixed_seconds, spoken
from crawltracker.rules.refusal import Refusal

Pace = Literal["slow", "normal", "fast"]
Going = Literal["average", "difficult", "road"]


class Fuel(NamedTuple):
    """What a light burns: a usage die, a fixed time, or neither."""

    die: int | None = None
    seconds: int | None = None


def parse_fuel(text: str) -> Fuel:
    if text.lower() in ("none", "never"):
        return Fuel()
    die = re.fullmatch(r"1?[dD]([0-9]{1,5})", text)
    return Fuel(die=int(die[1])) if die else Fuel(seconds=fixed_seconds(text))


def _seconds(value: Any) -> int:
    try:
        return 0 if value is False or str(value).lower() == "off" else fixed_seconds(str(value))
    except Refusal as refusal:
        raise ValueError(refusal) from None


def _cadence(seconds: int) -> int:
    if seconds < ROUND:
        raise ValueError("the limit is at least a round (6 s)")
    return seconds


def _sides(value: Any) -> Any:
    return re.sub(r"^1?[dD]", "", value) if isinstance(value, str) else value


def _faces(value: Any) -> Any:
    """Faces may be a list, one number, `1, 2` or `none`."""
    if isinstance(value, str):
        return [] if value.lower() in ("", "none") else re.split(r"[ ,]+", value.strip("[] "))
    return [value] if isinstance(value, int) else value


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def _fuel(text: str) -> str:
    try:
        parse_fuel(text)
    except Refusal:
        raise ValueError("it is a usage die such as d6, a time such as 1h, or none") from None
    return text.lower()


def _roll(text: str) -> str:
    try:
        return parse_roll(text).text
    except Refusal as refusal:
        raise ValueError(refusal) from None


_Time = Annotated[int, BeforeValidator(_seconds), PlainSerializer(lambda time: spoken(time) if time else "off")]
Length = Annotated[_Time, AfterValidator(_cadence)]
Reminder = Annotated[_Time, AfterValidator(lambda seconds: seconds and _cadence(seconds))]
Die = Annotated[int, Field(ge=2, le=100), BeforeValidator(_sides)]
Faces = Annotated[tuple[Annotated[int, Field(ge=1, le=100)], ...], BeforeValidator(_faces)]
InSix = Annotated[int, Field(ge=0, le=6)]
Small = Annotated[int, Field(ge=0, le=100)]
PerDay = Annotated[float, Field(ge=0.1, le=100)]


def _on_the_die(name: str, faces: tuple[int, ...], die: int) -> None:
    if any(face > die for face in faces):
        raise ValueError(f"{name} may hold only faces of the d{die}, 1 to {die}")


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Times(Section):
    turn: Length
    move: Length
    rush: Length
    investigate: Length
    wait: Length
    rest: Length
    long_rest: Length
    fight: Length


class CheckRules(Section):
    every: Length


class CalamityRules(Section):
    on: bool
    start: Annotated[int, Field(ge=1, le=limits.CALAMITY)]
    die: Die
    repeat_on: Faces
    carry_over: bool
    restart_on_enter: bool
    repeat_rolls_lights: bool

    @model_validator(mode="after")
    def _ends(self) -> Self:
        _on_the_die("repeat_on", self.repeat_on, self.die)
        if len(set(self.repeat_on)) == self.die:
            raise ValueError("repeat_on must leave a face out: the limit is a die that does not repeat on every face")
        return self

    def restart(self, left: int) -> int:
        """The timer after a calamity that brought it to `left`, which is 0 or less."""
        return max(1, self.start + left) if self.carry_over else self.start


class UsageRules(Section):
    chain: Annotated[tuple[Die, ...], Field(min_length=1, max_length=20), BeforeValidator(_faces)]
    fails_on: Faces

    @model_validator(mode="after")
    def _ends(self) -> Self:
        if min(self.fails_on, default=limits.SIDES) > min(self.chain):
            raise ValueError(f"fails_on needs a face of the d{min(self.chain)}, or no light would ever go out")
        return self

    def below(self, die: int) -> int | None:
        return max((sides for sides in self.chain if sides < die), default=None)

    def after(self, die: int, face: int) -> int | None:
        """The die once it has shown this face; None when it is gone."""
        return self.below(die) if face in self.fails_on else die

    def failing(self, die: int) -> float:
        return sum(face <= die for face in set(self.fails_on)) / die

    def require(self, die: int) -> int:
        if die not in self.chain:
            raise Refusal(f"'d{die}' is not a usage die; they are {', '.join(f'd{sides}' for sides in self.chain)}.")
        return die


class EncounterRules(Section):
    on: bool
    die: Die
    every: Length
    encounter_on: Faces
    omen_on: Faces
    surprise: InSix

    @model_validator(mode="after")
    def _possible(self) -> Self:
        _on_the_die("encounter_on", self.encounter_on, self.die)
        _on_the_die("omen_on", self.omen_on, self.die)
        if not self.encounter_on:
            raise ValueError("encounter_on needs a face; to have no checks, set encounters.on to false")
        return self


class RestRules(Section):
    reminder: Reminder
    long_removes_exhaustion: Small


class HexRules(Section):
    average: PerDay
    difficult: PerDay
    road: PerDay
    discovery: InSix
    event: InSix
    hidden: InSix
    forage_event: InSix
    forage_double: InSix
    rations: Small


class Terrain(Section):
    top_pace: Annotated[Pace | Literal["vehicle"], BeforeValidator(_lower)]
    distance: Annotated[str, AfterValidator(_roll)]
    forage: Small
    navigate: Small
    search: Small


class WeatherRules(Section):
    """The lowest face of the d20 that gives each result."""

    colder_from: Small
    hotter_from: Small
    light_wind_from: Small
    strong_wind_from: Small
    light_rain_from: Small
    heavy_rain_from: Small


class Ruleset(Section):
    name: str
    times: Times
    check: CheckRules
    calamity: CalamityRules
    usage: UsageRules
    lights: Annotated[dict[str, Annotated[str, AfterValidator(_fuel)]], Field(min_length=1)]
    encounters: EncounterRules
    rest: RestRules
    hexes: HexRules
    terrain: dict[str, Terrain]
    weather: WeatherRules

    @model_validator(mode="after")
    def _lights_in_chain(self) -> Self:
        for kind, fuel in self.lights.items():
            die = parse_fuel(fuel).die
            if die is not None and die not in self.usage.chain:
                raise ValueError(f"lights.{kind} is d{die}, and must be one of usage.chain")
        return self
