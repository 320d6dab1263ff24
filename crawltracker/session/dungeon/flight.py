"""Running away."""

from crawltracker.rules.monsters.fighting import feet_a_round
from crawltracker.rules.refusal import Refusal
from crawltracker.session.dungeon import moves, routes
from crawltracker.session.dungeon.events import Cornered
from crawltracker.session.encounters import meeting, sites
from crawltracker.session.encounters.combat import fights
from crawltracker.session.encounters.events import Chased, Fled
from crawltracker.session.play import Play


def _chase(play: Play) -> None:
    """Say who can keep up with the slowest member, and roll ahead for whatever the party may drop."""
    state = play.state
    site, pursuers = sites.site_at(state), [foe for foe in sites.standing(state) if not foe.broken]
    if not pursuers or not state.party.present:
        return
    speed, theirs = min(member.speed for member in state.party.present), [feet_a_round(kind) for kind in site.kinds]
    faster = sites.roster(site, (foe for foe in pursuers if (theirs[foe.kind] or 0) >= speed))
    unknown = sites.roster(site, (foe for foe in pursuers if theirs[foe.kind] is None))
    bait = play.draw_for_foes(6) if faster or unknown else None
    distracted = bait is not None and bait <= state.rules.flight.distracted
    play.log(Chased(speed=speed, faster=faster, unknown=unknown, bait=bait, distracted=distracted))


def flee(play: Play) -> None:
    """End the fight without rounding it up, and rush back. With no way back, the party breaks off and stays."""
    state = play.state
    previous = state.index.rooms.get(state.delve.previous or "")
    barred = routes.why_not(state, state.room, previous) if state.room and previous else ""
    can_go_back = previous and not barred
    if state.fighting:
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
    if state.rules.flight.chase and not barred:
        _chase(play)
    if barred:
        play.log(Cornered(reason=barred))
    if can_go_back:
        moves.back(play, rush=True)
    else:
        meeting.on_leaving(play)
