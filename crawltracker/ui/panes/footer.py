"""The last message, and what the keys do now."""

from crawltracker.rules.durations import roughly
from crawltracker.session import turns
from crawltracker.session.stretches import unfinished_seconds
from crawltracker.ui.deeds import next_verb
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, flowed, hint, joined, line, width_of, wrap


def notice(desk: Desk, width: int) -> list[Line]:
    """A refusal is shown whole. News is in the log too, so one line of it will do."""
    refused = desk.notice and desk.notice[0].text.startswith("✗")
    return wrap(desk.notice, width - 1, " ")[:5] if refused else [line(" ", desk.notice)]


def keys(desk: Desk, width: int) -> list[Line]:
    if desk.screen:
        return [line(" ", row) for row in flowed((hint(*pair) for pair in desk.screen.hints()), width - 2, "  ")]
    state, verb = desk.state, next_verb(desk.state)
    onward = {
        "turn": f"turn {roughly(turns.until_turn(state))}",
        "continue": f"go on {roughly(unfinished_seconds(state))}",
        "fight round": "next round",
    }.get(verb, verb)
    labels = {"turn": onward, **({"fight": "end the fight"} if verb == "fight round" else {})}
    if state.delve.dungeon:
        labels |= {
            "move": "move",
            "investigate": f"investigate {roughly(state.rules.times.investigate)}",
            "lights": "torch",
        }
        more = "undo note fight explore rush read order map timer enter prompt"
    else:
        labels |= {"move": "move", "enter": "enter", "investigate": "investigate 1 day", "camp": "camp"}
        more = "undo explore journey note supplies read map party prompt"
    names = {"explore": "more", "prompt": "command", "enter": "leave"}
    labels |= {name: names.get(name, name) for name in more.split() if name not in labels}
    last = hint(desk.key("help"), "help")
    shown = [hint(desk.keys[name][0], label) for name, label in labels.items() if desk.keys[name]]
    while len(shown) > 1 and sum(width_of(part) + 2 for part in shown) + width_of(last) + 1 > width:
        shown.pop(-2 if len(shown) > 7 else -1)  # The prompt is worth keeping while there is some room.
    return [line(" ", joined([*shown, last], "  "))]
