"""Remembers which foe is selected. Only the screen knows this, so it is neither saved nor undone."""

from crawltracker.session.encounters import initiative, sites
from crawltracker.session.records.encounters import Foe
from crawltracker.ui.controller import GameController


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
