import random

from hypothesis import given
from hypothesis import strategies as st

from crawltracker.rules.rooms import Exit, Room
from crawltracker.session.dungeon.room_index import RoomIndex
from crawltracker.ui.maps import overview
from crawltracker.ui.widgets.markdown import rendered
from crawltracker.ui.widgets.text import line, wrap
from crawltracker.views.maps.chart import chart
from tests.game import Game

parts = st.lists(st.tuples(st.text("ab 竜é\n", max_size=12), st.sampled_from(["", "bold"])), max_size=4)


def text_of(lines):
    return [content.plain.rstrip() for content in lines]


@given(parts, st.integers(4, 12))
def test_wrapping_under_a_label_loses_nothing_and_fits(parts, width):
    rows = wrap(line(*parts), width, "  ")
    assert all(row.cell_length <= width for row in rows)
    assert "".join("".join(text_of(rows)).split()) == "".join(line(*parts).plain.split())


def test_markdown_is_rendered_and_what_only_looks_like_markup_stays():
    text = "# Hall\n\n- **Bold** [Trap] [/] <b>\n  1. `x`\n\n> Read"
    assert text_of(rendered(text, 40)) == ["Hall", "", "• Bold [Trap] [/] <b>", "  1. x", "", "▎ Read"]


def test_a_table_lines_up_wraps_its_cells_and_becomes_a_list_where_it_cannot_fit():
    table = "| d6 | What is met |\n|--:|---|\n| 1 | Rats |\n| 2-6 | A 竜 with a cold |"
    assert text_of(rendered(table, 18)) == [
        " d6 │ What is met",
        "────┼─────────────",
        "  1 │ Rats",
        "2-6 │ A 竜 with a",
        "    │ cold",
    ]
    assert text_of(rendered("|AAAA|BBBB|CCCC|\n|-|-|-|\n|1|2|3|", 17)) == ["• AAAA 1, BBBB 2,", "  CCCC 3"]


def test_the_map_shows_states_doors_loops_and_levels():
    game = Game(
        "enter A; calamity off; move; investigate; move direction=e; rush direction=s; exit direction=w kind=locked;"
        " exit 1 room=4 kind=secret; exit direction=down kind=stairs room=2"
    )
    state = game.state
    assert text_of(overview.draw(state.index, state.visits["1"], "3", state.room, (17, 3))) == [
        "   [1]✓────[2]↓",
        "    S       │",
        "    4?╌╌×╌╌▐3▌",
    ]


def test_an_exit_to_no_room_is_drawn_on_its_own_wall_or_not_at_all():
    room = Room(key="1", spot=(0, 0), exits=(Exit(direction="w"), Exit(direction="w", kind="door")))
    drawn = chart(RoomIndex().changed({"1": room}), [room], [(0, 0)])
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
    drawn = chart(plan, plan.ordered(), (spot for _, spot in plan.spots))
    joined = {frozenset((corridor.room.key, corridor.exit.to)) for corridor in drawn.corridors}
    links = {frozenset((room.key, way.to)) for room in plan.ordered() for way in room.exits}
    standing = {(2 * x, 2 * y) for _, (x, y) in plan.spots}
    assert len(standing) == 200
    assert all(link <= drawn.undrawn for link in links - joined)
    assert len(joined) > 0.9 * len(links)
    assert not any(standing & set(corridor.points[1:-1]) for corridor in drawn.corridors)
