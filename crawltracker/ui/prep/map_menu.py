"""This menu lists the ways to give a dungeon its floor plan."""

from functools import partial
from pathlib import Path

from crawltracker.settings import paths
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.picker import Row, menu
from crawltracker.ui.prep import tracing
from crawltracker.ui.prep.chooser import FileChooser
from crawltracker.ui.prep.tracing import TracingPage, TracingPanel


class _PictureChooser(FileChooser):
    title = "Trace which map? A picture, a PDF or a Universal VTT file"

    def begin(self, values: dict[str, str]) -> None:
        tracing.start(self.game, paths.typed_path(values["path"]))


def show(game: GameController) -> None:
    page = game.service(TracingPage)
    if page.is_open:
        TracingPanel(game).open()
        return
    rows = [
        Row("Trace a picture", lambda: _PictureChooser(game).open(), "a photo, a download or a page of a PDF", key="t"),
        Row("Draw on graph paper", partial(tracing.start, game, None), "a drag for each room", key="d"),
    ]
    for number, each in game.state.dungeons.items():
        if each.origin.lower().endswith(".pdf") and number not in game.state.plans:
            begin = partial(tracing.start, game, Path(each.origin), each.name)
            rows.append(Row(f"Trace the map in {Path(each.origin).name}", begin, each.name))
    for key in game.state.tracings:
        dungeon, _, level = key.partition("/")
        name = game.state.dungeons[dungeon].name
        rows.append(Row(f"Mend {name}, level {level}", partial(page.open, None, name, int(level))))
    menu(game, "A floor plan, made in your browser", rows)
