"""The keys of the TOML files that a GM writes: how they may be spelt, and how a bad value is reported."""

from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import one_line


class BadSetting(Refusal):
    """A setting that cannot be taken. It knows its dotted key, so that a file's reader can name the line."""

    def __init__(self, key: str, message: object) -> None:
        super().__init__(message)
        self.key = key


def plain_key(name: str) -> str:
    """Give a key in its standard spelling, so that "Long Rest" and "long-rest" both mean `long_rest`."""
    return "_".join(one_line(name).lower().replace("-", " ").split())
