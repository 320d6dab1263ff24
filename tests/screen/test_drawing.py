import random

from hypothesis import given
from hypothesis import strategies as st

from crawltracker.rules.rooms import Exit, Room
from crawltracker.session.floorplan import Floorplan
from crawltracker.ui.ink import Span, fit, width_of, wrap
from crawltracker.ui.markdown import rendered
from crawltracker.ui.panes import dungeon_map
from crawltracker.views.maps.chart import chart
from tests.game import Game

spans = st.lists(st.builds(Span, st.text("ab 竜é\n", max_size=12), st.sampled_from(["", "bold"])), max_size=4).map(
    tuple
)


def text_of(lines):
    return ["".join(span.text for span in line).rstrip() for line in lines]


@given(spans, st.integers(2, 12))
def test_wrapping_loses_nothing_and_fits(line, width):
    rows = wrap(line, width)
    assert all(width_of(row) <= width for row in rows)
    assert "".join("".join(text_of(rows)).split()) == "".join("".join(text_of([line])).split())
    assert all(width_of(fit(row, width - 1)) == width - 1 for row in rows)


def test_markdown_is_rendered_and_what_only_looks_like_markup_stays():
    text = "# Hall\n\n- **Bold** [Trap] [/] <b>\n  1. `x`\n\n> Read\n\n|a|b|\n|-|-|\n|1|2|"
    assert text_of(rendered(text, 40)) == [
        "Hall",
        "",
        "• Bold [Trap] [/] <b>",
        "  1. x",
        "",
        "▎ Read",
        "",
        "a │ b",
        "1 │ 2",
    ]


def test_the_map_shows_states_doors_loops_and_levels():
    game = Game(
        "enter A; calamity off; move; investigate; move direction=e; rush direction=s; exit direction=w kind=locked;"
        " exit 1 room=4 kind=secret; exit direction=down kind=stairs room=2"
    )
    state = game.state
    assert text_of(dungeon_map.draw(state.plan, state.visits["1"], "3", state.room, (17, 3))) == [
        "   [1]✓────[2]↓",
        "    S       │",
        "    4?╌╌×╌╌▐3▌",
    ]


def test_an_exit_to_no_room_is_drawn_on_its_own_wall_or_not_at_all():
    room = Room(key="1", spot=(0, 0), exits=(Exit(direction="w"), Exit(direction="w", kind="door")))
    drawn = chart(Floorplan().changed({"1": room}), [room], [(0, 0)])
    assert ([corridor.points for corridor in drawn.corridors], drawn.undrawn) == ([[(0, 0), (-1, 0)]], {"1"})


def test_two_hundred_rooms_with_loops_stay_apart_and_every_exit_is_drawn_or_marked():
    chance, game = random.Random(1), Game("enter A; calamity off; move")
    while len(game.state.plan.rooms) < 200:
        near = [
            key
            for (_, spot), key in game.state.plan.spots.items()
            if 0 < sum(abs(a - b) for a, b in zip(spot, game.state.room.spot, strict=True)) <= 2
        ]
        game.do(
            f"rush {chance.choice(near)}"
            if near and chance.random() < 0.3
            else f"rush direction={chance.choice('nesw')}"
            if chance.random() < 0.5
            else "rush"
        )
    plan = game.state.plan
    drawn = chart(plan, plan.ordered(), (spot for _, spot in plan.spots))
    joined = {frozenset((corridor.room.key, corridor.exit.to)) for corridor in drawn.corridors}
    links = {frozenset((room.key, way.to)) for room in plan.ordered() for way in room.exits}
    standing = {(2 * x, 2 * y) for _, (x, y) in plan.spots}
    assert len(standing) == 200
    assert all(link <= drawn.undrawn for link in links - joined)
    assert len(joined) > 0.9 * len(links)
    assert not any(standing & set(corridor.points[1:-1]) for corridor in drawn.corridors)
