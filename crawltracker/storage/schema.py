"""The tables of a save file, which is SQLite with the format's number in `user_version`.

actions     An undo step: its `command`, Unix time (`wall`), the start of its game `night`, the game seconds `elapsed`,
            its `last_entry` and a random `mark`. Action 0 holds the rules and the seed.
changes     In this `action`, the `part` of the state at `key` took this `value`, in JSON, or NULL if it was removed.
            `replaces` is the action that set it before. A long value is saved as a splice: see splices.py.
standing    For each part of the state, the action whose change is in force.
entries     A line of the log: its moment, place, group (`party`), `kind` and `facts`. It is found by `note` (a note's
            number), `public` (players might see it) and `words` (what search reads).
vocabulary  The distinct words of 512 entries, so that a search skips those that cannot match.
pictures    A map's picture, under its `digest`. Undo leaves it, so that redo finds it.
campaign    One row: `head` is the last action not undone, `revision` changes with each save, `identity` never does,
            and `indexed_by` is the version that worked out `public` and `words`.

Applying the changes of actions 0 to `head` in order gives the state. That rolls no die and consults no rule, so a house
rule cannot rewrite the past. Actions after `head` were undone, and stay until a new action takes their place.

The parts are the fields of `State`. The key is empty for a single value such as `clock`, and `dungeon/room` for `rooms`
and `visits`. A field at its default may be left out, so the defaults are part of the format.
"""

FORMAT = 3
APPLICATION = int.from_bytes(b"CRWL")

# The upgrades make their tables from these, so those of a released format never change.
TABLES_OF_FORMAT_2 = """
CREATE TABLE campaign (
    head INTEGER NOT NULL, revision INTEGER NOT NULL, identity TEXT NOT NULL, indexed_by TEXT NOT NULL
);
CREATE TABLE actions (
    number INTEGER PRIMARY KEY, command TEXT NOT NULL, wall INTEGER NOT NULL, night INTEGER NOT NULL,
    elapsed INTEGER NOT NULL, last_entry INTEGER NOT NULL, mark INTEGER NOT NULL
);
CREATE INDEX nights ON actions (night);
CREATE TABLE changes (
    action INTEGER, part TEXT, key TEXT, replaces INTEGER,
    depth INTEGER NOT NULL, prefix INTEGER NOT NULL, suffix INTEGER NOT NULL, value TEXT,
    PRIMARY KEY (action, part, key)
) WITHOUT ROWID;
CREATE TABLE standing (part TEXT, key TEXT, action INTEGER NOT NULL, PRIMARY KEY (part, key)) WITHOUT ROWID;
CREATE TABLE entries (
    number INTEGER PRIMARY KEY, night INTEGER NOT NULL, at INTEGER NOT NULL, elapsed INTEGER NOT NULL,
    dungeon TEXT, place TEXT, party TEXT NOT NULL, kind TEXT NOT NULL, facts TEXT NOT NULL,
    note INTEGER, public INTEGER NOT NULL, words TEXT NOT NULL
);
CREATE INDEX notes ON entries (note) WHERE note IS NOT NULL;
CREATE INDEX public ON entries (number) WHERE public;
CREATE INDEX rolls ON entries (number) WHERE kind = 'rolled';
CREATE INDEX rooms ON entries (dungeon, place, kind) WHERE dungeon IS NOT NULL;
CREATE TABLE vocabulary (last_entry INTEGER PRIMARY KEY, words TEXT NOT NULL);
"""

ADDED_IN_FORMAT_3 = """
CREATE TABLE pictures (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
"""

SCHEMA = f"""
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {FORMAT};
{TABLES_OF_FORMAT_2}{ADDED_IN_FORMAT_3}"""
