"""Running away."""

from crawltracker.rules.refusal import Refusal
from crawltracker.session.dungeon import moves
from crawltracker.session.encounters import meeting, sites
from crawltracker.session.encounters.combat import fights
from crawltracker.session.encounters.events import Fled
from crawltracker.session.play import Play


def flee(play: Play) -> None:
    """End the fight without rounding it up, and rush back. With no room to go back to, the party only breaks off."""
    state = play.state
    if state.clock.rounds is not None:
        fights.end(play, flight=True)
    else:
        foes = sites.standing(state)
        if not foes:
            raise Refusal("There is nothing here to flee from.")
        if not state.delve.previous and sites.keeps_foes(state) and all(foe.stays for foe in foes):
            raise Refusal("There is no fight to break off and no room to rush back to; move on to get away.")
        play.log(Fled(foes=sites.roster(sites.site_at(state), foes)))
    if state.delve.previous:
        moves.back(play, rush=True)
    else:
        meeting.on_leaving(play)
