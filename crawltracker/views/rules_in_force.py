"""The rules as they stand in a campaign, in a few sentences for each subject. What does not apply is left out."""

from collections.abc import Iterable

from crawltracker.rules.dungeon import movement
from crawltracker.rules.durations import spoken
from crawltracker.rules.monsters.names import singular_of
from crawltracker.rules.refusal import either
from crawltracker.rules.ruleset import Ruleset, parse_fuel
from crawltracker.rules.ruleset.danger import MechanismRules, OneOutcomeRules, Outcome
from crawltracker.rules.text import capitalised, figure, plural
from crawltracker.rules.wilderness import travel

_OUTCOMES: dict[Outcome, str] = {
    "encounter": "an encounter",
    "calamity": "a calamity",
    "omen": "an omen",
    "lights": "lights burning down",
}
_TRIGGERS = {
    "noise": "on noise",
    "move": "after each move",
    "rush": "after a rush",
    "level": "on a change of level",
    "linger": "for each turn spent in a room after the move into it",
    "investigate": "after investigating",
    "rest": "after a rest",
    "fight": "after a fight",
}
_DOOR_ROLLS = {
    "ask": "is for you to rule on",
    "d20": "is a d20 against the door's DC, or {dc}",
    "perception": "is a Perception check against DC {dc}",
}


def _any_of(numbers: Iterable[int]) -> str:
    return either(map(str, numbers))


def _sentences(*sentences: str) -> str:
    return " ".join(f"{capitalised(sentence)}." for sentence in sentences if sentence)


def _when(rules: MechanismRules, cadence: str, leaving_out: str = "") -> str:
    triggers = [trigger for trigger in dict.fromkeys(rules.triggers) if trigger != leaving_out]
    return either([cadence if trigger == "time" else _TRIGGERS[trigger] for trigger in triggers] or ["by hand"], "and")


def _brings(rules: OneOutcomeRules) -> str:
    return f"“{rules.reminder}”" if rules.outcome == "reminder" else _OUTCOMES[rules.outcome]


def _countdown(rules: Ruleset) -> str:
    timer = rules.calamity
    again = f"on {_any_of(timer.repeat_on)} it is rolled again" if timer.repeat_on else ""
    if again and timer.repeat_rolls_lights:
        again += ", and so are the lights"
    return _sentences(
        f"it starts at {timer.start}{' on each entry' if timer.restart_on_enter else ''}",
        f"a d{timer.die} comes off {_when(timer, f'every {spoken(rules.check.every)}')}",
        again,
        f"ending on exactly {_any_of(timer.omen_at)} is an omen" if timer.omen_at else "",
        f"exactly 0 goes back to {timer.zero_goes_to}" if timer.zero_goes_to else "",
        f"{'below 0' if timer.zero_goes_to else 'at 0'} comes {_brings(timer)}, and it starts over"
        f"{' less the overshoot' if timer.carry_over else ''}",
    )


def _check_die(rules: Ruleset) -> str:
    rest = "short rest" if rules.check_die.long_rest_slower else "rest"
    die = rules.check_die
    levels = [f"{spoken(every)} if {name.replace('_', ' ')}" for name, every in die.levels.items()]
    cadence = f"so often ({', '.join(levels)})" if levels else spoken(die.every)
    meanings: dict[str, list[int]] = {}
    for face in range(1, die.die + 1):
        if outcomes := die.outcomes(face):
            words = either([_OUTCOMES.get(each) or f"“{die.reminders[face]}”" for each in outcomes], "and")
            meanings.setdefault(words, []).append(face)
    return _sentences(
        f"a d{die.die} is rolled {_when(die, f'every {cadence}')}",
        "; ".join(f"{_any_of(faces)} is {words}" for words, faces in meanings.items()),
        f"darkness is {die.dark_level}" if die.dark_level else "",
        f"a long rest is checked {die.long_rest_slower} times less often" if die.long_rest_slower else "",
        f"a wait or a {rest} has one check, at its end, with an encounter on {_any_of(die.wait_on)}"
        if die.wait_on
        else "",
    )


def _pool(rules: Ruleset) -> str:
    pool = rules.pool
    return _sentences(
        f"a d{pool.die} is added {_when(pool, f'every {spoken(pool.every)}', leaving_out='noise')}",
        f"at {plural(pool.size, 'die', 'dice')} they are all rolled, and the pool is emptied",
        "noise rolls the pool as it stands, or one die if it is empty" if "noise" in pool.triggers else "",
        f"any {_any_of(pool.strikes_on)} brings {_brings(pool)}",
    )


