import importlib
import pkgutil
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawltracker.language import verbs
from crawltracker.language.commands import BY_HEADING, VERBS, parse
from crawltracker.language.completion import complete
from crawltracker.rules.refusal import Refusal
from tests.game import PREPARED, Game, new_campaign, play

GAME = Game(PREPARED)
# What a few examples need to have happened first.
FIRST = {
    "continue": "wait 10h", "fight round": "fight start", "fight end": "fight start", "go": "move", "redo": "undo",
    "calamity roll": "", "import": "dungeon export barrow.md", "navigate": "leave; travel", "dungeon remove": "leave",
    "unreveal": "reveal", "group": "split Bo", "regroup": "split Bo", "shut": "exit Hall kind=stuck; unlock Hall",
    **dict.fromkeys(["date", "weekday", "moon"], "calendar golarion"),
    "danger": "ruleset shadowdark", "pool": "ruleset tension", "wander": "leave; stage remove 1; stage remove 1",
    **dict.fromkeys(["foe stats", "foe hp", "foe rename", "foe remove", "foe clear", "foe save"], "foe 2 goblins"),
    **dict.fromkeys(["hit", "heal", "defeat", "kill", "condition", "flee"], "foe 2 goblins"),
    **dict.fromkeys(["morale", "morale broken", "morale steady", "share foes", "unshare foes"], "foe 2 goblins"),
    **dict.fromkeys(["loot edit", "loot value", "loot remove", "bank"], "loot 5 gp"),
    **dict.fromkeys(["attack", "save"], "foe 2 goblins"), "turn undead": "party set Ada level=1; foe skeleton",
    "death": "ruleset 5e",
    "condition end": "foe 2 goblins; condition 2 prone", "initiative": "foe goblin; fight start",
    "fight next": "fight start", "encounter give": "split Ada; encounter", "foe from-text": "describe 2 orcs",
    "monster remove": "monster add Lime eel", "loot found": "describe 5 gp",
}  # fmt: skip
OUTSIDE = ("enter", "hex", "hex at", "forage", "travel", "gather", "town")


@pytest.mark.parametrize("verb", VERBS)
def test_every_example_plays(verb, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = "leave" if verb in OUTSIDE else FIRST.get(verb, "")
    with new_campaign(f"{PREPARED}; {first}") as campaign:
        before = campaign.actions
        play(campaign, VERBS[verb].example)
        assert campaign.actions != before or list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("line", "arguments"),
    [
        ("PARTY ADD Zoë the Red Speed=25 hireling", {"name": "Zoë the Red", "speed": 25, "role": "hireling"}),
        ("party add Old Mount", {"name": "Old Mount"}),
        ("light ada LANTERN 45 min", {"who": "Ada", "kind": "lantern", "fuel": (None, 2700, False)}),
        ("rest safe long", {"long": True, "safe": True}),
        ("move [Trap] room [/]", {"room": "[Trap] room [/]"}),
        ("move New Wing", {"room": "New Wing"}),
        ("secret remove the panel", {"text": "remove the panel"}),
        ("note dc=5 is \x1b[31mred", {"text": "dc=5 is [31mred"}),
        (
            "stage 9 hill to=Black Keep road pace=FAST",
            {"miles": 9, "terrain": "hill", "to": "Black Keep", "road": True, "pace": "fast"},
        ),
        ("stage 9 hill to=Old Road", {"miles": 9, "terrain": "hill", "to": "Old Road"}),
        ("stage 9 hill weather=snow on the road", {"miles": 9, "terrain": "hill", "weather": "snow on the road"}),
        ("hex key 0101 name=road", {"hex": "0101", "name": "road"}),
        ("rule lights.torch 1h 30m", {"key": "lights.torch", "value": "1h 30m"}),
        ("rule calamity.repeat_on 7, 8", {"key": "calamity.repeat_on", "value": "7, 8"}),
        ("supply lamp oil +3", {"name": "lamp oil", "amount": ("shift", 3)}),
        ("hex North-East road", {"side": "ne", "going": "road"}),
        ("walk 1,200 ft", {"feet": 1200}),
    ],
)
def test_reading(line, arguments):
    assert parse(line, GAME.state).arguments == arguments


