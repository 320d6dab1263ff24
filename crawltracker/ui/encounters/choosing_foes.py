"""Decides which foes a key means: the selected one, or those that are picked for an attack or a save.

Only the screen knows which foe is selected, so that is neither saved nor undone.
"""

from collections.abc import Callable, Iterable
from functools import partial
from string import ascii_lowercase

from crawltracker.language.kinds import KINDS
from crawltracker.session.encounters import initiative, sites
from crawltracker.session.encounters.events import roster_words
from crawltracker.session.records.encounters import Foe
from crawltracker.ui.controller import GameController, Notice
from crawltracker.ui.dialogs.picker import Row
from crawltracker.ui.encounters.typed_line import OneLine
from crawltracker.ui.widgets.log_styles import style_of
from crawltracker.ui.widgets.text import Text, glimpse, joined
from crawltracker.views.encounters import health

_MOST_LISTED = 200

Then = Callable[[list[Foe]], object]


def select(game: GameController, number: int) -> None:
    game.chosen_foe = sites.foe_key(sites.key_here(game.state), number), initiative.acting(game.state)


def selected(game: GameController) -> Foe | None:
    """Give the foe that was chosen, or else the first who is up, of the kind whose turn it is."""
    state = game.state
    key, turn = game.chosen_foe
    acting = initiative.acting(state)
    kind = acting.kind if acting else None
    chosen = state.foes.get(key) if key.rpartition("#")[0] == sites.key_here(state) else None
    if chosen and (kind is None or turn == acting):
        return chosen
    foes = sites.foes_at(state)
    return next((foe for foe in foes if foe.state == "up" and kind in (None, foe.kind)), foes[0] if foes else None)


def step(game: GameController, by: int) -> None:
    numbers, foe = sites.site_at(game.state).numbers, selected(game)
    if foe:
        select(game, numbers[(numbers.index(foe.number) + by) % len(numbers)])


def numbers(foes: Iterable[Foe]) -> str:
    """As a command takes them: "1-4,6"."""
    return sites.runs([foe.number for foe in foes], most=None).replace("–", "-").replace(" ", "")


def free_letter(word: str, taken: set[str]) -> str:
    """The first letter of a word that no other row has, which is then taken. `q` closes a dialog."""
    letter = next((each for each in word.lower() if each in ascii_lowercase and each not in {"q", *taken}), "")
    taken.add(letter)
    return letter


def their_conditions(foes: list[Foe]) -> Text:
    """What a condition does to a roll is the GM's to rule, so they are reminded of it before the roll."""
    having = (f"{foe.number} is {', '.join(foe.conditions)}" for foe in foes if foe.conditions)
    return glimpse("; ".join(having)), "$caution bold"


def tell_it_all(game: GameController) -> None:
    """Show every line of the last action, since the GM narrates from them and a small screen has no log in a fight."""
    if news := joined((entry.event.sentence(), style_of(entry)) for entry in game.last_entries()):
        game.notice = Notice(news, whole=True)


class _TypedFoes(OneLine):
    title, sends = "Which foes?", "go on"
    placeholder = "1,3 or 2-5"

    def __init__(self, game: GameController, then: Then) -> None:
        super().__init__(game)
        self._then = then

    def _foes(self) -> list[Foe]:
        return sites.foes_among(self.game.state, KINDS["TARGETS"].read(self.text, self.game.state))

    def preview(self) -> Text:
        return roster_words(sites.roster(sites.site_at(self.game.state), self._foes())) if self.text else ""

    def send(self) -> None:
        foes = self._foes()
        self.close()
        self._then(foes)


def foe_rows(game: GameController, then: Then, takes_part: Callable[[Foe], bool] = lambda foe: True) -> list[Row]:
    """A letter for each kind, with the selected foe's first; `a` for all; and a digit for each foe.

    A kind, or all, means those of them for whom `takes_part` holds.
    """
    site, up, chosen = sites.site_at(game.state), sites.standing(game.state), selected(game)
    able = list(filter(takes_part, up))
    kinds, taken = dict.fromkeys(foe.kind for foe in able), {"a"}
    groups = {
        kind: (free_letter(site.kinds[kind].name, taken), [foe for foe in able if foe.kind == kind]) for kind in kinds
    }
    rows = [
        Row(roster_words(((site.kinds[kind].name, len(foes)),)), partial(then, foes), numbers(foes)[:30], key)
        for kind, (key, foes) in sorted(groups.items(), key=lambda group: not chosen or group[0] != chosen.kind)
    ]
    if able:
        rows.append(Row("All of them", partial(then, able), key="a"))
    if len(up) > 2:
        rows.append(Row("Some, by their numbers…", _TypedFoes(game, then).open, key="#"))
    for foe in up[:_MOST_LISTED]:
        detail = " ".join((health(foe), *foe.conditions, "broken" if foe.broken else ""))
        rows.append(Row(sites.called(site, [foe]), partial(then, [foe]), detail, str(foe.number) * (foe.number < 10)))
    return rows
