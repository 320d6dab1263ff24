"""What holds for any play at all."""

from contextlib import suppress
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from crawltracker.campaign.campaign import Campaign
from crawltracker.language.commands import parse
from crawltracker.rules.refusal import Refusal
from crawltracker.session import machine
from crawltracker.session.dice import Dice, DiceWanted, GivenDice, RealDice
from crawltracker.session.state import State
from crawltracker.session.time.lengths import seconds_needed
from crawltracker.views.costs import cost
from crawltracker.views.status import status
from tests.game import COMMANDS, PREPARED, Game, new_campaign, play

plays = st.lists(st.sampled_from(COMMANDS), min_size=10, max_size=50)
names = count()
_OUTSIDE = ("leave", "party add Zed", "hex at 5050")
_UNDERGROUND = ("leave", "enter Fresh", "move Far", "rush Middle", "rush Near")
# What lets each command be played whatever came before, so that no property holds only because it was refused.
NEEDS = {
    **dict.fromkeys(["hex n difficult", "hex n", "forage"], _OUTSIDE),
    **dict.fromkeys(["travel", "gather"], (*_OUTSIDE, "stage 40 hill", "party add Yan")),
    **dict.fromkeys(["investigate", "go Far"], _UNDERGROUND),
}


def played(commands, seed=1):
    game = Game(PREPARED, seed=seed)
    for command in commands:
        with suppress(Refusal):
            game.do(command)
    return game


def facts(state):
    """The status too, since it has lists where the state has unordered mappings."""
    return state, status(state)


@settings(max_examples=25)
@given(plays)
def test_undo_and_redo_retrace_every_step_and_resuming_equals_playing(commands):
    with new_campaign(PREPARED, f"c{next(names)}") as campaign:
        states = [campaign.state]
        for command in commands:
            try:
                states.append(play(campaign, command).state)
            except Refusal:
                assert campaign.state is states[-1]
        log = list(campaign.log.whole())
    with Campaign(campaign.path) as resumed:
        assert facts(resumed.state) == facts(states[-1])
        for state in reversed(states[:-1]):
            assert facts(play(resumed, "undo").state) == facts(state)
    with Campaign(campaign.path) as resumed:
        for state in states[1:]:
            assert facts(play(resumed, "redo").state) == facts(state)
        assert list(resumed.log.whole()) == log


@given(plays)
def test_the_events_alone_rebuild_the_state(commands):
    start = state = replayed = Game(PREPARED).state
    for command in ("turn", *commands):
        with suppress(Refusal):
            state, changes, _ = machine.run(state, parse(command, state), Dice())
            replayed = State.changed(replayed, changes)
    assert state != start
    assert facts(replayed) == facts(state)


@given(plays, st.lists(st.integers(1, 9000), min_size=2, max_size=5), st.integers(0, 99))
def test_small_steps_add_up_to_one_big_one_dice_included(commands, steps, seed):
    def after(lengths):
        game = played([*commands, "regroup", "fight end", "wait 1s", "continue"], seed)
        game.log.clear()
        for seconds in lengths:
            game.do(f"wait {seconds}s")
            while game.state.clock.unfinished:
                game.do("continue")
        return game.state, [entry for entry in game.log if entry.event.kind != "waits"]

    assert after(steps) == after([sum(steps)])


@given(plays, st.sampled_from(["wait 5h", "hex n difficult", "forage", "camp", "rest long", "investigate", "go Far"]))
def test_a_preview_tells_the_time_that_passes(commands, command):
    game = played([*commands, "regroup", "fight end", *NEEDS.get(command, [])])
    foretold = cost(game.state, parse(command, game.state)).seconds
    assert foretold > 0
    assert foretold == game.takes(command) + seconds_needed(game.state, game.state.clock.unfinished)


@given(plays, st.sampled_from(["wait 2h", "forage", "travel", "gather", "hex n"]), st.randoms(use_true_random=False))
def test_dice_by_hand_give_what_the_same_faces_give_in_a_script(commands, line, random):
    state, hand, order = played([*commands, *NEEDS.get(line, [])]).state, RealDice(players_only=False), []
    command = parse(line, state)
    while True:
        try:
            by_hand = machine.run(state, command, hand)
            break
        except DiceWanted as wanted:
            assert len({ask.at for ask in wanted.asks}) == 1
            hand.faces |= {ask: random.randint(1, ask.sides) for ask in wanted.asks}
    given_face = hand.face
    hand.face = lambda ask: order.append(given_face(ask)) or order[-1]
    machine.run(state, command, hand)
    assert machine.run(state, command, GivenDice(order)) == by_hand
