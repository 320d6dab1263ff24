import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawltracker.ui.escapes import ConsoleParser, spell_out_escapes

ESCAPE = b"\x1b[27u"
# What a terminal sends, and what Textual must be given.
INPUTS = [
    *((key, key) for key in (b"a", b" ", b"\r", "é".encode(), b"\x1b[A", b"\x1bOP", b"\x1b[<0;3;36M")),
    (b"\x1b[200~a\x1bb\x1b[201~", b"\x1b[200~a\x1bb\x1b[201~"),
    (b"\x1b", ESCAPE),
]


@given(st.lists(st.sampled_from(INPUTS), max_size=8), st.integers(0, 60))
def test_keys_come_out_alike_wherever_a_read_ends(inputs, cut):
    typed = b"".join(sent for sent, _ in inputs)
    first, waiting = spell_out_escapes(typed[:cut], final=False)
    second, left = spell_out_escapes(waiting + typed[cut:], final=True)
    assert (first + second, left) == (b"".join(given for _, given in inputs), b"")


@pytest.mark.parametrize(("typed", "escapes"), [(b"\x1bb", 0), (b"x\x1bb", 1), (b"\x1bbi", 1)])
def test_option_and_left_is_told_from_escape_and_b_by_coming_alone(typed, escapes):
    assert spell_out_escapes(typed, final=True)[0].count(ESCAPE) == escapes


@pytest.mark.parametrize(
    ("reads", "keys"),
    [
        (["\x1b"], ["escape"]),
        (["\x1b", "\r"], ["escape", "enter"]),
        (["\x1b", "[", "A"], ["escape", "left_square_bracket", "A"]),
        (["\x1b \x1b"], ["escape", "space", "escape"]),
        (["\x1b[1;", "2A", "é"], ["shift+up", "é"]),
    ],
)
def test_the_windows_console_loses_no_escape(reads, keys):
    parser = ConsoleParser()
    assert [event.key for read in reads for event in parser.feed(read)] == keys
