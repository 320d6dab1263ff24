import pytest

from crawltracker.rules.dungeon.rooms import Room, Secret
from crawltracker.rules.read_aloud.sharing import sentences_of
from crawltracker.rules.refusal import Refusal
from crawltracker.session.dungeon.sharing import _chosen_text
from tests.game import Game
from tests.importers.files import imported, rooms

PORCH = "A swept porch. A tripwire crosses the step. Trapdoor under the mat, 10' deep. A bell hangs here."


def shared_by(command, text=PORCH):
    game = Game(f"enter Barrow; move Porch; describe {text}")
    said = game.do(command)
    shared = game.state.visit("1", "1").text_shared
    assert said.endswith(shared)
    return shared


def test_without_numbers_only_the_first_sentence_goes_out():
    assert shared_by("share room text") == "A swept porch."


@pytest.mark.parametrize("numbers", ["1 4", "4,1", "1, 4", "1-1 4", "1 and 4"])
def test_numbers_choose_sentences(numbers):
    assert shared_by(f"share room text {numbers}") == "A swept porch. A bell hangs here."


@pytest.mark.parametrize(
    ("command", "cause"),
    [("share room text 5", "has 4 sentences"), ("share room text 0", "0"), ("share room 2", "room=")],
)
def test_wrong_numbers_are_refused(command, cause):
    with pytest.raises(Refusal, match=cause):
        shared_by(command)


@pytest.mark.parametrize(
    "text",
    [
        "A **pit trap** lies here. It has spikes.",
        "A secret door is north. A lever opens it.",
        "DC 12 finds a viper.",
        "Layout: a square.\n\nA wire crosses it.",
        "**Trap:** a pit.\n\nIt has spikes.",
    ],
)
def test_a_first_sentence_about_a_secret_shares_nothing(text):
    with pytest.raises(Refusal, match="sentences' numbers"):
        shared_by("share room text", text)


def test_a_sentence_of_a_box_from_which_a_secret_was_read_is_left_out():
    secret = Secret(text="A trap", trap=True, mechanism="A wire crosses the step.")
    room = Room(key="1", description="> A porch. A wire crosses the step. A bell.", secrets=(secret,))
    assert _chosen_text(room, ()) == "A porch. A bell."


def test_a_sentence_from_which_a_secret_exit_was_read_is_left_out():
    key = "## 1. Hall\n> A hall. Under the rug, stairs go down to room 2.\n## 2. Cellar\nRats."
    assert _chosen_text(rooms(imported(key))["1"], ()) == "A hall."


def test_a_box_in_a_pdf_is_ticked_but_goes_out_only_by_number():
    room = Room(key="1", description="> A porch. A bell.\n\nA wire.", page=4)
    assert [each.ticked for each in sentences_of(room)] == [True, True, False]
    with pytest.raises(Refusal, match=r"Boxed text in a PDF.*2 'A bell"):
        _chosen_text(room, ())
    assert _chosen_text(room, (1, 2)) == "A porch. A bell."


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("a porch. wire on the step", ["a porch.", "wire on the step"]),
        ("A porch\nWire on the step", ["A porch", "Wire on the step"]),
        ("St. Orm stands 9 ft. tall, or 10 ft. A pit!", ["St. Orm stands 9 ft. tall, or 10 ft.", "A pit!"]),
        ("*A porch. A bell.* **Oil** drips.", ["A porch.", "A bell.", "**Oil** drips."]),
        ("1. Lift it. Turn.\n2. Run", ["1. Lift it.", "Turn.", "2. Run"]),
        ("門がある。罠がある。", ["門がある。", "罠がある。"]),
    ],
)
def test_where_sentences_end(text, sentences):
    assert [each.text for each in sentences_of(Room(key="1", description=text))] == sentences


def test_a_room_with_no_text_shares_its_first_plain_feature():
    game = Game("enter Barrow; move Porch; feature Clay pots line the walls.; feature Treasure: 40 gp.")
    game.do("share room text")
    assert game.state.visit("1", "1").text_shared == "Clay pots line the walls."


def test_a_typed_name_can_be_taken_back_and_shared_again():
    game = Game("enter Barrow; move Porch; unshare room name")
    assert game.state.visit("1", "1").known_name(game.state.room) == ""
    game.do("share room name")
    assert game.state.visit("1", "1").known_name(game.state.room) == "Porch"
