"""The values of a monster's fields as words, whichever way a file nests them."""

import re
from collections.abc import Mapping
from typing import Any

type Fields = Mapping[str, Any]

MOST_LISTED = 20
# 5etools marks up its text: "{@atk mw} {@hit 4} to hit. {@h}5 ({@damage 1d6 + 2})".
_TAG = re.compile(r"\{@(\w+) ?([^{}|]*)[^{}]*\}")
_TAG_WORDS = {
    "h": "Hit: ",
    "dc": "DC {}",
    "actSave": "{} save:",
    "actSaveFail": "Failure:",
    "recharge": "(Recharge {})",
}


def plain_key(key: object) -> str:
    return re.sub(r"[^a-z0-9]", "", str(key).lower())


def with_plain_keys(given: Mapping[Any, Any]) -> dict[str, Any]:
    return {plain_key(key): value for key, value in given.items()}


def first_of(fields: Fields, names: tuple[str, ...]) -> str:
    return next((text for name in names if (text := worded(fields.get(name)))), "")


def objects_in(value: Any) -> list[dict[str, Any]]:
    return [with_plain_keys(each) for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def worded(value: Any, depth: int = 0) -> str:
    """5e-database's armour class is a list of objects, and its speed an object."""
    if value is None or isinstance(value, bool) or depth > 2:
        return ""
    if isinstance(value, dict):
        return _object_words(value, depth + 1)
    if isinstance(value, list):
        items = [text for each in value[:MOST_LISTED] if (text := worded(each, depth + 1))]
        return (" or " if any(isinstance(each, dict) for each in value) else " ").join(items)
    text = re.sub(r"^([+-]?\d+)\.0{1,2}$", r"\1", " ".join(str(value).split()))  # A spreadsheet's "2.0" is 2.
    text = re.sub(r"^– (.*) –$", r"\1", _TAG.sub(_tag_words, text))
    return "" if text in ("-", "—", "–", "null", "~") else text


def _object_words(value: dict[Any, Any], depth: int) -> str:
    fields = with_plain_keys(value)
    if main := next((key for key in ("value", "ac", "average", "cr", "number", "name") if key in fields), None):
        dice = first_of(fields, ("formula", "notes")).strip("()")
        return worded(fields[main], depth) + (f" ({dice})" if re.match(r"\d+d\d", dice) else "")
    parts = ((str(key).replace("_", " "), worded(each, depth)) for key, each in value.items())
    return " ".join(f"{key} {text}" for key, text in parts if text)


def _tag_words(tag: re.Match[str]) -> str:
    name, text = tag.groups()
    if name in ("atk", "atkr"):
        return f"{'Melee' if 'm' in text else 'Ranged'} Attack:"
    if name == "hit":
        return text if text.startswith(("+", "-")) else f"+{text}"
    return _TAG_WORDS.get(name, "{}").format(text)
