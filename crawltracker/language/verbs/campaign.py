"""The log, the players' side, and the campaign as a whole. A verb that names a string is the campaign's to run."""

from crawltracker.language.grammar import Verb
from crawltracker.session import house_rules, notes, timers
from crawltracker.session.dungeon import dungeons, sharing

_ROOM = "[room=ROOM] [dungeon=DUNGEON]"

BY_HEADING = {
    "Log": [
        Verb("note TEXT", notes.write, "Write a note for yourself", "Bo pockets the key"),
        Verb("tell TEXT", notes.write, "Write a note that the players see too", "A cold draught", told=True),
        Verb("amend note:NUMBER TEXT", notes.revise, "Reword a note", "1 Cy pockets the key"),
        Verb("pin note:NUMBER", notes.revise, "Pin a note to the next game night's summary", "1", pinned=True),
        Verb("unpin note:NUMBER", notes.revise, "Unpin a note", "1", pinned=False),
        Verb("strike note:NUMBER", notes.revise, "Strike a note out", "1", struck=True),
        Verb("unstrike note:NUMBER", notes.revise, "Restore a struck note", "1", struck=False),
    ],
    "Sharing with the players": [
        Verb(
            f"share room [PART] [SENTENCES] {_ROOM}",
            sharing.share,
            "Show the players a room's name, some sentences of its text, or all its text",
            "name",
            on=True,
        ),
        Verb(f"unshare room [PART] {_ROOM}", sharing.share, "Take a room's name or text back", "text", on=False),
        Verb("share timer TIMER", timers.share, "Show the players a timer", "Bless", on=True),
        Verb("unshare timer TIMER", timers.share, "Hide a timer from the players", "Bless", on=False),
        Verb("share dungeon", dungeons.share_name, "Show the players an imported dungeon's name", on=True),
        Verb("unshare dungeon", dungeons.share_name, "Hide the dungeon's name from the players", on=False),
    ],
    "Campaign": [
        Verb("undo", "undo", "Take back the last action"),
        Verb("redo", "redo", "Do again what was undone"),
        Verb("rule key:RULE value:NAME", house_rules.set_rule, "Change a house rule from now on", "times.turn 6m"),
        Verb("ruleset name:PATH", "ruleset", "Play by another ruleset, or by a file of your own", "bx"),
        Verb(
            "import PATH [as=AS] [pages=PAGES] [dungeon=DUNGEON]",
            "import",
            "Bring in an adventure, a map, tables, monsters or hexes",
            "barrow.md",
        ),
        Verb(
            "export PATH [players=YES] [last=YES] [format=FORMAT] [dungeon=DUNGEON]",
            "export",
            "Write the recap or the map to a file",
            "recap.md",
        ),
        Verb("dungeon export PATH [dungeon=DUNGEON]", "export key", "Write a dungeon as Markdown to edit", "barrow.md"),
    ],
}
