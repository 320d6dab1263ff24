"""Encounters and omens, with surprise and distance."""

from typing import Any

from crawltracker.rules import movement
from crawltracker.rules.dice import parse_roll
from crawltracker.rules.travel import STAGINGS
from crawltracker.session import tables
from crawltracker.session.play import Play


def read_check(play: Play, face: int) -> None:
    rules = play.state.rules.encounters
    if face in rules.encounter_on:
        meet(play)
    elif face in rules.omen_on:
        play.log("omen")


def meet(play: Play, terrain: str | None = None, text: str = "") -> None:
    """Outside, the terrain gives a distance, and a staging is drawn."""
    state = play.state
    facts: dict[str, Any] = {"surprise": movement.surprise(state.rules.encounters.surprise, state.delve.stealth)}
    terrain = terrain or (state.stage.terrain if state.stage and not state.delve.dungeon else None)
    if terrain in state.rules.terrain and terrain:
        tens, _ = play.throw(parse_roll(state.rules.terrain[terrain].distance), "Encounter distance")
        facts |= {"feet": 10 * tens, "staging": STAGINGS[play.draw(len(STAGINGS)) - 1]}
    play.interrupt("encounter", text=text or tables.suggest(play, "encounters"), **facts)


def hear(play: Play, noise: str = "normal") -> None:
    feet, _ = play.throw(parse_roll(movement.HEARING[noise]), "Hearing distance")
    play.log("heard", noise=noise, feet=feet)
