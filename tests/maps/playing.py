"""Games in small drawn dungeons."""

from crawltracker.session import machine
from crawltracker.session.dice import Dice
from crawltracker.session.prep.importing import take_in
from crawltracker.ui.maps.drawing import lines_of
from crawltracker.views.maps.around import around
from crawltracker.views.maps.sources import gm_map
from crawltracker.views.players import shared
from crawltracker.views.players.map import players_map
from tests.game import Game
from tests.importers.files import imported

# From the hall a locked door leads east to a corridor that forks, and a secret door south.
CELLAR = """# Dungeon: Cellar
## Room 7: Hall
- Entrance: yes
- Exit: 3, east, locked
- Exit: 4, east, locked
- Exit: 5, south, secret
- Trap: Needle
  - Door: 3
## Room 3: Pool
## Room 4: Store
- Foe: 2 Rat
## Room 5: Vault
## Plan
```plan
  . . .       .~.~.~
E . 7 . L : : .~3 .~
  . .o.   :   .~.~.~
    S     :
  . . .   :   . . .
  . 5 .   : + . 4 .
```
"""


def game_in(content, script="", rules="revolver"):
    """Ada stands at the way into an imported dungeon, and no danger is rolled."""
    game, prep = Game("party add Ada", rules), imported(content)
    game.state = machine.run(game.state, machine.Command("import", take_in, {"prep": prep}), Dice())[0]
    game.do(f"rule encounters.on false; rule calamity.on false; enter {prep.dungeon.name}; {script}")
    return game


def text_of(cells):
    return [line.plain.rstrip() for line in lines_of(cells)]


def drawn(shown, size=(60, 20), chosen=None):
    """Its rows, without the blank margins."""
    rows = [row for row in text_of(around(shown, shown.here, size, chosen)) if row]
    margin = min(len(row) - len(row.lstrip()) for row in rows)
    return [row[margin:] for row in rows]


def gms(game):
    return gm_map(game.state, game.state.delve.dungeon)


def theirs(game):
    view = shared(game.state)
    return players_map(view, view.dungeon)
