import pytest

from crawltracker.language.commands import parse
from tests.game import PREPARED, Game

GAME = Game(PREPARED)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("secret A flagstone mechansim=Lever", "mechanism="),
        ("secret A flagstone mech=Lever", "mechanism="),
        ("secret A flagstone hint=Dust mechnism=Lever", "mechanism="),
        ("secret A flagstone hnit=Dust", "hint="),
        ("secret A flagstone hints=Dust", "hint="),
        ("secret A flagstone cd=13", "dc="),
        ("secret A flagstone tarp=yes", "trap="),
        ("secret A flagstone --mechansim Lever", "mechanism="),
        ("point 1010 A bell hiden=yes", "hidden="),
        ("feature A font rom=1", "room="),
        ("timer 1h Fuse shred=yes", "shared="),
        ("stage 9 hill to=Keep wether=Fog", "weather="),
        ("move Cellar directon=n", "direction="),
        ("export r.md --player", "players="),
        ("export r.md palyers=yes", "players="),
        ("room add Pit depth=2", "no setting 'depth'"),
        ("export r.md --safe", "--players"),
        ("export r.md -p", "--players"),
        ("export r.md player", "--players"),
        ("export r.md for players", "no setting 'for'"),
        ("secret A flagstone mechanism: Lever", "mechanism="),
        ("secret A flagstone dc 13", "dc="),
        ("secret A flagstone trigger=Lever", "no setting 'trigger'"),
        ("point 1010 A bell secret=yes", "hidden"),
        ("room set name=Crypt describe=A vampire", "no setting 'describe'"),
        ("leave; enter Tomb hex=1011", "'hex' is not a setting"),
        ("exit Den secret", "exit Den kind=secret"),
        ("exit 1 north", "exit 1 direction=north"),
    ],
)
def test_a_near_miss_of_an_option_is_refused(line, meant):
    assert meant in GAME.refusal(line)


@pytest.mark.parametrize(
    ("line", "arguments"),
    [
        ("secret Runes say x=3", {"text": "Runes say x=3"}),
        ("note mechansim=Lever", {"text": "mechansim=Lever"}),
        ("feature A well-worn trap - empty", {"text": "A well-worn trap - empty"}),
        ("secret A flagstone mechanism = Lever", {"text": "A flagstone", "mechanism": "Lever"}),
        ("secret A flagstone,hint=Dust", {"text": "A flagstone,", "hint": "Dust"}),
        ("secret A flagstone mechanism_dc=9", {"text": "A flagstone", "mechanism_dc": 9}),
        ("export r.md --players", {"path": "r.md", "players": True}),
        ("export --players my recap.md", {"path": "my recap.md", "players": True}),
        ("export r.md —players --last", {"path": "r.md", "players": True, "last": True}),
        ("export r.md players", {"path": "r.md", "players": True}),
        ("export r --format json -players", {"path": "r", "players": True, "format": "json"}),
        ("export for the players.md", {"path": "for the players.md"}),
        ("import a--b.md --as tables", {"path": "a--b.md", "as": "tables"}),
    ],
)
def test_options_as_people_type_them(line, arguments):
    assert parse(line, GAME.state).arguments == arguments


@pytest.mark.parametrize("verb", ["move", "room add", "secret", "feature", "timer every 1h", "leave; enter"])
@pytest.mark.parametrize("text", ["<img src=x onerror=alert(1) type=a>", 'The "hidden=yes hint: dc 12" sign'])
def test_a_tag_or_a_quotation_stays_text(verb, text):
    game = Game(PREPARED)
    game.do(f"{verb} {text}")
    room = game.state.room
    kept = [entry.event.sentence() for entry in game.log] + list(room.features if room else ())
    assert any(text in each for each in kept)
