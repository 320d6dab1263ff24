"""Importing a file again keeps what was played and what was edited in the app."""

import pytest

from crawltracker.importers.native.writing import write_key
from crawltracker.importers.reading import read
from crawltracker.rules.prep import DungeonPrep
from crawltracker.rules.record import replace
from crawltracker.session import machine
from crawltracker.session.dice import Dice
from crawltracker.session.prep.importing import take_in
from crawltracker.views.players.names import dungeon_name
from tests.game import Game
from tests.importers.files import donjon, imported

KEY = """# Dungeon: Mill

Damp.

## Room 1: Yard

Mud.

- Feature: A cart
- Feature: A pump
- Foe: 2 geese
- Secret: A purse in the trough
  - DC: 12
- Exit: 2, north, door

## Room 2: Loft

Sacks.

- Exit: 3, east

## Room 3: Race

Dry.
"""


class Evening(Game):
    def __init__(self, folder):
        super().__init__("party add Ada")
        self.folder = folder

    def imports(self, text, name="key.md"):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return self.takes_in(read(path))

    def takes_in(self, prep):
        self.state, _, entries = machine.run(self.state, machine.Command("import", take_in, {"prep": prep}), Dice())
        return entries[-1].event.sentence()

    def room(self, typed, dungeon="1"):
        return self.state.index_of(dungeon).require(typed)

    def exported(self):
        dungeon, rooms = self.state.dungeons["1"], tuple(self.state.index_of("1").ordered())
        prep = DungeonPrep(name=dungeon.name, description=dungeon.description, rooms=rooms)
        return write_key(prep, list(self.state.tables.values()))

    def rows(self, name):
        return [row.text for row in self.state.tables[name].rows]


@pytest.fixture
def game(tmp_path):
    return Evening(tmp_path)


@pytest.fixture
def mill(game):
    game.imports(KEY)
    game.do("enter Mill; calamity off; move 1")
    return game


EDITS = [
    "describe Blood.",
    "room set name=Red yard",
    "feature A hook",
    "features remove 1",
    "features edit 2 A broken pump",
    "secret A false floor",
    "secrets edit 1 text=A ring",
    "secrets remove 1",
    "exit 2 kind=locked",
    "exit 3",
    "exits remove 2",
    "room remove 3",
    "dungeon set Mill text=Haunted",
]


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_survives_the_same_file_again_and_again(mill, edit):
    def prep():
        return [replace(room, filed=None) for room in mill.state.index.ordered()], mill.state.dungeon.description

    mill.do(edit)
    edited = prep()
    for _ in range(2):
        assert "yours was kept" not in mill.imports(KEY)
        assert prep() == edited


def test_changes_on_each_side_are_both_taken(mill):
    mill.do("describe Blood.; feature A hook; secrets edit 1 text=A ring; exit 2 kind=locked")
    said = mill.imports(
        KEY.replace("A pump", "A well").replace("DC: 12", "DC: 15").replace("north", "west").replace("geese", "dogs")
    )
    yard = mill.room("1")
    assert "yours was kept" not in said
    assert (yard.description, yard.features, yard.foes) == ("Blood.", ("A cart", "A well", "A hook"), ("2 dogs",))
    assert [(secret.text, secret.dc) for secret in yard.secrets] == [("A ring", 15)]
    assert [(way.direction, way.kind) for way in yard.exits] == [("w", "locked")]


def test_where_both_changed_the_gms_is_kept_and_that_is_said(mill):
    mill.do("describe Blood.; features edit 2 A broken pump; exit 2 kind=locked")
    said = mill.imports(KEY.replace("Mud.", "Ice.").replace("A pump", "A well").replace("north, door", "north, stuck"))
    yard = mill.room("1")
    assert (yard.description, yard.features, yard.exits[0].kind) == ("Blood.", ("A cart", "A broken pump"), "locked")
    assert "yours was kept: the text of room 1 Yard, a feature of room 1 Yard, an exit of room 1 Yard" in said


def test_a_room_that_left_the_file_stays_if_it_was_edited(mill):
    mill.do("describe Eels. room=3")
    assert "kept because they were played or edited: 3 Race" in mill.imports(KEY.partition("- Exit: 3")[0])
    assert (mill.room("3").description, bool(mill.room("2").exit_to("3"))) == ("Eels.", True)


def test_an_edited_export_wins_over_what_it_was_written_from(mill):
    mill.do("describe Blood.; move Nook new=yes; describe Small.; tables add Omens results=Crow | Fog")
    said = mill.imports(
        mill.exported().replace("Blood.", "Rust.").replace("Small.", "Big.").replace("Crow", "Owl"), "out.md"
    )
    assert "yours was kept" not in said
    assert (mill.room("1").description, mill.room("Nook").description) == ("Rust.", "Big.")
    assert (list(mill.state.tables), mill.rows("omens")) == (["omens"], ["Owl", "Fog"])


def test_an_edit_made_after_the_export_is_kept(mill):
    exported = mill.exported()
    mill.do("describe Blood.")
    mill.imports(exported.replace("Sacks.", "Mice."), "out.md")
    assert (mill.room("1").description, mill.room("2").description) == ("Blood.", "Mice.")


