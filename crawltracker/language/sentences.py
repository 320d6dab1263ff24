"""The log's facts as sentences. The players' facts are fewer, and read by the same wording."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from crawltracker.rules.durations import HOUR, spoken, time_of
from crawltracker.rules.refusal import either
from crawltracker.rules.text import figure, plural
from crawltracker.session.records import Entry

Facts = Mapping[str, Any]

# Raise it when a sentence changes, so that saved campaigns rebuild the text that search reads.
WORDING = 1

# The entries that raise a banner, each with its headline.
ALARMS = {
    "calamity": "Calamity", "encounter": "Encounter", "dark": "Darkness", "timer": "Time is up",
    "event": "Event", "challenge": "Challenge", "lost": "Lost",
}  # fmt: skip


def sentence(entry: Entry) -> str:
    wording = _SENTENCES[entry.kind]
    return wording.format_map(entry.facts) if isinstance(wording, str) else wording(entry.facts)


def _and(names: Iterable[str]) -> str:
    return either(names, "and")


def _if(value: Any, wording: str) -> str:
    return wording.format(value) if value else ""


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _whose(f: Facts) -> str:
    return f"{f['holder']}'s {f['light']}" if f["holder"] else f"the dropped {f['light']}"


def _fuel(f: Facts) -> str:
    return f"d{f['die']}" if f["die"] else spoken(f["seconds"]) if f["seconds"] else "never ends"


def _burn(f: Facts) -> str:
    result = "holds" if f["after"] == f["die"] else f"burns down to d{f['after']}" if f["after"] else "goes out"
    return f"{_whose(f)} {result}{_if(f['face'], ' ({})')}"


def _countdown(f: Facts) -> str:
    return f"calamity {' '.join(f'−{face}' for face in f['faces'])}, now {max(f['value'], 0)}"


def _check(f: Facts) -> str:
    rolls = f.get("lights", [])
    held = [roll for roll in rolls if roll["after"] == roll["die"]]
    parts = [_countdown(f)] if "faces" in f else []
    parts += [_burn(roll) for roll in rolls if roll not in held or len(held) == 1]
    if len(held) > 1:
        others = "other " if len(held) < len(rolls) else ""
        faces = ", ".join(str(roll["face"]) for roll in held if roll["face"])
        parts.append(f"{others}lights hold{_if(faces, ' ({})')}")
    if "encounter" in f:
        parts.append(f"encounter die {f['encounter']}")
    return f"Check: {'; '.join(parts)}"


def _encounter(f: Facts) -> str:
    details = [f"{f['staging']}, {f['feet']} ft away"] if "feet" in f else []
    details += [f"surprise {figure(f['surprise'])} in 6"] if "surprise" in f else []
    return f"Encounter{_if(f.get('text'), ': {}')}{_if('; '.join(details), ' ({})')}"


def _moved(f: Facts) -> str:
    front = f"{_and(f['front'])} in front" if f["front"] else ""
    return f"{'Rushed' if f['rush'] else 'Moved'} in{_if(f.get('room'), 'to {}')}{_if(front, ', {}')}"


def _noticed(f: Facts) -> str:
    who = f"{_and(f['who'])} would notice: {f['text']} (DC {f['dc']})" if f["who"] else f"Hidden: {f['text']}"
    return who + _if(f["hint"], ". Hint to plant: {}")


def _missed(f: Facts) -> str:
    parts = (_if("; ".join(f["traps"]), "Unfound trap: {}"), _if("; ".join(f["missed"]), "May have missed: {}"))
    return ". ".join(filter(None, parts))


def _measured(f: Facts) -> str:
    what = {
        "walk": "Walk {feet} ft at speed {speed}", "creep": "Creep {feet} ft", "explore": "Explore {feet} ft across",
        "hall": "Search {feet} ft of hall for traps", "room": "Search {feet} ft across for traps",
    }[f["what"]].format_map(f)  # fmt: skip
    factors = "".join(f" × {figure(factor)} {name}" for name, factor in f["factors"].items())
    working = f"{spoken(f['base'])}{factors} = " if factors else ""
    return f"{what}: {working}{spoken(f['seconds'])}"


def _searched(f: Facts) -> str:
    total = "cannot fail" if f["total"] is None else f"totals {f['total']}"
    noun = "trap" if f["traps_only"] else "secret"
    found = plural(f["finds"], noun) if f["finds"] else f"no {noun}"
    return f"The search {total} and finds {found}{_if('; '.join(f['undecided']), '. No DC, so you decide: {}')}"


def _tested(f: Facts) -> str:
    edge = {1: ", with advantage", -1: ", with disadvantage"}.get(f["edge"], "")
    verdict = "" if f["dc"] is None else f" against {f['dc']}, {'a success' if f['passed'] else 'a failure'}"
    return f"{f['who']}'s {f['score'].capitalize()}{edge}: {f['total']}{verdict}"


def _consumed(f: Facts) -> str:
    risk = {"food": ", at risk of malnutrition", "water": ", at risk of dehydration"}.get(f["name"], "")
    short = f". Short today: {_and(f['short'])}{risk}" if f["short"] else ""
    return f"The day's {f['name']}: {figure(f['used'])} used, {figure(f['count'])} left{short}"


def _exhaustion(f: Facts) -> str:
    change = f"{'+' if f['levels'] >= 0 else '−'}{plural(abs(f['levels']), 'level')}"
    return f"Exhaustion{' from hustling' * f.get('hustle', False)}: {change} for {_and(f['who'])}"


def _pushed(f: Facts) -> str:
    saves = [f"{save['who']} {save['total']}{'' if save['passed'] else ' (+1 exhaustion)'}" for save in f["saves"]]
    return f"Hour {f['hour']} on the road, DC {f['dc']} Constitution: {', '.join(saves) or 'nobody to roll'}"


def _arrived(f: Facts) -> str:
    dice = [f"{name} die {f[name]}" for name in ("discovery", "event") if f.get(name)]
    return f"Reached hex {f['hex']}, {f['going']}{_if(', '.join(dice), ' ({})')}"


def _stage(f: Facts) -> str:
    pace = f"at a {f['pace']} pace" if f["pace"] else "by vehicle"
    cause = f["terrain"] if f["held_by"] == f["terrain"] else f"{f['held_by']}, at half speed or worse,"
    held = f"; {cause} allows no {f['asked']} pace" if f["held_by"] else ""
    hours = figure(round(f["seconds"] / HOUR, 1))
    return f"{plural(f['miles'], 'mile')} of {f['terrain']}{_if(f['to'], ' to {}')} {pace}, {hours} h on the road{held}"


def _gathered(f: Facts) -> str:
    return _tested(f) + (f". Found {f['food']} lb of food and {plural(f['water'], 'gallon')}" if f["passed"] else "")


def _imported(f: Facts) -> str:
    lines = []
    if "dungeon" in f:
        counts = ", ".join(plural(f[f"{noun}s"], noun) for noun in ("room", "exit", "secret"))
        lines.append(f"{'Updated' if f['updated'] else 'Dungeon'} {f['dungeon']}: {counts}")
    lines += [f"Table {name}: {die}, {plural(rows, 'entry', 'entries')}" for name, die, rows in f["tables"]]
    return "\n".join([f"Imported {f['source']} ({f['form']})", *lines, *f["remarks"]])


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


_PRESENCE = {"here": "is back", "away": "is away", "dead": "is dead"}
_ROLLERS = {"auto": "The app rolls all dice", "players": "Players roll their own dice", "manual": "All dice are real"}

_SENTENCES: dict[str, str | Callable[[Facts], str]] = {
    # Time
    "waits": lambda f: f"Waiting {spoken(f['seconds'])}",
    "rests": lambda f: f"Resting {spoken(f['seconds'])}{' in safety' * f.get('safe', False)}",
    "camps": lambda f: "Camping until 08:00" if f["days"] == 1 else f"{f['days']} days pass",
    "real_time": "The clock follows real time",
    "fought": lambda f: f"A fight{_if(f['rounds'] and plural(f['rounds'], 'round'), ' of {}')}: {spoken(f['seconds'])}",
    "dropped": "The rest of the {action} is dropped",
    "weary": lambda f: f"{spoken(f['seconds'])} without a rest: the party should take one",
    "timer_set": lambda f: f"Timer {f['label']}: {spoken(f['seconds'])}{', repeating' * f['repeat']}",
    "timer_cancelled": "Timer {label} is cancelled",
    "timer": lambda f: f"Time is up: {f['label']}{_if(f['again'] and spoken(f['again']), '; again in {}')}",
    # Danger
    "check": _check,
    "noise": lambda f: f"Noise: {_countdown(f)}",
    "calamity": lambda f: f"Calamity{_if(f.get('text'), ': {}')}",
    "calamity_set": "Calamity timer: {was} becomes {value}",
    "encounter": _encounter,
    "omen": "An omen: something is near",
    "heard": "At {noise} noise, groups hear each other at {feet} ft",
    "trap": "{who} springs the trap (rank {rank})",
    # Lights and supplies
    "lit": lambda f: (
        f"{f['holder']} {'relights the ' + f['light'] if f['again'] else 'lights ' + _a(f['light'])} ({_fuel(f)})"
    ),
    "doused": lambda f: f"{f['holder']} douses the {f['light']} ({_fuel(f)})",
    "passed": "{holder} passes the {light} to {to}",
    "set_down": "{holder}'s {light} is left here",
    "taken": lambda f: f"{f['holder']} picks up the {f['light']} ({_fuel(f)})",
    "discarded": "{holder} throws away the {light}",
    "burnt_out": lambda f: _capital(f"{_whose(f)} goes out"),
    "dark": "The party is in the dark",
    "stocked": lambda f: f"{_capital(f['name'])}: {_if(f['die'], 'd{}') or figure(f['count'])}",
    "used": lambda f: f"{_capital(f['name'])}: {figure(f['used'])} used, {figure(f['count'])} left",
    "usage": lambda f: (
        f"{_capital(f['name'])}: d{f['die']} rolls {f['face']}, {_if(f['after'], 'now d{}') or 'all gone'}"
    ),
    "consumed": _consumed,
    "untracked": "No longer tracking {name}",
    # The party
    "joined": lambda f: f"{f['who']} joins{'' if f['role'] == 'character' else ' as a ' + f['role']}",
    "member_set": lambda f: f"{f['who']}: {', '.join(f'{name} {value}' for name, value in f['values'].items())}",
    "renamed": "{was} is now {who}",
    "presence": lambda f: f"{f['who']} {_PRESENCE[f['presence']]}",
    "removed": "{who} leaves the party",
    "exhaustion": _exhaustion,
    "acted": "{who} takes a turn: {deed}",
    "order": lambda f: f"Order: {', '.join(' + '.join(rank) for rank in f['ranks'])}",
    "order_saved": "This order is the default",
    # Rooms
    "entered": "Entered {name}",
    "left": lambda f: f"Left {f['name']} after {spoken(f['seconds'])}",
    "moved": _moved,
    "noticed": _noticed,
    "missed": _missed,
    "observed": lambda f: f"In plain sight: {'; '.join(f['features'])}",
    "investigated": lambda f: f"Investigated{'' if f['finds'] else ': nothing to find'}",
    "found": lambda f: f"Found{' a trap' * f['trap']}: {f['text']}",
    "hid": lambda f: f"{'Trap' if f['trap'] else 'Hidden'} in {f['room']}: {f['text']}",
    "marked": lambda f: f"{f['room']} is {'' if f['on'] else 'no longer '}{f['mark']}",
    "measured": _measured,
    "searched": _searched,
    # Dice
    "rolled": lambda f: f"Rolled {f['dice']}: {f['total']} ({', '.join(map(str, f['faces']))})",
    "drawn": "{table} ({total}): {text}",
    "tested": _tested,
    "dice_mode": lambda f: _ROLLERS[f["mode"]],
    # Hexes
    "arrived": _arrived,
    "placed": "The party is in hex {hex}",
    "discovered": lambda f: f"Discovered{', hidden' * f['hidden']}{' (suggested)' * f['suggested']}: {f['text']}",
    "event": "Event: {text}",
    "hex_investigated": "The hex is investigated (hidden die {face})",
    "foraged": lambda f: f"Rations foraged: {', '.join(f'{who} {found}' for who, found in f['finds'].items())}",
    # Journeys
    "planned": lambda f: f"Planned {_stage(f)}",
    "set_out": lambda f: f"Setting out on {_stage(f)}{_if(f['weather'], '. Weather: {}')}",
    "navigated": lambda f: f"On course. {_tested(f)}",
    "lost": lambda f: f"Lost: the stage is {f['detour']}% longer. {_tested(f)}",
    "challenge": lambda f: f"{f['challenge'].capitalize()}{_if(f['text'], ': {}')}{_if(f['dc'], ' (DC {})')}",
    "pushed": _pushed,
    "gathered": _gathered,
    "tracked": lambda f: _tested(f) + ". The trail is lost until time is spent to pick it up" * (f["passed"] is False),
    "obvious_tracks": "The tracks are obvious, and need no roll",
    "delayed": lambda f: f"Held up for {spoken(f['seconds'])}{_if(f['cause'], ': {}')}",
    "stage_done": lambda f: f"Arrived{_if(f['to'], ' at {}')} after {plural(f['miles'], 'mile')}",
    # Corrections
    "light_corrected": lambda f: f"Correction: {_whose(f)} is {_fuel(f)}",
    "room_corrected": "Correction: {room} is {state}",
    "find_corrected": "Correction: not found after all, in {room}: {text}",
    "place_corrected": "Correction: the party is in {room}",
    "check_corrected": lambda f: f"Correction: the next check is in {spoken(f['seconds'])}",
    "clock_set": lambda f: f"Correction: the clock is set, from {time_of(f['was'])}",
    # The campaign
    "note": "{text}",
    "tell": "{text}",
    "switched": lambda f: f"{f['what']} is {'on' if f['on'] else 'off'}",
    "shared": lambda f: f"The players {'now' if f['on'] else 'no longer'} see {f['what']}",
    "prepared": "Prepared {what}",
    "unprepared": "Removed {what}",
    "assigned": "{table} gives the {use} of {where}",
    "rule": "House rule: {key} is {value}",
    "ruleset": "The rules are now {name}",
    "imported": _imported,
}
