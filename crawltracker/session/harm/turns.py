"""Going from turn to turn in a fight. A turn that begins can end a condition, or call for a death save."""

from crawltracker.session.encounters import initiative
from crawltracker.session.encounters.combat import fights
from crawltracker.session.harm import dying
from crawltracker.session.play import Play


def _call_on_the_dying(play: Play) -> None:
    """Where the sides act as one, everybody's turn comes with the round."""
    state, acting = play.state, initiative.acting(play.state)
    for member in state.party.present:
        if acting is None or acting.member == member.id:
            dying.ask_on_their_turn(play, member)


def start(play: Play, totals: list[tuple[str, int]] | None = None) -> None:
    """`totals` are the initiative that the players rolled."""
    for who, total in totals or ():
        initiative.overrule(play, who, total)
    fights.start(play)
    _call_on_the_dying(play)


def next_round(play: Play) -> None:
    fights.next_round(play)
    _call_on_the_dying(play)


def next_turn(play: Play) -> None:
    """Go to the next in a one-by-one order. After the last, or with no such order, go to the next round."""
    if initiative.pass_the_turn(play):
        dying.end_conditions(play)
        _call_on_the_dying(play)
    else:
        next_round(play)
