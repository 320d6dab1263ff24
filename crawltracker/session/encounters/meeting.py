"""Meeting foes, with surprise and distance."""

from dataclasses import replace

from crawltracker.rules import movement
from crawltracker.rules.dice import parse_roll
from crawltracker.rules.travel import STAGINGS
from crawltracker.session.encounters.events import Heard, Met
from crawltracker.session.play import Play
from crawltracker.session.tables import tables


def meet(play: Play, terrain: str | None = None, text: str = "", staging: str = "") -> None:
    """Outside, the terrain gives a distance, and a staging is drawn unless one was chosen."""
    state = play.state
    met = Met(surprise=movement.surprise(state.rules.encounters.surprise, state.delve.stealth) or None)
    if not terrain and state.stage and not state.delve.dungeon:
        terrain = state.stage.terrain
    if terrain and terrain in state.rules.terrain:
        tens, _ = play.throw(parse_roll(state.rules.terrain[terrain].distance), "Encounter distance")
        met = replace(met, feet=10 * tens)
        staging = staging or list(STAGINGS)[play.draw(len(STAGINGS)) - 1]
    play.interrupt(replace(met, text=text or tables.suggest(play, "encounters"), staging=STAGINGS.get(staging, "")))


def hear(play: Play, noise: str = "normal") -> None:
    feet, _ = play.throw(parse_roll(movement.HEARING[noise]), "Hearing distance")
    play.log(Heard(noise=noise, feet=feet))


def on_leaving(play: Play) -> None:
    """The present group is about to leave its room, its hex, its stretch of road or the dungeon."""


def on_arriving(play: Play) -> None:
    """The present group has just come to a room or a hex."""


def beyond(play: Play, key: str) -> str:
    """What a listener hears of the foes in a room of this dungeon."""
    return "; ".join(play.state.index.rooms[key].foes)


def forget_rooms(play: Play, dungeon: str, keys: set[str]) -> None:
    """These rooms are being removed."""
