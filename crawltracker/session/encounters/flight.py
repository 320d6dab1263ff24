"""Running away."""

from crawltracker.rules.refusal import Refusal
from crawltracker.session.dungeon import moves
from crawltracker.session.encounters import fights, meeting, sites
from crawltracker.session.play import Play


def flee(play: Play) -> None:
    """End the fight without rounding it up, and rush back. With no room to go back to, the party only breaks off."""
    state = play.state
    if state.clock.rounds is not None:
        fights.end(play, flight=True)
    elif not sites.standing(state):
        raise Refusal("There is nothing here to flee from.")
    if state.delve.previous:
        moves.back(play, rush=True)
    else:
        meeting.on_leaving(play)
