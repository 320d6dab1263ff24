"""Danger, lights and dice."""

from crawltracker.language.grammar import Verb
from crawltracker.language.kinds import KINDS, Kind, plain
from crawltracker.rules.dice import parse_labelled
from crawltracker.rules.text import one_line
from crawltracker.session.danger import check_die, commands, schedule
from crawltracker.session.lights import lights
from crawltracker.session.state import State
from crawltracker.session.tables import roller

KINDS.update(
    ROLL=plain(lambda text: parse_labelled(one_line(text)), "2d6+1, 4d6kh3, 2-in-6 or d20>=15, then any label"),
    DANGER=Kind(lambda text, state: text, offer=lambda state: state.rules.check_die.levels),
)


def _has_countdown(state: State) -> bool:
    return state.rules.calamity.on


def _could_have_countdown(state: State) -> bool:
    """In a game that has no countdown of its own, it is switched on in the settings."""
    return not state.rules.calamity.on and state.calamity.switched_off


def _has_pool(state: State) -> bool:
    return state.rules.pool.on


def _has_number(state: State) -> bool:
    return _has_countdown(state) or _has_pool(state)


def _has_cadence(state: State) -> bool:
    return bool(schedule.set_off_by(state, "time")) or any(light.die for light in state.lights)


VERBS = {
    "Danger": [
        Verb("noise", commands.noise, "The party is loud: roll whatever the rules say", applies=schedule.hears_noise),
        Verb(
            "danger level:DANGER",
            commands.set_level,
            "Set the level of danger, where the rules have levels",
            "risky",
            check_die.has_levels,
        ),
        Verb("calamity VALUE", commands.adjust_countdown, "Set or shift the countdown", "-3", _has_countdown),
        Verb("calamity roll", commands.roll_countdown, "Roll the countdown's die out of turn", applies=_has_countdown),
        Verb("calamity off", commands.switch_countdown, "Switch the countdown off", applies=_has_countdown, on=False),
        Verb(
            "calamity on", commands.switch_countdown, "Switch the countdown on", applies=_could_have_countdown, on=True
        ),
        Verb(
            "pool VALUE",
            commands.adjust_pool,
            "Set or shift the dice in the pool; a full pool is rolled",
            "+1",
            _has_pool,
        ),
        Verb("correct check TIME", commands.correct_check, "Set the time to the next check", "20m", _has_cadence),
        Verb(
            "share calamity", commands.share, "Show the players the countdown or the pool", applies=_has_number, on=True
        ),
        Verb(
            "unshare calamity",
            commands.share,
            "Hide the countdown or the pool from the players",
            applies=_has_number,
            on=False,
        ),
    ],
    "Lights": [
        Verb(
            "light WHO [KIND] [FUEL] [shares=WHO]",
            lights.kindle,
            "Light a new light, or relight a doused one",
            "Ada lantern",
        ),
        Verb("douse WHO [KIND]", lights.douse, "Put lights out, keeping what is left", "Ada"),
        Verb("pass WHO [KIND] to to:WHO", lights.hand_over, "Hand a light over", "Ada to Bo"),
        Verb("drop WHO [KIND]", lights.drop, "Leave a light burning in this room", "Ada"),
        Verb("take WHO [KIND]", lights.take, "Pick up a light that lies here", "Bo"),
        Verb("discard WHO [KIND]", lights.discard, "Throw a light away", "Ada torch"),
        Verb("correct light WHO [KIND] FUEL", lights.correct, "Set a light's die or time", "Ada d8"),
    ],
    "Dice": [
        Verb("roll dice:ROLL [shared=YES]", roller.roll, "Roll dice; if shared, the players see it", "2d6+1 Ada's bow"),
        Verb("chance dice:ROLL", roller.tell_chance, "Give the exact chance of a target, without rolling", "2d6>=9"),
        Verb("dice MODE", roller.set_mode, "Who rolls: the app (auto), players their own, or all by hand", "players"),
    ],
}
