"""The files that a GM writes: rulesets, calendars and the config."""

import tomllib
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from crawltracker.rules import limits
from crawltracker.rules.calendars.definition import define_calendar
from crawltracker.rules.calendars.records import Calendar
from crawltracker.rules.refusal import Refusal, quoted, unknown
from crawltracker.rules.ruleset import Ruleset, house_rules
from crawltracker.rules.ruleset.checking import BadSetting, plain_key
from crawltracker.rules.text import one_line
from crawltracker.settings import paths
from crawltracker.text_files import read_text

_DATA = Path(__file__).parent.parent / "data"
_MOST_CHARACTERS = 200_000
# What may have to be closed where the file is cut off.
_ENDINGS = "", "]", "}", "]]", "}]", "]}", "]}]", '"""', "'''"
DEFAULT_RULES = "revolver"


def _built_in(kind: str) -> list[str]:
    return sorted(path.stem for path in (_DATA / f"{kind}s").glob("*.toml"))


def built_in_rulesets() -> list[str]:
    """Give the names of the built-in rulesets, with the default one first."""
    return sorted(_built_in("ruleset"), key=lambda name: DEFAULT_RULES not in name)


@cache
def ruleset_titles() -> dict[str, tuple[str, str]]:
    """Give each built-in ruleset's title and summary, without the slower work of checking its rules."""
    titles = {}
    for name in built_in_rulesets():
        with _reading(_find("ruleset", name)) as values:
            titles[name] = values["title"], values["summary"]
    return titles


def built_in_calendars() -> list[str]:
    return _built_in("calendar")


def _find(kind: str, name_or_file: str) -> Path:
    names, name = _built_in(kind), name_or_file.strip().lower()
    if name in names:
        return _DATA / f"{kind}s" / f"{name}.toml"
    path = paths.typed_path(name_or_file)
    if not path.suffix and len(path.parts) <= 1:
        raise unknown(kind, name_or_file, names)
    return path


@contextmanager
def in_file(path: Path, text: str = "") -> Iterator[None]:
    """Put the file's name before whatever is wrong in it, and the line too if its `text` is given."""
    try:
        yield
    except Refusal as refusal:
        line = _line_of(text, refusal.key) if isinstance(refusal, BadSetting) else None
        raise Refusal(f"{path}, line {line}: {refusal}" if line else f"{path}: {refusal}") from None


@contextmanager
def _reading(path: Path) -> Iterator[dict[str, Any]]:
    """The file's values. Whatever is refused while they are in use is reported with the file and line."""

    text = path.read_text("utf-8") if _DATA in path.parents else read_text(path)
    with in_file(path, text):
        limits.at_most(_MOST_CHARACTERS, len(text), "characters in a TOML file")
        try:
            values = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            last_line = len(text.rstrip().split("\n"))
            why = str(error).replace("at end of document", f"at line {last_line}, where the file ends")
            raise Refusal(f"this is not valid TOML: {why}.") from None
        try:
            yield values
        except RecursionError:
            raise Refusal("its tables are nested too deeply.") from None


def load_ruleset(name_or_file: str) -> Ruleset:
    """Load a built-in ruleset or a GM's file. Rules that it leaves out come from its `base`."""
    path = _find("ruleset", name_or_file)
    with _reading(path) as nested:
        values = dict(house_rules.flattened(nested))
        if _DATA in path.parents and path.stem == DEFAULT_RULES:
            return house_rules.overridden(values, {})
        base = str(values.pop("base", DEFAULT_RULES))
        if base.casefold() not in built_in_rulesets():
            raise BadSetting("base", unknown("base ruleset", base, built_in_rulesets()))
        name = one_line(str(values.get("name", path.stem)))
        heading = {"name": name, "title": name[:200], "summary": ""}
        return house_rules.overridden(house_rules.as_written(load_ruleset(base)) | heading, values)


def load_calendar(name_or_file: str) -> Calendar:
    """Load a built-in calendar or a GM's file."""
    path = _find("calendar", name_or_file)
    with _reading(path) as values:
        return define_calendar({"name": path.stem[:40]} | values)


def rebound_keys() -> dict[str, list[str]]:
    """Read the config's `[keys]`, which gives the keys for each action's name."""
    path = paths.config_file()
    if not path.exists():
        return {}
    rebound = {}
    with _reading(path) as values:
        for setting, value in house_rules.flattened(values):
            section, _, action = setting.partition(".")
            keys = value if isinstance(value, list) else [value]
            if section != "keys" or not action:
                raise BadSetting(setting, f"{quoted(setting)} is not a setting; the file holds only a [keys] table.")
            if not all(isinstance(key, str) and key for key in keys):
                raise BadSetting(setting, f'{setting} must be a key in quotes, such as "T", or a list of them.')
            rebound[action] = keys
    return rebound


def _line_of(text: str, key: str) -> int | None:
    """Give the line of a dotted key such as `months.2.days`, or else of the nearest table or list that holds it.

    `tomllib` keeps no positions, so this looks for the shortest start of the file that has the key in it.
    """
    lines = text.split("\n")
    keys = _keys_in(text)
    while key and key not in keys:
        key = key.rpartition(".")[0]
    if not key:
        return None
    return bisect_left(range(len(lines) + 1), True, key=lambda count: key in _keys_in("\n".join(lines[:count])))


def _keys_in(text: str) -> set[str]:
    for ending in _ENDINGS:
        with suppress(ValueError):
            return _dotted_keys(tomllib.loads(f"{text}\n{ending}"))
    return set()


def _dotted_keys(value: Any, prefix: str = "") -> set[str]:
    if isinstance(value, list):
        value = dict(enumerate(value))
    if not isinstance(value, dict):
        return set()
    keys = set()
    for name, item in value.items():
        key = prefix + plain_key(str(name))
        keys |= {key, *_dotted_keys(item, f"{key}.")}
    return keys
