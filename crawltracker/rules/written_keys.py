"""The keys of the TOML files that a GM writes: how they may be spelt, and how a bad value is reported."""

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
    """Give a key in its standard spelling, so that "Long Rest" and "long-rest" both mean `long_rest`."""
    return "_".join(one_line(name).lower().replace("-", " ").split())


def plainly(message: str) -> str:
    """Reword one of pydantic's error messages for a GM."""
    message = message.split(", unable to")[0].rstrip(".")
    for theirs, ours in _PLAINER.items():
        message = message.replace(theirs, ours)
    return message
