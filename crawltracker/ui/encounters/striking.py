"""A foe's number begins this line: `2 5` hits, `2 +3` heals, and `1-4 asleep 2 rounds` gives a condition."""

import re

from crawltracker.language.kinds import KINDS
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.session import machine
from crawltracker.session.command import CampaignCommand, Command
from crawltracker.session.encounters import sites
from crawltracker.session.records.encounters import Targets
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.encounters import choosing_foes, foe_menu
from crawltracker.ui.encounters.typed_line import OneLine
from crawltracker.ui.widgets.text import Text, joined, muted

_OUTCOMES = {
    **dict.fromkeys(("dead", "x"), "kill"),
    **dict.fromkeys(("yields", "yield", "defeated"), "defeat"),
    **dict.fromkeys(("broken", "breaks", "break"), "morale broken"),
    **dict.fromkeys(("steady", "-broken"), "morale steady"),
}
_POINTS = re.compile(r"([+-]?) ?(\d*d\d.*|\d+(?:[+-]\d+)*(?: ?(?:[/x×*] ?2|half|double))?)", re.I)
_EXAMPLES = "5 · 9/2 · 9x2 · +5 heals · =9 hp · dead · fled · asleep 2 rounds · -asleep"


class Strike(OneLine):
    title = "Hit, heal or condition"
    placeholder = "who: 2, or 1,3 or 1-4, all, or a member"

    def __init__(self, game: GameController, begun: str = "") -> None:
        super().__init__(game)
        self.typed(begun)

    def _parts(self) -> tuple[str, str]:
        """Split the line into its targets and what happens to them. The start of a member's name will do."""
        text = re.sub(r", +", ",", self.text)
        names = [member.name for member in self.game.state.party.present]
        for name in sorted(names, key=len, reverse=True):
            if f"{text} ".casefold().startswith(f"{name} ".casefold()):
                return name, text[len(name) :].strip()
        who, _, what = text.partition(" ")
        return ",".join(whole_name(part, names) for part in who.split(",")), what.strip()

    def _targets(self) -> Targets:
        targets: Targets = KINDS["TARGETS"].read(self._parts()[0], self.game.state)
        sites.numbered(self.game.state, targets.foes)
        return targets

    def typed(self, text: str) -> None:
        self.entry = text
        first = re.match(r"\d{1,6}", text)
        if first and int(first[0]) in sites.site_at(self.game.state).numbers:
            choosing_foes.select(self.game, int(first[0]))

    def command(self) -> Command | CampaignCommand:
        who, what = self._parts()
        if points := _POINTS.fullmatch(what):
            return self.game.command("heal" if points[1] == "+" else "hit", targets=who, points=points[2])
        if critical := re.fullmatch(r"(\d+) ?crit\w*", what, re.I):
            return self.game.command("hit", targets=who, points=critical[1], critical="yes")
        if temporary := re.fullmatch(r"temp (\d.*)", what, re.I):
            return self.game.command("temp", who=who, points=temporary[1])
        if what[0].isdigit():
            raise Refusal(f"{quoted(what)} is not an amount of damage. Several foes take commas: 1,4,5 3.")
        if what.startswith("="):
            return self._setting_hit_points(who, what[1:].strip())
        if what.lower() in ("fled", "flees", "flee"):
            return self.game.command("defeat", targets=who, fled="yes")
        if what.lower() in _OUTCOMES:
            members = self._targets().members
            if what.lower() == "dead" and len(members) == 1:
                return self.game.command("party dead", who=members[0])
            return self.game.command(_OUTCOMES[what.lower()], targets=who)
        if what.startswith("-"):
            return self.game.command("condition end", targets=who, text=what[1:])
        return self.game.command("condition", targets=who, condition=what)

    def _setting_hit_points(self, who: str, hp: str) -> Command | CampaignCommand:
        targets = self._targets()
        if not targets.members:
            return self.game.command("foe hp", targets=who, hp=hp)
        if targets.foes or len(targets.members) > 1:
            raise Refusal("Set one member's hit points at a time.")
        return self.game.command("party set", who=targets.members[0], hp=hp)

    def send(self) -> None:
        who, what = self._parts()
        if what:
            self.game.play(self.command(), then=self.close)
            return
        targets = self._targets() if who else Targets()
        self.close()
        if targets.foes:
            foe_menu.show(self.game, who)

    def keys(self) -> Keys:
        return {"enter": ("do it" if self._parts()[1] else "more for this foe", self.send)}

    def preview(self) -> Text:
        who, what = self._parts()
        if not what:
            if who:
                self._targets()
            return muted(_EXAMPLES)
        command = self.command()
        assert isinstance(command, Command)
        forecast = machine.forecast(self.game.state, command)
        if forecast.rolled:
            return command.text, "$flame"
        return joined((entry.event.sentence(), "$flame") for entry in forecast.entries)


def whole_name(start: str, names: list[str]) -> str:
    """The one member with a word of their name that starts so; otherwise the text as it is."""
    fitting = [name for name in names if name.casefold().startswith(start.casefold())]
    fitting = fitting or [name for name in names if f" {start}".casefold() in name.casefold()]
    return fitting[0] if len(fitting) == 1 and start[:1].isalpha() and start.lower() not in ("all", "party") else start
