"""A ruleset as flat `key = value` pairs, and a few of them changed."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from crawltracker.rules.refusal import Refusal, quoted, unknown
from crawltracker.rules.ruleset import Ruleset
from crawltracker.rules.text import one_line

# A GM may add kinds of light and terrains under these.
_OPEN = ("lights", "terrain")


def flattened(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in tree.items():
        key = prefix + "_".join(one_line(name).lower().replace("-", " ").split())
        if isinstance(value, Mapping):
            yield from flattened(value, f"{key}.")
        else:
            yield key, value


def values(rules: Ruleset) -> dict[str, str]:
    """Each rule's value, written as the GM would type it."""
    return {key: _typed(value) for key, value in flattened(rules.model_dump(exclude={"name"}))}


def _typed(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or "none"
    return f"{value:g}" if isinstance(value, float) else str(value).lower()


def overridden(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Ruleset:
    """The ruleset `base` with `changes`, which may be nested or dotted."""
    flat, changed = dict(flattened(base)), dict(flattened(changes))
    for key in changed:
        section, *rest = key.split(".")
        if key not in flat and not (section in _OPEN and len(rest) == _OPEN.index(section) + 1 and all(rest)):
            raise unknown("rule", key, flat)
    if "calamity.die" in changed and list(flat["calamity.repeat_on"]) == [flat["calamity.die"]]:
        # "Repeats on its top face" is what the GM means to keep.
        flat["calamity.repeat_on"] = str(changed["calamity.die"]).lower().rpartition("d")[2]
    tree: dict[str, Any] = {}
    for key, value in (flat | changed).items():
        *sections, name = key.split(".")
        branch = tree
        for section in sections:
            branch = branch.setdefault(section, {})
        branch[name] = one_line(value) if isinstance(value, str) else value
    try:
        return Ruleset.model_validate(tree)
    except ValidationError as invalid:
        raise _explained(invalid, changed) from None


def _explained(invalid: ValidationError, changed: Mapping[str, Any]) -> Refusal:
    error = invalid.errors()[0]
    path = ".".join(map(str, error["loc"]))
    key = next((key for key in changed if f"{path}.".startswith(f"{key}.") or key.startswith(path)), path)
    if error["type"] == "missing":
        return Refusal(f"{path} is missing.")
    why = error["msg"].removeprefix("Value error, ").replace("Input should", "it must").split(", unable to")[0]
    why = why.replace("a valid boolean", "true or false").replace("a valid integer", "a whole number")
    why = why.replace("it must be less than or equal to", "the limit is").replace(
        "greater than or equal to", "at least"
    )
    return Refusal(f"{key} cannot be {quoted(_typed(changed.get(key, error['input'])))}: {why.rstrip('.')}.")
