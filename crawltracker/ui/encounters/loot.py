"""The loot key: type what was won, take what has been found, bank the haul, give experience, or go to town."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from crawltracker.rules.loot import coins_words, read_loot
from crawltracker.rules.text import plural
from crawltracker.session.command import CampaignCommand, Command
from crawltracker.session.rewards import experience, haul, treasure
from crawltracker.session.rewards.events import shares_words
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import ask
from crawltracker.ui.dialogs.dialog import Keys, removing
from crawltracker.ui.dialogs.picker import EditableList, Row
from crawltracker.ui.encounters.typing_list import TypingList
from crawltracker.ui.widgets.text import Text, glimpse, line, muted, wrap
from crawltracker.views.encounters import haul_words

_MOST_ROWS_OF_AN_OFFER = 4


class LootPrompt(TypingList):
    sends = "add to the haul"

    def __init__(self, game: GameController) -> None:
        super().__init__(game, "Loot")
        self.typed("")

    def placeholder(self) -> str:
        return "300 sp, 2d6x10 gp, a comb [cursed] worth 25 gp"

    def typed(self, text: str) -> None:
        """Underground, a stray Enter must not bank the haul."""
        super().typed(text)
        if self.game.underground and not treasure.offered(self.game.state):
            self.selected = -1

    def command(self, text: str) -> Command | CampaignCommand:
        return self.game.command("loot", text=text)

    def _worth(self, text: str) -> str:
        coins, rolled = self.game.state.rules.coins, []

        def die(sides: int) -> int:
            rolled.append(sides)
            return sides // 2 + 1

        worth = coins_words(float(sum(find.worth for find in read_loot(text, coins.rates, die))), coins.unit)
        return f"about {worth}" if rolled else worth

    def preview(self, text: str) -> Text:
        return line(muted("worth "), (self._worth(text), "$good bold"))

    def above(self, width: int) -> list[Content]:
        """The chosen offer in full, since its row has little room."""
        offers = [] if self.entry else self._offers()
        if 0 <= self.selected < len(offers):
            return wrap((offers[self.selected], "$good"), width, "  ")[:_MOST_ROWS_OF_AN_OFFER]
        return super().above(width)

    def listing(self, text: str) -> Sequence[Row]:
        return [] if text else [*self._offer_rows(), *self._other_rows()]

    def _offers(self) -> list[str]:
        """All of it together, and then each hoard."""
        hoards = treasure.offered(self.game.state)
        return [", ".join(hoards), *hoards] if len(hoards) > 1 else hoards

    def _offer_rows(self) -> list[Row]:
        return [
            Row(
                f"Take {glimpse(offer)}",
                partial(self.game.do, "loot", text=offer),
                self._worth(offer),
                keys={"tab": ("change it first", partial(self.typed, offer))},
            )
            for offer in self._offers()
        ]

    def _healing_row(self) -> list[Row]:
        """Games differ on how fast wounds heal, so days in town leave that to the GM."""
        hurt = [each for each in self.game.state.party.present if (each.hp or 0) < (each.max_hp or 0)]
        if not hurt:
            return []
        names, most = ", ".join(each.name for each in hurt), max(each.max_hp or 0 for each in hurt)
        return [Row("Heal everyone fully", partial(self.game.do, "heal", targets=names, points=str(most)), names)]

    def _other_rows(self) -> list[Row]:
        game, state, rows = self.game, self.game.state, []
        if experience.can_bank(state):
            shares = shares_words(tuple((member.name, xp) for member, xp in experience.shares(state) if xp))
            rows.append(Row(f"Bank {haul_words(state)}", partial(game.do, "bank"), shares))
        if not game.underground:
            rows.append(Row("Pass days in town", partial(ask, game, "town")))
            rows += self._healing_row()
        if experience.can_bank(state):
            finds = plural(len(state.loot), "find") if state.loot else ""
            rows.append(Row("Correct the haul", lambda: HaulList(game).open(), finds))
        earned = ", ".join(f"{member.name} {member.xp:,}" for member in state.party.everyone if member.xp)
        rows.append(Row("Give experience", partial(ask, game, "xp"), earned))
        if state.purse.banked:
            banked = coins_words(state.purse.banked, state.rules.coins.unit)
            rows.append(Row("Spend or correct what is banked", partial(ask, game, "bank set"), banked))
        return rows


class HaulList(EditableList):
    title = "The haul"

    def listing(self, text: str) -> Sequence[Row]:
        game, state, rows = self.game, self.game.state, []
        for loot in haul.finds(state):
            number = str(loot.number)
            keys: Keys = removing("remove", partial(game.do, "loot remove", find=number))
            edit = partial(ask, game, "loot edit", {"to": loot.text}, find=number)
            worth = coins_words(loot.worth, state.rules.coins.unit) if loot.worth else ""
            rows.append(Row(glimpse(loot.text), edit, worth, keys=keys, stay=True))
        edit = partial(ask, game, "haul xp", {"xp": state.purse.xp})
        return [*rows, Row("Experience from foes", edit, f"{state.purse.xp:,} XP", stay=True)]


def show(game: GameController) -> None:
    LootPrompt(game).open()
