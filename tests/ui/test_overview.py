import random

from crawltracker.rules.dungeon.rooms import Exit, Room
from crawltracker.session.records.room_index import RoomIndex
from crawltracker.views.maps import overview
from crawltracker.views.maps.chart import chart
from crawltracker.views.maps.sources import gm_map
from tests.game import Game
from tests.maps.playing import text_of


def test_the_map_shows_states_doors_loops_and_levels():
    game = Game(
        "enter A; calamity off; move; investigate; move direction=e; rush direction=s; exit direction=w kind=locked;"
        " exit 1 room=4 kind=secret; exit direction=down kind=stairs room=2"
    )
    state = game.state
    assert text_of(overview.draw(gm_map(state, "1"), state.room, (17, 3))) == [
        "   [1]✓────[2]↓",
        "    S       │",
        "    4?╌╌■╌╌▐3▌",
    ]


def test_an_exit_to_no_room_is_drawn_on_its_own_wall_or_not_at_all():
    room = Room(key="1", spot=(0, 0), exits=(Exit(direction="w"), Exit(direction="w", kind="door")))
    drawn = chart(RoomIndex().changed({"1": room}), 1, [room])
    assert ([corridor.points for corridor in drawn.corridors], drawn.undrawn) == ([[(0, 0), (-1, 0)]], {"1"})


def test_two_hundred_rooms_with_loops_stay_apart_and_every_exit_is_drawn_or_marked():
    chance, game = random.Random(1), Game("enter A; calamity off; move")
    while len(game.state.index.rooms) < 200:
        near = [
            key
            for (_, spot), key in game.state.index.spots.items()
            if 0 < sum(abs(a - b) for a, b in zip(spot, game.state.room.spot, strict=True)) <= 2
        ]
        game.do(
            f"rush {chance.choice(near)}"
            if near and chance.random() < 0.3
            else f"rush direction={chance.choice('nesw')}"
            if chance.random() < 0.5
            else "rush"
        )
    plan = game.state.index
    drawn = chart(plan, 1, plan.ordered())
    joined = {frozenset((corridor.room.key, corridor.exit.to)) for corridor in drawn.corridors}
    links = {frozenset((room.key, way.to)) for room in plan.ordered() for way in room.exits}
    standing = {(2 * x, 2 * y) for _, (x, y) in plan.spots}
    assert len(standing) == 200
    assert all(link <= drawn.undrawn for link in links - joined)
    assert len(joined) > 0.9 * len(links)
    assert not any(standing & set(corridor.points[1:-1]) for corridor in drawn.corridors)
