"""The bestiary lists the campaign's monsters and the built-in ones, and a page shows all that is known of one."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.content import Content

from crawltracker.rules.monsters.bestiary import Bestiary
from crawltracker.rules.monsters.books import srd
from crawltracker.rules.monsters.records import Monster
from crawltracker.session.encounters import sites
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs import prompt
from crawltracker.ui.dialogs.command_form import ask
from crawltracker.ui.dialogs.pager import Pager
from crawltracker.ui.dialogs.picker import Picker, Row, menu
from crawltracker.ui.widgets.markdown import rendered
from crawltracker.ui.widgets.text import BLANK, glimpse, line, muted, padded, rule, wrap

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


def monster_row(bestiary: Bestiary, name: str, choose: Callable[[], object]) -> Row:
    """A row for one of a bestiary's names. The monster is read only if the row comes into view."""

    def monster() -> Monster:
        return bestiary.named(name) or Monster(name=name)

    return Row(lambda: monster().name, choose, lambda: glimpse(monster().stats))


def monster_lines(monster: Monster, width: int) -> list[Content]:
    """Rules come before flavour."""
    effects = {attack.name: attack.effect for attack in monster.attacks if len(attack.effect.split()) > 3}
    specials = {special.name: special.text for special in monster.specials}
    is_a_special = {name.partition(" (")[0] for name in specials}
    rules = {name: effect for name, effect in effects.items() if name not in is_a_special} | specials
    lines = wrap(monster.stats or muted("No numbers yet."), width)
    for name, text in rules.items():
        lines += wrap(line((f"{name}. " if text else name, "$secret bold"), text), width)
    return [*lines, BLANK, *rendered(monster.notes, width)]


class MonsterPage(Pager):
    def __init__(self, game: GameController, monster: Monster, conditions: Iterable[str] = ()) -> None:
        """The page ends with the rules for these conditions and for its spells, where the game's book has them."""
        super().__init__(game)
        self.title, self._monster = monster.name, monster
        is_srd, named = game.state.rules.foes.book == "srd", set(map(str.capitalize, conditions))
        self._rules = {name: text for name, text in srd.conditions().items() if name in named} if is_srd else {}
        self._rules |= srd.spells_of(monster) if is_srd else {}

    def page(self, width: int) -> Sequence[Content]:
        lines = monster_lines(self._monster, width)
        for name, text in self._rules.items():
            lines += [BLANK, *wrap(line((f"{name}. ", "$caution bold"), text), width)]
        return lines
