"""This page shows all that is known of a monster."""

from collections.abc import Callable, Iterable, Sequence

from textual.content import Content

from crawltracker.rules.monsters.bestiary import Bestiary
from crawltracker.rules.monsters.books import srd
from crawltracker.rules.monsters.records import Monster
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.pager import Pager
from crawltracker.ui.dialogs.picker import Row
from crawltracker.ui.widgets.markdown import rendered
from crawltracker.ui.widgets.text import BLANK, glimpse, line, muted, wrap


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
