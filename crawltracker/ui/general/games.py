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
        if starts_a_word.search(f"{name} {title} {_initials(title)}")
    ]


def _initials(title: str) -> str:
    """So that "ose" finds Old-School Essentials."""
    return "".join(re.findall(r"\b[A-Z]", title.partition(",")[0]))
