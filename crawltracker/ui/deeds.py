"""Keys whose meaning depends on how things stand."""

from crawltracker.session.state import State
from crawltracker.settings import remembered
from crawltracker.ui.desk import Desk


def next_verb(state: State) -> str:
    """What the space bar does now."""
    if state.clock.rounds is not None:
        return "fight round"
    if state.clock.unfinished:
        return "continue"
    return "travel" if state.stage and not state.delve.dungeon else "turn"


def onward(desk: Desk) -> None:
    desk.do(next_verb(desk.state))


def fight(desk: Desk) -> None:
    if desk.state.clock.rounds is None:
        desk.do("fight start")
        desk.say(f"A fight: {desk.key('turn')} counts a round, and {desk.key('fight')} ends it")
    else:
        desk.do("fight end")


def dismiss(desk: Desk) -> None:
    desk.alarms, desk.trouble, desk.previously, desk.log_end = [], "", False, None


def scroll_log(desk: Desk, lines: int) -> None:
    length = desk.campaign.log.length
    end = max(1, (desk.log_end or length) + lines)
    desk.log_end = end if end < length else None


def toggle_map(desk: Desk) -> None:
    desk.show_map = not desk.show_map
    remembered.remember(map=desk.show_map)


def recall(desk: Desk) -> None:
    desk.previously = True