def _danger(rules: Ruleset) -> dict[str, str]:
    """Describe each mechanism of danger that is on, under its name."""
    told = ((rules.calamity, _countdown), (rules.check_die, _check_die), (rules.pool, _pool))
    return {section.name: tell(rules) for section, tell in told if section.on}


def _lights(rules: Ruleset) -> str:
    fuels = [parse_fuel(fuel) for fuel in rules.lights.values()]
    usage = rules.usage
    steps = f"steps down: {', '.join(f'd{die}' for die in usage.chain)}, gone"
    if usage.rolled:
        steps = f"is rolled, and on {_any_of(usage.fails_on)} {steps}"
    when = "when the lights burn down" if rules.lights_burn_by_outcome else f"every {spoken(rules.check.every)}"
    kinds: dict[str, list[str]] = {}
    for kind, fuel in rules.lights.items():
        kinds.setdefault("no set time" if fuel == "none" else fuel, []).append(kind)
    return _sentences(
        *(f"{either(names, 'and')}: {fuel}" for fuel, names in kinds.items()),
        f"{when} each lit usage die {steps}" if any(fuel.die for fuel in fuels) else "",
        "a real-time light burns by the wall clock while this screen is open, and by waits and rests, but not by turns"
        if any(fuel.real for fuel in fuels)
        else "",
    )


def _meeting(rules: Ruleset) -> str:
    distance, surprise = rules.distance, rules.check_die.surprise
    return _sentences(
        f"distance is {distance.dice}{f': {distance.bands}' if distance.bands else ' ft'}",
        f"surprise is {surprise} in 6, halved by stealth" if surprise else "",
        f"reaction{'' if rules.reaction.on else ', when you ask,'} is {rules.reaction.dice}: {rules.reaction.results}",
    )


def _fights(rules: Ruleset) -> str:
    initiative, morale = rules.initiative, rules.morale
    who = "each side" if initiative.order == "sides" else "each member and each kind of foe"
    tests = {
        "score": f"foes break on {morale.dice} over their score",
        "will": "it is a WIL save",
        "wisdom": f"it is a DC {morale.dc} Wisdom check",
    }
    due = {
        "at the first death": morale.at_first_death,
        "when half are down": morale.at_half,
        "at each loss": morale.at_each_loss,
        "at critical damage": morale.at_critical,
        "when a lone foe is at half its hit points": morale.alone == "half_hp",
        "when a lone foe is at 0 HP": morale.alone == "no_hp",
    }
    when = either([moment for moment, applies in due.items() if applies] or ["when you ask"], "and")
    return _sentences(
        f"a round is {spoken(rules.times.round)}, and a fight rounds up to {spoken(rules.times.fight)}",
        f"initiative is a d{initiative.die} for {who}, {'every round' if initiative.every_round else 'once'}"
        if initiative.order != "none"
        else "",
        "armor comes off each hit" if rules.foes.armor_soaks else "",
        "damage past 0 HP comes off STR" if rules.foes.damage_to_strength else "",
        f"morale is due {when}; {tests[morale.test]}" if morale.test in tests else "",
    )


def _experience(rules: Ruleset) -> str:
    earned = rules.experience
    sources = (
        [f"{figure(earned.per_coin)} XP for each {singular_of(rules.coins.unit)} banked"] if earned.per_coin else []
    )
    if earned.monsters:
        sources.append("the XP of dead and defeated foes")
    return _sentences(f"the party shares {either(sources, 'and')}" if sources else "")


def _doors(rules: Ruleset) -> str:
    doors = rules.doors

    def roll(rule: str) -> str:
        if rule in _DOOR_ROLLS:
            return _DOOR_ROLLS[rule].format(dc=doors.dc)
        return f"works {rule.replace('-', ' ')}" if rule[0].isdigit() else f"is a {rule.capitalize()} check"

    return _sentences(
        f"forcing takes {spoken(doors.force_time)} and {roll(doors.force)}",
        f"listening takes {spoken(doors.listen_time)} and {roll(doors.listen)}",
        f"picking a lock takes {spoken(doors.pick_time)}",
    )


def _searching(rules: Ruleset) -> str:
    finds = "finds all that is hidden"
    if rules.search.finds:
        finds = f"each member has a secret {rules.search.finds}-in-6 chance to find one thing"
    return f"Investigating takes {spoken(rules.times.investigate)}, and {finds}. It does not tell how a thing works."


def _springing(rules: Ruleset) -> str:
    if rules.search.trap_springs:
        return f"Each member who passes one springs it {rules.search.trap_springs} in 6."
    return "Each rank is half as likely to spring one as the rank ahead."


