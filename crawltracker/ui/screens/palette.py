"""The palette: every key and every command, found by any word of it."""

from functools import partial

from crawltracker.language.commands import SUBJECTS
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Span, line
from crawltracker.ui.keymap import ACTIONS
from crawltracker.ui.screens import prompt
from crawltracker.ui.screens.form import ask
from crawltracker.ui.screens.picker import Picker, Row, matching
from crawltracker.ui.screens.room_key import Describing


def _begin(desk: Desk, verb: str) -> None:
    """A path is better typed with completion, and a description in an editor, than either is in a form."""
    if verb in ("import", "ruleset"):
        prompt.show(desk, f"{verb} ")
    elif verb == "describe" and desk.state.room:
        Describing(desk, desk.state.room, {}).open()
    else:
        ask(desk, verb)


def show(desk: Desk) -> None:
    keyed = [
        (
            f"{name} {action.summary}",
            Row(action.summary, partial(action.run, desk), line(Span(" ".join(desk.keys[name]), "flame"))),
        )
        for name, action in ACTIONS.items()
        if name != "palette"
    ]
    verbs = [
        (
            f"{verb.name} {verb.summary} {subject}",
            Row(verb.summary, partial(_begin, desk, verb.name), f":{verb.name}"),
        )
        for subject, verbs in SUBJECTS.items()
        for verb in verbs
    ]
    Picker(desk, "Palette", lambda text: matching(text, [*keyed, *verbs]), typing=True).open()
