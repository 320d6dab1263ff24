"""Lists the keys and panes for lights, danger and dice."""

from crawltracker.session.danger import check_die, schedule
from crawltracker.session.lights import burning, lights
from crawltracker.ui.controller import GameController
from crawltracker.ui.danger import danger_pane, menu, torches_pane
from crawltracker.ui.danger.lights import LightsDialog
from crawltracker.ui.danger.roller import Roller
from crawltracker.ui.real_time import WallClock
from crawltracker.ui.subject import Action, Hint, PaneSpec, Subject, Topic, hinted
from crawltracker.ui.widgets.text import Text


def _marks(game: GameController) -> list[Text]:
    marks: list[Text] = [(" DARK ", "$danger bold reverse")] if lights.dark(game.state) else []
    if game.state.wall_clock.paused and burning.real_lights(game.state):
        marks.append((" TORCHES PAUSED ", "$cold bold reverse"))
    return marks


def _danger_shown(game: GameController) -> bool:
    return not game.in_the_wilds and (bool(schedule.in_play(game.state)) or game.state.calamity.switched_off)


def _menu_summary(game: GameController) -> str:
    mechanisms = schedule.in_play(game.state)
    name = mechanisms[0].rules(game.state).name if mechanisms else "Encounters"
    return f"{name}: set or correct it"


def _pause_hint(game: GameController) -> Hint | None:
    return Hint(5, "resume torches") if game.state.wall_clock.paused else Hint(45, "pause")


def _torch_hint(game: GameController) -> Hint | None:
    return Hint(9 if lights.dark(game.state) else 30, "torch") if game.underground else None


def _next_level(game: GameController) -> None:
    levels = list(game.state.rules.check_die.levels)
    now = check_die.chosen_level(game.state)
    game.do("danger", level=levels[(levels.index(now) + 1) % len(levels)] if now else levels[0])


SUBJECT = Subject(
    Topic.TIME,
    actions={
        "lights": Action("t", "Torches: light, douse, pass, drop", LightsDialog.show, _torch_hint),
        "pause": Action(
            "P",
            "Pause torches: or resume them, in real time",
            lambda game: game.service(WallClock).toggle(),
            _pause_hint,
            applies=lambda game: burning.real_lights(game.state),
        ),
        "calamity": Action("k", "Danger: set or correct it", menu.show, reword=_menu_summary),
        "noise": Action(
            "!",
            "Make noise: which brings a check now",
            lambda game: game.do("noise"),
            hinted("noise", underground=50),
            timely=lambda game: game.underground,
        ),
        "danger-level": Action(
            "", "Go to the next level of danger", _next_level, applies=lambda game: check_die.has_levels(game.state)
        ),
        "roll": Action("d", "Roll dice", Roller.show),
    },
    panes=(
        PaneSpec(danger_pane.DangerPane, "side", 10, _danger_shown),
        PaneSpec(torches_pane.TorchesPane, "side", 20, lambda game: not game.in_the_wilds),
    ),
    marks=_marks,
    before_paint=lambda game: game.service(WallClock).keep_running(),
)
