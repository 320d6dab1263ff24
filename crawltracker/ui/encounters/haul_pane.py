"""The Haul pane offers banking once the party is out of the dungeon."""

from crawltracker.rules.text import plural
from crawltracker.session.rewards import experience, haul
from crawltracker.session.rewards.events import shares_words
from crawltracker.ui.pane import Pane, PaneContent
from crawltracker.ui.widgets.log_styles import loot_text
from crawltracker.ui.widgets.text import glimpse, hint, line, muted, wrap
from crawltracker.views.encounters import haul_words

_MOST_ROWS = 3


class HaulPane(Pane):
    TITLE = "Haul"
    ACTION = "loot"

    def draw(self, width: int) -> PaneContent:
        state = self.game.state
        finds = glimpse(", ".join(loot.text for loot in haul.finds(state)[:40]), (_MOST_ROWS + 1) * width)
        shares = shares_words(tuple((member.name, xp) for member, xp in experience.shares(state) if xp))
        offer = line(hint(self.game.key("loot"), "banks it"), muted(": ") if shares else "", shares)
        rows = wrap(loot_text(finds), width) if finds else []
        if len(rows) > _MOST_ROWS:
            rows = [*rows[: _MOST_ROWS - 1], muted(f"… {plural(len(state.loot), 'find')} in all")]
        lines = [*rows, *wrap(offer, width)]
        return PaneContent(lines, (haul_words(state), "$good bold"))