@pytest.mark.parametrize(
    ("line", "seconds", "label"),
    [
        ("2 h 30 Bless", 9000, "Bless"),
        ("1h 3 goblins", 3600, "3 goblins"),
        ("10m 2 days late", 600, "2 days late"),
        ("1h 2d4 goblins", 3600, "2d4 goblins"),
        ("1 hour and 30 minutes Bless", 5400, "Bless"),
        ("2 months Curse", 60 * 86400, "Curse"),
        ("10 wolves", 600, "wolves"),
        ("5 rounds", 30, "Timer"),
    ],
)
def test_where_a_timers_length_ends(line, seconds, label):
    assert Game(f"timer {line}")["timers"] == [{"label": label, "remaining_seconds": seconds}]


@pytest.mark.parametrize(
    ("line", "parts"),
    {
        "wiat 10m": ("'wiat'", "'wait'"), "light Adda": ("'Adda'", "'Ada'"), "light Adda lantern": ("'Adda'", "'Ada'"),
        "light Ada lanturn": ("'lanturn'", "'lantern'"), "light Ada d7": ("'d7'", "d8"),
        "party ad Dee": ("'party add'",), "party add Dee sped=25": ("'sped'", "'speed='"),
        "party set Ada sped=25": ("'sped", "'speed"), "party set Ada speed=fast": ("'fast'",),
        "party add ada": ("already",), "rest lnog": ("'lnog'", "'long'"),
        "traps room meticulus": ("'meticulus'", "'meticulous'"), "order Ada, Bob": ("'Bob'", "'Bo'"),
        "turn around": ("'around'",), "light": ("needs WHO",), "supply oil": ("AMOUNT",),
        "supply oil lots": ("'lots'",), "party rename Ada": ("to",), "clock 25:00": ("'25:00'",),
        "calamity lots": ("'lots'",), "table Vermn": ("'Vermn'", "'Vermin'"), "go Hal": ("'Hal'", "'Hall'"),
        "stealth maybe": ("'maybe'",), "rule calamity.strat 3": ("'calamity.start'",), "timer soon Bless": ("soon",),
        "walk -5": ("'-5'",), "calamity 1001": ("1,000",), "wait 366 days": ("year",), "skip 400": ("year",),
        "timer 400 days Curse": ("year",), "delay 2 years": ("a year",), "timer 1 huor Bless": ("'huor'", "'hour'"),
        "light Ada 400 days": ("year",), "unreveal Lever": ("'Lever'", "not been found"),
        "roll 999999d6": ("1,000",), "note " + "x" * 20001: ("20,000",),
    }.items(),
    ids=lambda value: str(value)[:30],
)  # fmt: skip
def test_a_mistake_is_quoted_with_the_nearest_thing(line, parts):
    message = GAME.refusal(line)
    assert all(part in message for part in parts), message


def test_a_party_has_at_most_a_hundred():
    assert "100" in Game(";".join(f"party add M{number}" for number in range(100))).refusal("party add One more")


@pytest.mark.parametrize(
    ("begun", "first"),
    [
        ("inv", "investigate "),
        ("light a", "light Ada "),
        ("light Ada la", "light Ada lantern "),
        ("order Ada + b", "order Ada + Bo "),
        ("stage 9 hill pace=f", "stage 9 hill pace=fast "),
        ("go cr", "go Crypt "),
    ],
)
def test_completion(begun, first):
    assert complete(begun, GAME.state)[0].line == first


WORDS = [
    *{word for verb in VERBS.values() for word in verb.example.split()},
    "",
    "-1",
    "0",
    "1e9",
    "=",
    ",",
    "+",
    "dc=",
    "é",
    "9" * 30,
    "[/]",
    "{0}",
]


@settings(max_examples=1500)
@given(
    st.sampled_from([name for name, verb in VERBS.items() if not isinstance(verb.act, str)]),
    st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=4),
    st.booleans(),
)
def test_any_line_is_played_or_refused(verb, words, outside):
    game, line = Game.__new__(Game), " ".join((verb, *words)).replace(";", "")
    game.state, game.log = GAME.state, []
    assert all(isinstance(completion.line, str) for completion in complete(line, game.state))
    with suppress(Refusal):
        game.do(f"{'leave;' * outside}{line}")
        assert game["elapsed_seconds"] >= GAME["elapsed_seconds"]


def test_every_file_of_verbs_is_in_the_table_of_commands():
    for module in pkgutil.iter_modules(verbs.__path__):
        listed = importlib.import_module(f"{verbs.__name__}.{module.name}").BY_HEADING
        assert listed.items() <= BY_HEADING.items(), f"Add {module.name} to language/commands.py"
