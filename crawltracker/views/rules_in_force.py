"""The rules as they stand in a campaign, in a few sentences for each subject."""

from collections.abc import Iterable

from crawltracker.rules import movement, travel
from crawltracker.rules.durations import spoken
from crawltracker.rules.refusal import either
from crawltracker.rules.ruleset import Ruleset
from crawltracker.rules.text import figure, plural


def _faces(faces: Iterable[int]) -> str:
    return either(map(str, faces))


def _calamity(rules: Ruleset) -> str:
    timer = rules.calamity
    if not timer.on:
        return "The timer is off."
    again = (
        f", and again on {_faces(timer.repeat_on)}{' with the lights' * timer.repeat_rolls_lights}"
        if timer.repeat_on
        else ""
    )
    return (
        f"It starts at {timer.start}{' on each entry' * timer.restart_on_enter}. Every {spoken(rules.check.every)} a"
        f" d{timer.die} comes off{again}. At 0 a calamity stops the clock, and the timer starts over"
        f"{' less the overshoot' * timer.carry_over}."
    )


def _encounters(rules: Ruleset) -> str:
    checks = rules.encounters
    omen = f", {_faces(checks.omen_on)} an omen" if checks.omen_on else ""
    rolled = f"A d{checks.die} every {spoken(checks.every)}: {_faces(checks.encounter_on)} is an encounter{omen}."
    return f"{rolled if checks.on else 'No checks.'} Surprise is {checks.surprise} in 6, halved by stealth."


def rules_in_force(rules: Ruleset) -> dict[str, str]:
    times, hexes = rules.times, rules.hexes
    chambers = ", ".join(f"{feet} ft {minutes} m" for feet, minutes in movement.CHAMBER_MINUTES.items())
    paces = "; ".join(
        f"{name} {row.feet_a_minute} ft a minute, {row.miles_an_hour} mph, {row.miles_a_day} miles a day"
        for name, row in travel.PACES.items()
    )
    fuels = ", ".join(f"{kind} {fuel}" for kind, fuel in rules.lights.items())
    return {
        "Time": f"A turn is {spoken(times.turn)}. A move takes {spoken(times.move)} and shows a room's plain features;"
        f" a rush takes {spoken(times.rush)} and does not. Investigating takes {spoken(times.investigate)} and finds"
        f" all that is hidden, but no mechanism. A rest is {spoken(times.rest)}, a long one {spoken(times.long_rest)}."
        f" A fight rounds up to {spoken(times.fight)}.",
        "Calamity": _calamity(rules),
        "Lights": f"{fuels.capitalize()}. A lit usage die rolls every {spoken(rules.check.every)}, and on"
        f" {_faces(rules.usage.fails_on)} steps down: {', '.join(f'd{die}' for die in rules.usage.chain)}, gone.",
        "Encounters": _encounters(rules),
        "Traps": "Each rank is half as likely to spring one as the rank ahead. A search takes 5 m for 60 ft of hall,"
        " or 5 × the time to explore a room, and totals 10 + the best Perception. A meticulous one takes 12 × as long"
        " and cannot fail. Stealth is −5, and no contact −10.",
        "Exploring": f"A corridor goes at twice the slowest speed a minute. Chambers, by width: {chambers}. Stealth"
        " and difficult terrain each double the time.",
        "Noticing": "Groups that are not sneaking notice each other in sight or hearing: 2d6 × 5 ft when quiet, × 10"
        " at normal noise, × 50 when very loud. Outdoors one sees 2 miles, 40 from a height, 1 in rain and 100 to"
        " 300 ft in fog; from a crow's nest 10 miles, or 5 when overcast; under water 60 ft if clear and bright, 30 if"
        " dim, 10 if murky or dark.",
        "Hexes": f"A day covers {figure(hexes.average)} average, {figure(hexes.difficult)} difficult or"
        f" {figure(hexes.road)} of road. Each brings a discovery {hexes.discovery} in 6 and an event {hexes.event} in"
        " 6. Hustling doubles the pace, discovers nothing, and on the nth day in a row costs n levels of exhaustion."
        f" Investigating or foraging takes the day. At 08:00 each member eats {plural(hexes.rations, 'ration')}, if"
        " they are tracked.",
        "Journeys": f"{paces.capitalize()}. Each hour past the 8th ends with a Constitution save: DC 11, then 12, and"
        " so on.",
    }
