"""Distance, surprise and reaction: rolled with an encounter, on request, or as the GM rules."""

from crawltracker.rules.dice import parse_roll
from crawltracker.rules.dungeon import movement
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.ruleset.fights import band_of
from crawltracker.session.encounters import initiative
from crawltracker.session.encounters.events import Heard, Met, Reacted, Sighted, Surprised
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import Encounter, Side
from crawltracker.session.state import State

SURPRISED: dict[str, tuple[Side, ...]] = {"party": ("party",), "foes": ("foes",), "both": ("party", "foes"), "none": ()}


def terrain_of(state: State, named: str | None = None) -> str | None:
    """Give the terrain that decides the distance: the one named, or else that of the journey."""
    if not named and state.stage and not state.delve.dungeon:
        named = state.stage.terrain
    return named if named in state.rules.terrain else None


def _party_chance(state: State) -> float:
    return movement.surprise(state.rules.check_die.surprise, state.delve.stealth)


def _surprised(state: State, party: int, foes: int) -> tuple[Side, ...]:
    caught: dict[Side, bool] = {"party": party <= _party_chance(state), "foes": foes <= state.rules.check_die.surprise}
    return tuple(side for side in caught if caught[side])


def _in_words(state: State, total: int) -> str:
    bands = state.rules.distance.bands
    return band_of(total, bands) if bands else ""


def feet_in(play: Play, terrain: str) -> int:
    """Roll the distance of an encounter in this terrain."""
    return 10 * play.throw(parse_roll(play.state.rules.terrain[terrain].distance), "Encounter distance")[0]


def roll_card(play: Play, met: Met) -> Met:
    """Roll whatever the card still lacks. Foes that walk in on a fight surprise nobody, and leave its card alone."""
    state = play.state
    rules, fighting = state.rules, state.fighting
    if met.feet is None:
        total, _ = parse_roll(rules.distance.dice).throw(play.draw_for_foes)
        words = _in_words(state, total)
        met = replace(met, distance=words) if words else replace(met, feet=total)
    if rules.check_die.surprise and not fighting:
        surprised = _surprised(state, play.draw_for_foes(6), play.draw_for_foes(6))
        met = replace(met, surprise=_party_chance(state), surprised=surprised)
    if rules.reaction.on:
        total, _ = parse_roll(rules.reaction.dice).throw(play.draw_for_foes)
        met = replace(met, reaction=band_of(total, rules.reaction.results))
    if not fighting:
        play.update(Encounter, distance=met.distance or f"{met.feet} ft", reaction=met.reaction)
        set_surprised(play, met.surprised)
    return met


def set_surprised(play: Play, sides: tuple[Side, ...] | None) -> None:
    play.update(Encounter, at=play.state.clock.elapsed, surprised=sides, surprised_at=play.state.group_time())


def who_is_surprised(state: State) -> tuple[Side, ...] | None:
    """Give the surprised sides, or None if that is not settled or time has since passed with no fight."""
    is_fresh = state.fighting or state.encounter.surprised_at == state.group_time()
    return state.encounter.surprised if is_fresh else None


def reaction(play: Play, ruling: int | str = 0) -> None:
    """Roll the foes' reaction with a modifier, or take the GM's word for it."""
    rules = play.state.rules.reaction
    if isinstance(ruling, str):
        event = Reacted(reaction=ruling)
    else:
        total = play.throw(parse_roll(rules.dice), "Reaction")[0] + ruling
        event = Reacted(reaction=band_of(total, rules.results), total=total)
    play.update(Encounter, at=play.state.clock.elapsed, reaction=event.reaction)
    play.log(event)


def surprise(play: Play, who: str = "") -> None:
    """Roll for surprise, or take the GM's word for who is surprised."""
    if who:
        sides = SURPRISED[who]
    elif play.state.rules.check_die.surprise:
        sides = _surprised(play.state, play.roll(6, "Surprise: the party", True), play.roll(6, "Surprise: the foes"))
    else:
        raise Refusal("These rules have no surprise die; say who is surprised: party, foes, both or none.")
    changed = set(sides).symmetric_difference(play.state.encounter.surprised or ())
    set_surprised(play, sides)
    play.log(Surprised(sides=sides))
    initiative.roll_again_after_surprise(play, changed)


def distance(play: Play, ruling: int | str | None = None) -> None:
    """Roll the distance, here or in a terrain that is named, or take the GM's feet or word for it."""
    state = play.state
    if isinstance(ruling, int):
        words = f"{ruling} ft"
    elif ruling in movement.UNDER_WATER:
        words = f"{movement.UNDER_WATER[ruling]} ft"
    elif terrain := terrain_of(state, ruling):
        words = f"{feet_in(play, terrain)} ft"
    elif ruling:
        words = ruling
    else:
        total, _ = play.throw(parse_roll(state.rules.distance.dice), "Encounter distance")
        words = _in_words(state, total) or f"{total} ft"
    play.update(Encounter, at=play.state.clock.elapsed, distance=words)
    play.log(Sighted(distance=words))


def hear(play: Play, noise: str = "normal") -> None:
    """Roll how far off two groups hear each other."""
    feet, _ = play.throw(parse_roll(movement.HEARING[noise]), "Hearing distance")
    play.log(Heard(noise=noise, feet=feet))
