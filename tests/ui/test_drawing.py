from hypothesis import given
from hypothesis import strategies as st

from crawltracker.ui.widgets.markdown import rendered
from crawltracker.ui.widgets.text import line, wrap

parts = st.lists(st.tuples(st.text("ab 竜é\n", max_size=12), st.sampled_from(["", "bold"])), max_size=4)


def text_of(lines):
    return [content.plain.rstrip() for content in lines]


@given(parts, st.integers(4, 12))
def test_wrapping_under_a_label_loses_nothing_and_fits(parts, width):
    rows = wrap(line(*parts), width, "  ")
    assert all(row.cell_length <= width for row in rows)
    assert "".join("".join(text_of(rows)).split()) == "".join(line(*parts).plain.split())


@given(st.text("ab   竜\u0301\n", max_size=120), st.integers(4, 12), st.integers(1, 4))
def test_wrapping_only_the_start_gives_the_same_first_lines(text, width, most):
    assert text_of(wrap(text, width, "  ", most))[:most] == text_of(wrap(text, width, "  "))[:most]


def test_no_line_ends_at_a_no_break_space():
    assert text_of(wrap("A pit DC\u00a015", 9)) == ["A pit", "DC 15"]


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
