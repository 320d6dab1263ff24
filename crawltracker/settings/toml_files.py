"""The files that a GM writes: rulesets and the config."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from crawltracker.rules.refusal import Refusal, quoted, unknown
from crawltracker.rules.ruleset import Ruleset, house_rules
from crawltracker.rules.text import match, one_line
from crawltracker.settings import paths

_BUILT_IN = Path(__file__).parent.parent / "data" / "rulesets"
DEFAULT_RULES = "revolver"


def built_in_rulesets() -> list[str]:
    return sorted((path.stem for path in _BUILT_IN.glob("*.toml")), key=lambda name: (DEFAULT_RULES not in name, name))


@contextmanager
def in_file(path: Path) -> Iterator[None]:
    """Put the file's name before whatever is wrong in it."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def _read(path: Path) -> dict[str, Any]:
    """Flat, with dotted keys in lower case."""
    import tomllib  # Neither is needed at launch unless there is a config file.

    from crawltracker.text_files import read_text

    text = path.read_text("utf-8") if path.parent == _BUILT_IN else read_text(path)
    with in_file(path):
        try:
            return dict(house_rules.flattened(tomllib.loads(text)))
        except (ValueError, RecursionError) as error:
            raise Refusal(f"this is not valid TOML: {error}.") from None


def load_ruleset(name_or_file: str) -> Ruleset:
    names, name = built_in_rulesets(), name_or_file.strip().lower()
    path = _BUILT_IN / f"{name}.toml" if name in names else paths.typed_path(name_or_file)
    if name not in names and not path.suffix and len(path.parts) <= 1:
        raise unknown("ruleset", name_or_file, names)
    values = _read(path)
    with in_file(path):
        if name == DEFAULT_RULES:
            return house_rules.overridden(values, {})
        base = load_ruleset(match("base ruleset", str(values.pop("base", DEFAULT_RULES)), names))
        name = one_line(str(values.get("name", path.stem)))
        return house_rules.overridden(base.model_dump(), {"name": name, "title": name[:200], "summary": ""} | values)


def rebound_keys() -> dict[str, list[str]]:
    """The config's `[keys]`: for an action's name, its keys."""
    path = paths.config_file()
    if not path.exists():
        return {}
    rebound = {}
    for setting, value in _read(path).items():
        section, _, action = setting.partition(".")
        keys = value if isinstance(value, list) else [value]
        with in_file(path):
            if section != "keys" or not action:
                raise Refusal(f"{quoted(setting)} is not a setting; the file holds only a [keys] table.")
            if not all(isinstance(key, str) and key for key in keys):
                raise Refusal(f'{setting} must be a key in quotes, such as "T", or a list of them.')
        rebound[action] = keys
    return rebound
