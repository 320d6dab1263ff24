"""Lists the built-in games as rows to choose from."""

import re
from collections.abc import Callable
from functools import partial

from crawltracker.settings.toml_files import DEFAULT_RULES, ruleset_titles
from crawltracker.ui.dialogs.picker import Row


def game_rows(choose: Callable[[str], object], typed: str = "") -> list[Row]:
    """Return the default game and then the rest by title, keeping those in which a word starts with `typed`."""
    starts_a_word = re.compile(rf"(?<!\w){re.escape(typed)}", re.IGNORECASE)
    games = sorted(ruleset_titles().items(), key=lambda game: (game[0] != DEFAULT_RULES, game[1]))
    return [
        Row(title, partial(choose, name), summary)
        for name, (title, summary) in games
        if starts_a_word.search(f"{name} {title} {_other_name(summary)}")
    ]


def _other_name(summary: str) -> str:
    """A summary may begin "Or Another Name:". The game is then found by that name too, and by its initials."""
    found = re.match(r"Or (.+?):", summary)
    return f"{found[1]} {''.join(filter(str.isupper, found[1]))}" if found else ""