def test_a_title_alone_does_not_make_it_the_same_dungeon(game):
    game.imports("# Level 1\n## 1. Kennel\na\n## 2. Larder\nb", "a.md")
    assert "Dungeon Level 1 2" in game.imports("# Level 1\n## 1. Shrine\nc\n## 2. Belfry\nd", "b.md")
    assert "Updated Level 1 2" in game.imports("# Level 1\n## 1. Apse\ne\n## 2. Nave\nf", "b.md")
    assert "Updated Level 1:" in game.imports("# Level 1\n## 1. Kennel\ng\n## 2. Pantry\nh", "moved.md")
    assert "Updated Level 1:" in game.imports("# The Dogs\n## 1. Kennel\ng\n## 2. Pantry\nh", "moved.md")
    assert "Dungeon Pit" in game.imports("# Pit\n## 1. Rim\ni\n## 2. Floor\nj", "moved.md")


@pytest.mark.parametrize("play", ["", "enter Mint; calamity off; move Lobby"])
@pytest.mark.parametrize("heading", ["{name}", "{number}. {name}"])
def test_an_inserted_room_takes_nothing_from_another(game, heading, play):
    def key(*names):
        sections = (f"### {heading.format(number=n, name=name)}\nStone.\n" for n, name in enumerate(names, 1))
        return "# Mint\n## Rooms\n" + "".join(sections)

    game.imports(key("Lobby", "Vault"))
    game.do(f"secret A false floor room=Vault dungeon=Mint; exit Vault room=Lobby dungeon=Mint; {play}")
    game.imports(key("Lobby", "Office", "Vault"))
    lobby, office, vault = map(game.room, ("Lobby", "Office", "Vault"))
    assert (office.secrets, office.exits, [secret.text for secret in vault.secrets]) == ((), (), ["A false floor"])
    assert (lobby.exits[0].to, vault.exits[0].to, vault.key) == (vault.key, lobby.key, "2" if play else "3")


def test_of_two_traps_with_one_safe_name_the_found_one_stays_found(game):
    key = "# Mill\n## 1. Yard\n{}**Trap:** a dart from the wall\n## 2. Loft\nSacks."
    game.imports(key.format(""))
    game.do("enter Mill; calamity off; move 1; reveal")
    game.imports(key.format("**Trap:** the floor gives way\n\n"))
    found = game.state.visit("1", "1").found
    assert [secret.mechanism for secret in game.room("1").secrets if secret.number in found] == ["a dart from the wall"]


def test_a_dungeon_without_squares_gains_them(game):
    prep = imported(donjon())
    game.takes_in(replace(prep, dungeon=replace(prep.dungeon, plan=None), origin=""))
    game.do("enter Long Gaol; calamity off; move 1")
    game.takes_in(prep)
    assert (list(game.state.dungeons), game.state.plans["1"].squares("2")) == (["1"], 9)


def test_tables_are_merged_row_by_row_under_the_gms_name(game):
    game.imports("d3,Omen\n1,Crow\n2,Fog\n3,Ash", "omens.csv")
    game.do("tables edit Omen 1 Owl; tables rename Omen to Signs")
    game.imports("d3,Omen\n1,Crow\n2,Mist\n3,Ash", "omens.csv")
    assert (list(game.state.tables), game.rows("signs")) == (["signs"], ["Owl", "Mist", "Ash"])
    assert "yours was kept: the table Signs" in game.imports("d2,Omen\n1,Bell\n2,Book", "omens.csv")


def test_rows_follow_a_table_whose_name_changes(game):
    game.imports("d2,Mood\n1,glad\n2,sad", "tables.md")
    game.imports("|d1|Guest|\n|-|-|\n|1|A [[Mood]] cook|\n\n|d1|Mood|\n|-|-|\n|1|sour|", "inn/tables.md")
    assert (game.rows("mood"), game.do("table Guest")) == (["glad", "sad"], "Guest (1): A sour cook")
    assert game.do("tables rename Mood 2 to Temper; table Guest").endswith("A sour cook")


def test_hexes_keep_the_gms_changes(game):
    assert "hex at 0101" in game.imports('0101 swamp "Hut"\n0102 forest "Oak"', "map.txt")
    game.do("hex key 0101 road; point 0101 A boat; points remove 0102 1")
    game.imports('0101 swamp "Tower"\n0102 mountain "Oak"', "map.txt")
    hexes = [(hex.going, [point.text for point in hex.points]) for hex in game.state.hexes.values()]
    assert hexes == [("road", ["Tower", "A boat"]), ("difficult", [])]


def test_the_gms_choice_of_encounter_table_stays(game):
    key = KEY.replace("Damp.", "- Encounters: {}") + "## Table: Rats\n- 1: Rat\n## Table: Bats\n- 1: Bat"
    game.imports(key.format("Rats"))
    game.imports(key.format("Bats"))
    assert game.state.dungeons["1"].uses == {"encounters": "Bats"}
    game.do("enter Mill; tables add Cats results=Cat; tables use Cats for encounters")
    game.imports(key.format("Bats"))
    assert game.state.dungeons["1"].uses == {"encounters": "Cats"}


def test_comments_in_our_own_form_stay_the_gms(game):
    game.imports(
        "# Dungeon: Salt %% viper %%\n## Room 1: Hall <!-- viper -->\n- Secret: A key %% viper %%\n"
        "<!--\n- Trap: A viper\n- Exit: 2, west\n-->\n## Room 2: Den",
        "salt.md",
    )
    said = game.do("enter Salt %% viper %%; calamity off; move 1; investigate; share room name; share dungeon")
    assert dungeon_name(game.state, game.state.delve.dungeon) == "Salt"
    assert [line for line in said.splitlines() if line.startswith("Found")] == ["Found: A key"]
    assert (game.state.room.exits, game.state.visit(game.state.delve.dungeon, "1").name_shared) == ((), "Hall")
