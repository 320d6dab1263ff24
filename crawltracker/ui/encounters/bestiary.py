"""The bestiary lists the campaign's monsters and the built-in ones. Typing narrows it."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from crawltracker.rules.monsters.records import Monster
from crawltracker.session.encounters import sites
from crawltracker.ui.dialogs import prompt
from crawltracker.ui.dialogs.command_form import ask
from crawltracker.ui.dialogs.picker import Picker, Row, menu
from crawltracker.ui.encounters.monster_page import MonsterPage, monster_lines, monster_row
from crawltracker.ui.widgets.text import padded, rule

_LINES_OF_THE_SELECTED = 7
_MOST_LISTED = 500


class BestiaryList(Picker):
    title = "Bestiary"
    full = typing = True
    placeholder = "type to narrow the list"
    _listed: Sequence[str] = ()

    def listing(self, text: str) -> Sequence[Row]:
        game, bestiary, wanted = self.game, sites.bestiary(self.game.state), text.casefold()
        fitting = (name for name in bestiary.names() if wanted in name)
        self._listed = sorted(fitting, key=lambda name: not name.startswith(wanted))[:_MOST_LISTED]
        rows = [monster_row(bestiary, name, partial(self._choose, name))._replace(stay=True) for name in self._listed]
        return [
            *rows,
            Row("Add a monster…", partial(ask, game, "monster add", {"text": text}), stay=True),
            Row("Import a bestiary…", partial(prompt.show, game, "import ")),
        ]

    def below(self, width: int) -> list[Content]:
        is_a_monster = self.rows and self.selected < len(self._listed)
        chosen = sites.bestiary(self.game.state).named(self._listed[self.selected]) if is_a_monster else None
        return [rule(width), *padded(monster_lines(chosen, width) if chosen else [], _LINES_OF_THE_SELECTED)]

    def _choose(self, key: str) -> None:
        monster = sites.bestiary(self.game.state).named(key) or Monster(name=key)
        game, name = self.game, monster.name
        edit = partial(ask, game, "monster edit", {"stats": monster.stats, "to": name}, name=name)
        rows = [
            Row("Add as foes, here or in a room", self.leaving_for(ask, game, "foe", {"text": f"1 {name}"}), key="a"),
            Row("Read all about it", lambda: MonsterPage(game, monster).open(), key="v"),
            Row("Edit", edit, key="e"),
        ]
        if name.casefold() in game.state.bestiary:
            rows.append(Row("Remove", partial(game.do, "monster remove", name=name), key="x"))
        menu(game, name, rows)
