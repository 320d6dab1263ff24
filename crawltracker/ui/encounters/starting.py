"""The fight key asks for whatever a fight lacks, starts it, and ends it."""

import re
from functools import partial

from crawltracker.rules.monsters.lines import bands_words
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.rules.text import all_of, plural
from crawltracker.session.command import CampaignCommand, Command
from crawltracker.session.encounters import sites, stock
from crawltracker.session.encounters.combat import conditions
from crawltracker.session.encounters.events import FoesHere, Met
from crawltracker.session.records.encounters import STABLE
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.picker import Row, menu
from crawltracker.ui.encounters.adding import AddFoes
from crawltracker.ui.encounters.striking import whole_name
from crawltracker.ui.encounters.typed_line import OneLine
from crawltracker.ui.widgets.text import Text, glimpse, joined, muted


def start_or_end(game: GameController) -> None:
    state = game.state
    if state.fighting:
        _end(game)
    elif sites.standing(state):
        _ask_for_initiative(game)
    elif bands := stock.offered(state):
        take_up = partial(game.play, game.command("foe from-text"), then=partial(_ask_for_initiative, game))
        rows = [
            Row(f"Fight {bands_words(bands)}", take_up, f"“{glimpse(bands[0].words)}”", game.key("fight")),
            Row("Fight others…", _WhoTheyAre(game).open, key="o"),
            Row("Only count the rounds", partial(_start, game), key="c"),
        ]
        menu(game, "A fight", rows)
    else:
        _WhoTheyAre(game).open()


class _WhoTheyAre(AddFoes):
    sends = verb = "fight"

    def __init__(self, game: GameController) -> None:
        super().__init__(game)
        self.title = "A fight with whom?"

    def done(self) -> None:
        self.close()
        _ask_for_initiative(self.game)

    def keys(self) -> Keys:
        if self.row or self.text:
            return super().keys()
        return super().keys() | {"enter": ("only count the rounds", self.done)}


class _Initiative(OneLine):
    """The players' totals, in marching order or by name."""

    sends = "start, rolling the rest"

    def __init__(self, game: GameController, names: list[str]) -> None:
        super().__init__(game)
        self._names, self.title = names, f"Initiative: {', '.join(names)}"
        self.placeholder = f"their totals in this order, with - for one to roll: 15 - 8; or {self._names[-1]} 15"

    def _totals(self) -> dict[str, str]:
        if re.search(r"[^\W\d]", self.text):
            pairs = re.findall(r"[,\s]*(.+?)\s*(-?\d+(?=[,\s]|$)|$)", self.text)
            return {whole_name(name, self._names): total for name, total in pairs}
        words = re.split(r"\s*,\s*|\s+", self.text)
        if len(words) > len(self._names):
            raise Refusal(f"{quoted(self.text)} is more than {plural(len(self._names), 'total')}.")
        return {name: word for name, word in zip(self._names, words, strict=False) if word.strip("-")}

    def command(self) -> Command | CampaignCommand:
        return self.game.command("fight start", totals=", ".join(map(" ".join, self._totals().items())))

    def preview(self) -> Text:
        self.command()
        totals = self._totals()
        return joined((f"{name} {totals[name]}", "$flame") if name in totals else muted(name) for name in self._names)

    def send(self) -> None:
        command = self.command()
        self.close()
        _start(self.game, command)


def _ask_for_initiative(game: GameController) -> None:
    state, party = game.state, game.state.party
    waiting = {member.name for member in party.adventurers}.difference(dict(state.encounter.called))
    if waiting and state.rules.initiative.order == "each" and sites.standing(state):
        _Initiative(game, [member.name for member in party.in_order() if member.name in waiting]).open()
    else:
        _start(game)


def _start(game: GameController, command: Command | CampaignCommand | None = None) -> None:
    def started() -> None:
        if sites.standing(game.state):
            # The Foes pane now says who they are, and needs the room.
            game.alarms = [entry for entry in game.alarms if not isinstance(entry.event, Met | FoesHere)]
            game.say("To hit a foe, type its number and the damage: 2 5, then enter")
        else:
            game.say(f"A fight: {game.key('turn')} counts a round, and {game.key('fight')} ends it")

    game.play(command or game.command("fight start"), then=started)


def _end(game: GameController) -> None:
    """A fight's time is rounded up, which would run out the timer of anyone who is dying."""
    state = game.state
    names = [member.name for member in state.party.present if conditions.rounds_to_live(state, member)]
    if not names or state.rules.wounds.at_zero != "timer":
        game.do("fight end")
        return

    def save_them() -> None:
        game.do("condition", targets=", ".join(names), condition=STABLE)
        game.play(game.command("fight end"), extend=True)

    rows = [
        Row("They are made stable, and the fight ends", save_them, key="s"),
        Row("End it, and let their time run", partial(game.do, "fight end"), key="e"),
    ]
    menu(game, f"Still dying: {all_of(names)}", rows)
