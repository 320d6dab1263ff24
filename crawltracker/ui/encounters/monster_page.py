"""All that is known of a monster."""

from collections.abc import Sequence

from textual.content import Content

from crawltracker.rules.monsters.records import Monster
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.pager import Pager
from crawltracker.ui.widgets.markdown import rendered
from crawltracker.ui.widgets.text import BLANK, muted, wrap


def monster_lines(monster: Monster, width: int) -> list[Content]:
    return [*wrap(monster.stats or muted("No numbers yet."), width), BLANK, *rendered(monster.notes, width)]


class MonsterPage(Pager):
    def __init__(self, game: GameController, monster: Monster) -> None:
        super().__init__(game)
        self.title, self._monster = monster.name, monster

    def page(self, width: int) -> Sequence[Content]:
        return monster_lines(self._monster, width)
