"""Write reference.md from the tables that the app itself reads: python docs/generate.py"""

from pathlib import Path

from msgspec.structs import asdict

from crawltracker.language.commands import BY_HEADING
from crawltracker.language.kinds import KINDS
from crawltracker.rules.ruleset import house_rules
from crawltracker.session.state import State
from crawltracker.settings.toml_files import DEFAULT_RULES, load_ruleset
from crawltracker.ui.keymap import ACTIONS

PAGE = Path(__file__).with_name("reference.md")

KEYS = """\
These are the keys of the main screen. The arrows scroll the log, or select a foe if there are any, and Enter or Escape
dismisses a banner. Every other screen lists its own
keys in its last line, and Escape closes it. Use the last column to [rebind a key](house-rules.md#keys)."""

COMMANDS = """\
Type these at the `:` prompt, or give them to [`crawltracker do`](command-line.md#do). Or press `;` to find one in the
palette and fill in a form. Letter case does not matter, and names may contain spaces. Words in capitals stand for your
own values, and anything in brackets is optional.

Write a time as `10m`, `1h30`, `1.5 hours`, `3 turns`, `5 rounds`, `2 days` or `2d4m`; a bare number is minutes.
A month is 30 days."""

RULES = """\
The defaults are those of `revolver`. **(ours)** marks a value that we chose where the source is silent.
[House rules](house-rules.md) says how to change them."""


def table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def code(*words):
    return " ".join(f"`{word}`" for word in words)


def page():
    rules = load_ruleset(DEFAULT_RULES)
    keys = [(code(*key.keys.split()) or "in the palette", key.summary, code(name)) for name, key in ACTIONS.items()]
    parts = ["# Keys and commands", "<!-- Written by docs/generate.py. -->"]
    parts += ["## Keys", KEYS, table(("Key", "Does", "Name"), keys), "## Commands", COMMANDS]
    for subject, verbs in BY_HEADING.items():
        rows = [
            (code(verb.usage), verb.summary, "" if verb.example == verb.name else code(verb.example)) for verb in verbs
        ]
        parts += [f"### {subject}", table(("Command", "Does", "Example"), rows)]
    named = ("KIND", "TERRAIN", "DIRECTION", "SIDE")
    choices = [
        (code(name), code(*kind.offer(State(rules=rules))))
        for name, kind in KINDS.items()
        if kind.words or name in named
    ]
    parts += ["### Choices", table(("Value", "Is one of"), sorted(choices))]
    values = house_rules.values(rules)
    rows = [
        (code(key), code(value), house_rules.note_on(key, ours=" **(ours)**"))
        for key, value in values.items()
        if not key.startswith("terrain.")
    ]
    parts += ["## Rule keys", RULES, table(("Key", "Default", "Means"), rows)]
    columns = list(asdict(rules.terrain["forest"]))
    rows = [(code(name), *(values[f"terrain.{name}.{column}"] for column in columns)) for name in rules.terrain]
    parts += [
        "### Terrain",
        "Change one as `terrain.NAME.COLUMN`. Distance is in tens of feet, and the last three columns are DCs.",
    ]
    return "\n\n".join([*parts, table(("Name", *map(code, columns)), rows)]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
