"""Listing, describing and changing a ruleset's values by their dotted keys, such as `calamity.start`."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args, get_origin

from crawltracker.rules.durations import spoken
from crawltracker.rules.refusal import quoted, unknown
from crawltracker.rules.ruleset import Ruleset
from crawltracker.rules.ruleset.checking import BadSetting, Invalid, built, is_section, plain_key, rules_of, unannotated
from crawltracker.rules.ruleset.values import Length, LengthOrOff, Section
from crawltracker.rules.text import one_line

_OURS = " (ours)"


def as_written(value: Any, kind: Any = None) -> Any:
    """Give a ruleset, or any value in it, in the form that a GM's file has."""
    if isinstance(value, Section):
        return {name: as_written(getattr(value, rule.name), rule.type) for name, rule in rules_of(type(value)).items()}
    if isinstance(value, dict):
        return {key: as_written(each, get_args(unannotated(kind)[0])[1]) for key, each in value.items()}
    if kind in (Length, LengthOrOff):
        return spoken(value) if value else "off"
    return value


def flattened(tree: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Give each value of nested tables with its dotted key."""
    for name, value in tree.items():
        key = prefix + plain_key(str(name))
        if isinstance(value, Mapping):
            yield from flattened(value, f"{key}.")
        else:
            yield key, value


def values(rules: Ruleset) -> dict[str, str]:
    """Give each rule's value as the GM would type it."""
    return {key: _typed(value) for key, value in flattened(as_written(rules)) if "." in key}


def _typed(value: Any) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value)) or "none"
    if isinstance(value, bool):
        return "true" if value else "false"
    return f"{value:g}" if isinstance(value, float) else str(value) or "none"


def _description(key: str) -> str | None:
    """None if there is no such rule. In a table such as `lights`, the GM may use any name."""
    kind: Any = Ruleset
    description = ""
    for name in key.split("."):
        if get_origin(kind) is dict and name:
            kind = get_args(kind)[1]
        elif is_section(kind) and name in rules_of(kind):
            description, kind = kind.descriptions.get(name, ""), rules_of(kind)[name].type
        else:
            return None
        kind = unannotated(kind)[0]
    return None if get_origin(kind) is dict or is_section(kind) else description


def note_on(key: str, ours: str = "") -> str:
    """Describe a rule. `ours` is added where the default is our own choice and not the game's."""
    return (_description(key) or "").replace(_OURS, ours)


def overridden(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Ruleset:
    """Check and build a ruleset from `base` and `changes`. Both may be nested or have dotted keys."""

    flat, changed = dict(flattened(base)), dict(flattened(changes))
    for key in changed:
        if _description(key) is None:
            raise BadSetting(key, unknown("rule", key, flat))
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
        rules: Ruleset = built(Ruleset, tree)
    except Invalid as invalid:
        raise _explained(invalid, changed) from None
    return rules


def _explained(invalid: Invalid, changed: Mapping[str, Any]) -> BadSetting:
    key = _to_blame(invalid.path, changed)
    if not invalid.why:
        return BadSetting(key, f"{invalid.path} is missing.")
    if key not in changed:
        return BadSetting(key, f"{key} does not fit: {invalid.why}.")
    return BadSetting(key, f"{key} cannot be {quoted(_typed(changed[key]))}: {invalid.why}.")


def _to_blame(path: str, changed: Mapping[str, Any]) -> str:
    """The changed rule nearest to the one at fault. Between equals it is the die, which most others depend on."""
    wanted = path.split(".")

    def nearness(key: str) -> tuple[int, bool]:
        parts = key.split(".")
        shared = sum(parts[:length] == wanted[:length] for length in range(1, len(parts) + 1))
        return shared, key.endswith((".die", ".start", ".chain"))

    return max(changed, key=nearness, default=path)