def _rests(rules: Ruleset) -> str:
    rest, times = rules.rest, rules.times

    def healing(amount: str) -> str:
        words = {"none": "", "ask": " and restores what the players roll"}
        return words.get(amount, f" and restores {amount} hit points")

    return _sentences(
        f"a rest takes {spoken(times.rest)}{healing(rest.heals)}",
        f"a long one takes {spoken(times.long_rest)}{healing(rest.long_heals)}",
        "it takes a ration" if rest.needs_ration else "",
        "a night in camp is a long rest" if rest.camp_is_long else "",
        f"each day in town restores {rest.town_heals} hit points" if rest.town_heals != "none" else "",
        f"{rest.strength_days} days in town restore STR" if rest.strength_days else "",
        f"each level of exhaustion is −{rest.exhaustion_penalty} on a d20 and −{rest.exhaustion_slows} ft of speed"
        if rest.exhaustion_penalty
        else "",
    )


def _wounds(rules: Ruleset) -> str:
    at_zero = {
        "down": "a member at 0 hit points is down, and you say if they are dead",
        "saves": "at 0 hit points a member makes a death save each turn: 10 succeeds, a 1 is two failures, and a 20"
        " restores 1 hit point. Three successes are stable, and three failures dead. Damage at 0 is a failure, or two"
        " from a critical hit",
        "timer": f"at 0 hit points a member dies in {rules.wounds.timer} + Constitution rounds, unless healed or made"
        " stable. On each of their turns a 20 on a d20 restores 1 hit point",
        "strength": "damage past 0 hit points comes off STR, and calls for a STR save against critical damage",
    }
    concentration = "damage to anyone who is concentrating calls for a Constitution save: DC 10, or half the damage"
    return _sentences(at_zero[rules.wounds.at_zero], concentration if rules.wounds.concentration else "")


def rules_in_force(rules: Ruleset) -> dict[str, str]:
    times, hexes = rules.times, rules.hexes
    chambers = ", ".join(f"{feet} ft {minutes} min" for feet, minutes in movement.CHAMBER_MINUTES.items())
    paces = "; ".join(
        f"{name} {row.feet_a_minute} ft a minute, {row.miles_an_hour} mph, {row.miles_a_day} miles a day"
        for name, row in travel.PACES.items()
    )
    subjects = {
        "Time": f"A {times.turn_name} is {spoken(times.turn)}. A move takes {spoken(times.move)} and shows a room's"
        f" plain features; a rush takes {spoken(times.rush)} and does not.",
        "Searching": _searching(rules),
        "Rests": _rests(rules),
        **_danger(rules),
        "Lights": _lights(rules),
        "Meeting foes": _meeting(rules),
        "Fights": _fights(rules),
        "Wounds": _wounds(rules),
        "Experience": _experience(rules),
        "Doors": _doors(rules),
        "Traps": _springing(rules),
        "Searching for traps": "A search takes 5 min for 60 ft of hall,"
        " or 5 × the time to explore a room, and totals 10 + the best Perception. A meticulous one takes 12 × as long"
        " and cannot fail. Stealth is −5, and touching nothing −10.",
        "Exploring": f"A corridor goes at twice the slowest speed a minute. Chambers, by width: {chambers}. Stealth"
        " and difficult terrain each double the time.",
        "Noticing": "Groups that are not sneaking notice each other in sight or hearing: 2d6 × 5 ft when quiet, × 10"
        " at normal noise, × 50 when very loud. Outdoors one sees 2 miles, 40 from a height, 1 in rain and 100 to"
        " 300 ft in fog; from a crow's nest 10 miles, or 5 when overcast; under water 60 ft if clear and bright, 30 if"
        " dim, 10 if murky or dark.",
        "Hexes": f"A day covers {figure(hexes.average)} average, {figure(hexes.difficult)} difficult or"
        f" {figure(hexes.road)} of road. Each brings a discovery {hexes.discovery} in 6 and an event {hexes.event} in"
        " 6."
        f" Investigating or foraging takes the day. At 08:00 each member eats {plural(hexes.rations, 'ration')}, if"
        " they are tracked.",
        "Hustling": "It doubles the pace and discovers nothing. The first day costs a level of exhaustion, the second"
        " day in a row two, and so on.",
        "Journeys": f"{paces.capitalize()}. Each hour past the 8th ends with a Constitution save: DC 11, then 12, and"
        " so on.",
    }
    return {subject: text for subject, text in subjects.items() if text}
