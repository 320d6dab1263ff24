"""Whoever adds an event or a step is told here what it still lacks."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from crawltracker import session
from crawltracker.session.events import Event, Weight
from crawltracker.session.saved_kinds import EVENTS
from crawltracker.session.steps import Step
from crawltracker.views.players.log import PUBLIC, SHOWN_FIELDS

# An event is hidden from the players unless views/players lists it. Naming it here says that this is meant.
THE_GMS_ALONE = {
    "acted", "assigned", "calamity_set", "challenge", "chance", "check_corrected", "clock_set", "condition_ended",
    "danger_level", "danger_reminder", "date_set", "deadly_exhaustion", "dice_mode", "distance", "door_trapped",
    "drawn", "dropped", "event", "find_corrected", "fled", "foes_added", "foes_changed", "foes_here", "gathered",
    "haul_changed", "heard", "hex_investigated", "hid", "hit", "imported", "initiative", "investigated",
    "light_corrected", "listened", "lost", "marked", "measured", "member_set", "missed", "morale", "navigated",
    "noise", "note", "noticed", "observed", "obvious_tracks", "omen", "order_saved", "overcame", "place_corrected",
    "passed_barrier", "cornered",
    "placed", "planned", "pool_set", "prepared", "pushed", "reaction", "real_time", "room_corrected", "rule",
    "ruleset", "searched", "shared", "shut", "surprise", "switched", "tested", "timer_cancelled", "timer_set",
    "goes_without", "track_again", "find_dice", "trap_unsprung", "loyalty_due", "room_stocked", "restock_offered",
    "loyalty", "ask_regained", "not_rested",
    "afflicted", "attacked", "chased", "death_save", "in_peril", "save_due", "saves", "turned",
    "tracked", "trap", "unlocked", "unprepared", "untracked", "waits", "weary", "tip", "passed_foes",
}  # fmt: skip


@pytest.mark.parametrize("event", EVENTS.values())
def test_an_event_has_its_wording_its_weight_and_its_audience(event):
    assert event.sentence is not Event.sentence, f"{event.__name__} needs a sentence()"
    assert isinstance(getattr(event, "usual_weight", None), Weight), f"{event.__name__} needs weight="
    assert (event in PUBLIC) != (event.kind in THE_GMS_ALONE), (
        f"List {event.__name__} either in views/players/log.py or in THE_GMS_ALONE"
    )


def descendants(family):
    for child in family.__subclasses__():
        yield child
        yield from descendants(child)


@pytest.mark.parametrize("family", [Event, Step])
def test_whatever_can_be_saved_has_a_kind_of_its_own(family):
    nameless = [each for each in descendants(family) if "kind" not in vars(each) and not each.__subclasses__()]
    assert not nameless, f"{nameless} need kind="


def test_no_kind_is_listed_that_does_not_exist():
    assert EVENTS.keys() >= THE_GMS_ALONE


@pytest.mark.parametrize(("event", "names"), SHOWN_FIELDS.items())
def test_an_event_can_be_made_of_the_fields_that_players_see(event, names):
    assert isinstance(event(**dict.fromkeys(names)), event)


def test_reading_a_save_imports_every_kind():
    script = "from crawltracker.session.saved_kinds import EVENTS, STEPS; print(*EVENTS, *STEPS)"
    known = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    sources = "".join(path.read_text("utf-8") for path in Path(session.__file__).parent.rglob("*.py"))
    declared = re.findall(r'^class \w+\([^)]*\bkind="(\w+)"', sources, re.MULTILINE)
    assert sorted(known) == sorted(declared), "Import the new module in session/saved_kinds.py"
