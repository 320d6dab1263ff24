"""What rulesets and calendars share as things that a GM writes: the spelling of keys, and saying what is wrong."""

from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import one_line

# Pydantic's wording, and a GM's.
_PLAINER = {
    "Value error, ": "",
    "Input should be less than or equal to": "the limit is",
    "Input should": "it must",
    "String should": "it must",
    "List should": "it must",
    " after validation": "",
    "a valid boolean": "true or false",
    "a valid integer": "a whole number",
    "a valid number": "a number",
    "a valid string": "text in quotes",
    "a valid tuple": "a list",
    "a valid list": "a list",
    "greater than or equal to": "at least",
}


class BadSetting(Refusal):
    """A setting that cannot be taken. It knows its dotted key, so that a file's reader can name the line."""

    def __init__(self, key: str, message: object) -> None:
        super().__init__(message)
        self.key = key


def plain_key(name: str) -> str:
    return "_".join(one_line(name).lower().replace("-", " ").split())


def plainly(message: str) -> str:
    """One of pydantic's messages in a GM's words."""
    message = message.split(", unable to")[0].rstrip(".")
    for theirs, ours in _PLAINER.items():
        message = message.replace(theirs, ours)
    return message
