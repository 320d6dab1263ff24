"""Going from turn to turn in a fight. A turn that begins can end a condition, or call for a death save."""

from crawltracker.session.encounters import initiative
from crawltracker.session.encounters.combat import conditions, fights
from crawltracker.session.harm import dying
from crawltracker.session.play import Play


def _call_on_the_dying(play: Play, new_round: bool = False) -> None:
    """Where the sides act as one, everybody's turn comes with the round. A new round's time has yet to pass."""
    state, acting = play.state, initiative.acting(play.state)
    for member in state.party.present:
        is_too_late = new_round and conditions.dies_as_the_round_ends(state, member)
        if (acting is None or acting.member == member.id) and not is_too_late:
            dying.ask_on_their_turn(play, member)


def start(play: Play, totals: list[tuple[str, int]] | None = None) -> None:
    """`totals` are the initiative that the players rolled."""
    for who, total in totals or ():
        initiative.overrule(play, who, total)
    fights.start(play)
    _call_on_the_dying(play)


def next_round(play: Play) -> None:
    fights.next_round(play)
    _call_on_the_dying(play, new_round=True)


def next_turn(play: Play) -> None:
    """Go to the next in a one-by-one order. After the last, or with no such order, go to the next round."""
    if initiative.pass_the_turn(play):
        dying.end_conditions(play)
        _call_on_the_dying(play)
    else:
        next_round(play)
