"""The one entrance to the state machine."""

from typing import NamedTuple

from crawltracker.session import clock
from crawltracker.session.command import Command
from crawltracker.session.dice import Dice, Luck, PreviewDice
from crawltracker.session.encounters import editing, sites
from crawltracker.session.events import Entry
from crawltracker.session.harm import dying
from crawltracker.session.lights import lights
from crawltracker.session.play import Play
from crawltracker.session.state import Change, State
from crawltracker.session.steps import Step, undertaken_steps
from crawltracker.session.wilderness import journeys


class Outcome(NamedTuple):
    """The state after a command, with the changes and log entries to save."""

    state: State
    changes: list[Change]
    entries: list[Entry]


class Forecast(NamedTuple):
    """What a command sets out to do, before any time passes."""

    steps: list[Step]
    entries: list[Entry]
    rolled: bool


def run(state: State, command: Command, dice: Dice) -> Outcome:
    """Play a command, or raise `Refusal` or `DiceWanted`."""
    play = Play(state, dice)
    lit = lights.lit_members(state)
    command.act(play, **command.arguments)
    if play.state.rules.foes.book != state.rules.foes.book and sites.standing(play.state):
        editing.look_up_missing_numbers(play)
    if state.delve.dungeon:
        lights.notice_darkness(play, lit)
    if any((part, "") in play.changes for part in ("stages", "party", "rules")):
        journeys.replan(play)
    if play.steps:
        clock.spend(play)
    if state.groups or play.state.timers != state.timers:
        clock.end_what_is_over(play)
    dying.notice_recoveries(play, state.party)
    dice.end_of_command()
    if play.draws != state.luck.draws:
        play.update(Luck, draws=play.draws)
    if play.foe_draws != state.foe_draws:
        play.set(foe_draws=play.foe_draws)
    return Outcome(play.state, list(play.changes.values()), play.entries)


def forecast(state: State, command: Command) -> Forecast:
    """Try a command with average dice to see what time it asks for. Nothing is kept."""
    dice = PreviewDice()
    play = Play(state, dice)
    command.act(play, **command.arguments)
    return Forecast(undertaken_steps(play), play.entries, dice.rolled)
