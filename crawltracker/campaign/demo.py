"""A throwaway campaign in mid-delve, under any game. Its key, pictures and first hour of play are in data/demo."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from crawltracker.campaign import imports, library
from crawltracker.campaign.campaign import Campaign, Report
from crawltracker.language import features
from crawltracker.language.commands import parse
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.dungeon.tracings import Tracing, tracing_key
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.ruleset import Ruleset
from crawltracker.rules.ruleset.lights import Fuel, parse_fuel
from crawltracker.session import machine
from crawltracker.session.command import CampaignCommand, Command
from crawltracker.session.dice import Ask, Dice, GivenDice
from crawltracker.session.notes import Tip
from crawltracker.session.play import Play
from crawltracker.session.state import State
from crawltracker.settings.toml_files import DEFAULT_RULES, load_ruleset

_DATA = Path(__file__).parent.parent / "data" / "demo"
KEY = _DATA / "demo.md"
TRACINGS = _DATA / "tracings.json"  # artwork/demo_map.py writes this and the pictures.
# The party's and the monsters' numbers go by the kind of stat line that a game uses. Some kinds share a file.
_SAME_NUMBERS = {"names": "classic", "mausritter": "cairn"}
_PERCEPTION = ["party set Ada perception=3", "party set Cy perception=4 survival=3"]
_FRESH_TORCHES = ["supply torches 6", "discard Ada torch", "light Ada", "discard Bo torch", "light Bo"]


def picture_file(level: int) -> Path:
    return _DATA / f"level-{level}.png"


class Demo(Campaign):
    """When its game is changed, the party, monsters, lights and key take that game's numbers in the same step."""

    def perform(self, command: Command | CampaignCommand, dice: Dice | None = None, extend: bool = False) -> Report:
        if not (isinstance(command, CampaignCommand) and command.name == "ruleset"):
            return super().perform(command, dice, extend)
        with self.together():
            report = super().perform(command)
            super().perform(Command(command.text, _forget_scores, {}), extend=True)
            super().perform(_importing_the_key(self.state), extend=True)
            for line in (*_numbers(self.state), *_FRESH_TORCHES):
                with suppress(Refusal):  # The GM may have renamed or removed a member since.
                    super().perform(parse(line, self.state), extend=True)
            super().perform(Command(command.text, _explain, {}), extend=True)
        return report


def open_demo(folder: Path, rules: str = DEFAULT_RULES) -> Demo:
    """Make the demo in a folder, and play its first hour."""
    path = folder / "Demo.crawl"
    library.create_at(path, load_ruleset(rules), seed=7)
    demo = Demo(path, throwaway=True)
    with demo.together():
        demo.perform(_importing_the_key(demo.state))
        _add_pictures(demo)
        for line in _evening(demo.state):
            text, _, faces = line.partition(";")
            with suppress(Refusal):  # A file of house rules may have no use for a line.
                command = parse(text, demo.state)
                given = GivenDice(map(int, faces.split()))
                demo.perform(command, given if rules == DEFAULT_RULES else _quiet(demo.state, command))
        demo.perform(Command("tips", _explain, {}), extend=True)
    return demo


def _importing_the_key(state: State) -> Command:
    """A game that has no DCs gets the barrow without them."""
    prep = replace(imports.Request(KEY).prep(), origin="")
    if prep.dungeon and not features.offers(state, "fields", "secret:dc"):
        prep = replace(prep, dungeon=replace(prep.dungeon, rooms=tuple(map(_without_dcs, prep.dungeon.rooms))))
    return imports.importing(prep)


def _without_dcs(room: Room) -> Room:
    secrets = tuple(replace(secret, dc=None, mechanism_dc=None) for secret in room.secrets)
    return replace(room, secrets=secrets, exits=tuple(replace(way, dc=None) for way in room.exits))


def _forget_scores(play: Play) -> None:
    """One game's STR of 14 would be another's modifier of +14."""
    for member in play.state.party.everyone:
        play.put_member(replace(member, scores={}, darkvision=False))


def _add_pictures(demo: Demo) -> None:
    tracings = msgspec.json.decode(TRACINGS.read_bytes(), type=dict[int, Tracing])
    demo.add_pictures({tracing.picture: picture_file(level).read_bytes() for level, tracing in tracings.items()})

    def put(play: Play) -> None:
        (dungeon,) = play.state.dungeons
        for level, tracing in tracings.items():
            play.put(tracing_key(dungeon, level), tracing)

    demo.perform(Command("import demo.md", put, {}), extend=True)


def _lines(name: str) -> list[str]:
    return (_DATA / f"{name}.txt").read_text("utf-8").splitlines()


def _numbers(state: State) -> list[str]:
    """Return the commands that fit the party, the monsters and the tables to the game."""
    book = state.rules.foes.book
    kind = _SAME_NUMBERS.get(book, book)
    lines = _lines(f"games/{kind}")
    if kind == "classic" and features.offers(state, "fields", "party set:perception"):
        lines += _PERCEPTION
    has_calamities = features.has_calamities(state)
    return [*lines, "tables use Barrow mishaps for calamities" if has_calamities else "tables release Barrow mishaps"]


def _evening(state: State) -> Iterator[str]:
    """Each line is a command, and after a `;` the faces of its dice under the default game."""
    # Two lines stand for others. Torches that burn for a fixed time would be out by the end.
    inserted = {"NUMBERS": _numbers(state), "TORCHES": _FRESH_TORCHES if _torch(state.rules).seconds else []}
    for line in _lines("evening"):
        yield from inserted.get(line, [line])


def _torch(rules: Ruleset) -> Fuel:
    return parse_fuel(rules.lights.get("torch", "none"))


def _glossary(state: State) -> Iterator[str]:
    """Say what this game's panes mean and what there is to try."""
    rules = state.rules
    if rules.calamity.on:
        yield f"{rules.calamity.name} is a countdown: each check takes a die off it, and at 0 trouble comes"
    if rules.check_die.on:
        yield f"{rules.check_die.name}: each check is a d{rules.check_die.die} that may bring monsters"
    if rules.pool.on:
        yield f"{rules.pool.name} is a pool that gains dice as time passes, and is rolled when full"
    if rules.usage.rolled and _torch(rules).die:
        yield "A torch is a die: a low roll shrinks it, until it goes out"
    stocking = ", G to stock room 13" if features.offers(state, "keys", "stock") else ""
    yield f"Try W for the players' map{stocking}, and m then 7 for a fight"


def _explain(play: Play) -> None:
    for text in _glossary(play.state):
        play.log(Tip(text=text))


class _SteadyDice(Dice):
    """Every die shows the face that lies this far from its lowest to its highest."""

    def __init__(self, share: float) -> None:
        self._share = share

    def face(self, ask: Ask) -> int:
        return 1 + round((ask.sides - 1) * self._share)


def _quiet(state: State, command: Command | CampaignCommand) -> Dice:
    """Find dice that raise no alarm, since games differ in whether low or high faces are the dangerous ones."""
    assert isinstance(command, Command)
    for dice in map(_SteadyDice, (0.3, 0.75, 1, 0)):
        if not any(entry.event.headline for entry in machine.run(state, command, dice).entries):
            return dice
    return _SteadyDice(0.3)
