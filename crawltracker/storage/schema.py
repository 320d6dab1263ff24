"""The tables of a save file. docs/saves.md says what each holds."""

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
