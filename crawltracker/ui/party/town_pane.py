"""The Town pane shows how the party stands between delves."""

from textual.content import Content

from crawltracker.rules.loot import coins_words
from crawltracker.session.records.party import Member
from crawltracker.ui.pane import Pane, PaneContent
from crawltracker.ui.party.members import experience_words
from crawltracker.ui.widgets.log_styles import loot_text
from crawltracker.ui.widgets.text import bold, fit, flowed, hint, joined, line, muted, wrap


class TownPane(Pane):
    TITLE = "Town"
    ACTION = "loot"

    def draw(self, width: int) -> PaneContent:
        game, state = self.game, self.game.state
        members = [member for member in state.party.members if member.presence != "dead" and _progress(member)]
        names = min(16, max((line(member.name).cell_length for member in members), default=0))
        lines = [line(fit(bold(member.name), names), "  ", _progress(member)) for member in members]
        lines.append(line(muted("Bank "), (coins_words(state.purse.banked, state.rules.coins.unit), "$good bold")))
        for loot in state.purse.kept:
            lines += wrap(loot_text(loot.text), width, muted("Kept "))
        offers = (("enter", "go delving"), ("rest", "pass days"), ("loot", "bank, spend"), ("journey", "travel"))
        lines += flowed((hint(game.key(action), words) for action, words in offers), width, "  ")
        return PaneContent(lines, title="Town" if state.wilds.in_town else "Between delves")


def _progress(member: Member) -> Content:
    """Hit points and conditions are in the Marching order pane."""
    return joined([muted(f"level {member.level}" if member.level else ""), experience_words(member)])
