"""The Town pane shows how the party stands between delves."""

from textual.content import Content

from crawltracker.rules.loot import coins_words
from crawltracker.session.records.party import Member
from crawltracker.ui.pane import Pane, PaneContent
from crawltracker.ui.party.members import experience_words
from crawltracker.ui.party.order_pane import hit_points
from crawltracker.ui.widgets.text import BLANK, bold, fit, flowed, hint, joined, line, muted, wrap


class TownPane(Pane):
    TITLE = "Town"
    ACTION = "loot"

    def draw(self, width: int) -> PaneContent:
        game, state = self.game, self.game.state
        members = [member for member in state.party.members if member.presence != "dead"]
        names = min(14, max((Content(member.name).cell_length for member in members), default=0))
        lines = [_member_line(member, names) for member in members]
        lines += [BLANK, line(muted("Bank "), (coins_words(state.purse.banked, state.rules.coins.unit), "$good bold"))]
        for loot in state.purse.kept:
            lines += wrap(loot.text, width, muted("Kept "))
        offers = (("enter", "go delving"), ("rest", "pass days"), ("loot", "bank, spend"), ("journey", "travel"))
        lines += [BLANK, *flowed((hint(game.key(action), words) for action, words in offers), width, "  ")]
        return PaneContent(lines, title="Town" if state.wilds.in_town else "Between delves")


def _member_line(member: Member, names: int) -> Content:
    facts = [
        hit_points(member),
        muted(f"level {member.level}" if member.level else ""),
        experience_words(member),
        ("away", "$caution") if member.presence == "away" else "",
        (member.condition, "$caution"),
    ]
    return line(fit(bold(member.name), names), "  ", joined(facts))
