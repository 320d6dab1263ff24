"""Prep: dungeons, rooms and tables."""

from crawltracker.language.grammar import Verb
from crawltracker.session.dungeon import doors, dungeons, exits, rooms, secrets
from crawltracker.session.tables import tables

_WHERE = "[room=ROOM] [dungeon=DUNGEON]"
_HIDDEN = f"[trap=YES] [hint=TEXT] [dc=DC] [mechanism=TEXT] [mechanism-dc=DC] [loot=TEXT] {_WHERE}"
_ATTEMPT = "room:EXIT [WHO] [PLUS] [worked] [failed] [total=TOTAL] [direction=DIRECTION]"

BY_HEADING = {
    "Rooms": [
        Verb(
            "room add [NAME] [key=KEY] [level=N] [dungeon=DUNGEON]",
            rooms.add,
            "Make a room without going there",
            "Vault",
        ),
        Verb(
            f"room set [name=TEXT] [across=FEET] [level=N] [entrance=YES] {_WHERE}",
            rooms.edit,
            "Rename a room, set its level, or make it an entrance",
            "name=Old crypt across=40",
        ),
        Verb(
            f"describe [description:PROSE] {_WHERE}",
            rooms.edit,
            "Write a room's description",
            "Bones in **neat** rows.",
            description="",
        ),
        Verb("room remove ROOM [dungeon=DUNGEON]", rooms.remove, "Remove a room and its exits", "1"),
        Verb(
            f"feature TEXT {_WHERE}", rooms.add_feature, "Add a detail that is in plain sight in a room", "A dry font"
        ),
        Verb(f"features edit feature:NUMBER TEXT {_WHERE}", rooms.edit_feature, "Reword a feature", "1 A full font"),
        Verb(f"features remove feature:NUMBER {_WHERE}", rooms.edit_feature, "Remove a feature", "1"),
        Verb(f"secret TEXT {_HIDDEN}", secrets.hide, "Hide a secret or a trap in a room", "Pit trap=yes dc=13"),
        Verb(f"secrets edit which:SECRET [text=NAME] {_HIDDEN}", secrets.edit, "Change a secret", "1 hint=A draught"),
        Verb(f"secrets remove which:SECRET {_WHERE}", secrets.remove, "Remove a secret", "1"),
        Verb(f"reveal [which:SECRET] {_WHERE}", secrets.reveal, "Reveal a secret without a search"),
        Verb(f"unreveal which:FIND {_WHERE}", secrets.correct_find, "Correct a find: hide the secret again", "1"),
        Verb(
            f"exit [to:ROOM] [direction=DIRECTION] [kind=WAY] [dc=DC] [note=TEXT] [this-side=YES] [new=YES] {_WHERE}",
            exits.add,
            "Add, change or confirm an exit; new=yes adds another to the same room",
            "Vault direction=e kind=locked",
        ),
        Verb(f"exits remove to:ROOM [direction=DIRECTION] {_WHERE}", exits.remove, "Remove an exit", "1"),
        Verb(f"mark MARK {_WHERE}", rooms.mark, "Mark a room as cleared, looted or anything else", "looted", on=True),
        Verb(f"unmark MARK {_WHERE}", rooms.mark, "Take a mark off a room", "cleared", on=False),
        Verb(f"correct room STATE {_WHERE}", rooms.correct_state, "Correct how far a room was explored", "rushed"),
    ],
    "Doors": [
        Verb(f"force {_ATTEMPT}", doors.force, "Force a locked or stuck door", "Cell Ada +1"),
        Verb(f"listen {_ATTEMPT}", doors.listen, "Listen at a door", "Cell"),
        Verb(
            "pick room:EXIT [WHO] [failed] [direction=DIRECTION]",
            doors.pick,
            "Pick a lock; the player rolls",
            "Cell failed",
        ),
        Verb("unlock room:EXIT [direction=DIRECTION]", doors.unlock, "Open a locked or stuck door at once", "Cell"),
        Verb("shut room:EXIT [direction=DIRECTION]", doors.shut, "Make an opened door locked or stuck again", "Hall"),
    ],
    "Dungeons": [
        Verb("dungeon add NAME [hex=HEX]", dungeons.add, "Make a dungeon without entering it", "Old Mine hex=1109"),
        Verb(
            "dungeon set name:DUNGEON [to=NAME] [hex=HEX] [text=TEXT]",
            dungeons.edit,
            "Rename or describe a dungeon, or put it in a hex",
            "Barrow to=Barrow of the Worm",
        ),
        Verb("dungeon remove name:DUNGEON", dungeons.remove, "Remove a dungeon and its rooms", "Barrow"),
    ],
    "Random tables": [
        Verb("table name:ANYTABLE [plus=N]", tables.roll, "Roll on a table", "Vermin"),
        Verb(
            "tables add NAME [results=TEXT]",
            tables.add,
            "Make a table, with | between results",
            "Smells results=Rot | Smoke",
        ),
        Verb("tables row name:TABLE TEXT [faces=FACES]", tables.add_row, "Add a row to a table", "Vermin 2d4 bats"),
        Verb(
            "tables edit name:TABLE row:NUMBER [TEXT] [faces=FACES]",
            tables.edit_row,
            "Change a table's row",
            "Vermin 1 Mice",
        ),
        Verb("tables cut name:TABLE row:NUMBER", tables.remove_row, "Remove a table's row", "Vermin 1"),
        Verb("tables die name:TABLE die:DICE", tables.set_die, "Set a table's die", "Vermin 2d6"),
        Verb(
            "tables use name:TABLE for USE [everywhere] [dungeon=DUNGEON] [level=N]",
            tables.assign,
            "Use a table for encounters, or for another roll of the rules",
            "Vermin for encounters",
        ),
        Verb("tables release name:TABLE", tables.release, "Stop drawing from a table", "Vermin"),
        Verb("tables rename name:TABLE to to:NAME", tables.rename, "Rename a table", "Vermin to Pests"),
        Verb("tables remove name:TABLE", tables.remove, "Remove a table", "Vermin"),
    ],
}
