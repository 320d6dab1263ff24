"""Running away."""

from crawltracker.rules.refusal import Refusal
from crawltracker.session.dungeon import moves, routes
from crawltracker.session.dungeon.events import Cornered
from crawltracker.session.encounters import meeting, sites
from crawltracker.session.encounters.combat import fights
from crawltracker.session.encounters.events import Fled
from crawltracker.session.play import Play


def flee(play: Play) -> None:
    """End the fight without rounding it up, and rush back. With no way back, the party breaks off and stays."""
    state = play.state
    previous = state.index.rooms.get(state.delve.previous or "")
    barred = routes.why_not(state, state.room, previous) if state.room and previous else ""
    can_go_back = previous and not barred
    if state.clock.rounds is not None:
        fights.end(play, flight=True)
    else:
        foes = sites.standing(state)
        if not foes:
            raise Refusal("There is nothing here to flee from.")
        if not can_go_back and sites.keeps_foes(state) and all(foe.stays for foe in foes):
            if barred:
                raise Refusal(f"{barred}, and there is no fight to break off; move on to get away.")
            raise Refusal("There is no fight to break off and no room to rush back to; move on to get away.")
        play.log(Fled(foes=sites.roster(sites.site_at(state), foes)))
    if barred:
        play.log(Cornered(reason=barred))
    if can_go_back:
        moves.back(play, rush=True)
    else:
        meeting.on_leaving(play)
