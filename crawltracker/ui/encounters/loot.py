"""The loot key records what was won or found, banks the haul, gives experience, or goes to town."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from crawltracker.rules.loot import Find, Mention, coins_words, loot_items, read_loot
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import plural
from crawltracker.session.dice import Ask, PreviewDice
from crawltracker.session.encounters import sites
from crawltracker.session.rewards import experience, haul, treasure
from crawltracker.session.rewards.events import shares_words
from crawltracker.session.state import State
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import CommandForm, ask, is_offered
from crawltracker.ui.dialogs.dialog import Keys, removing
from crawltracker.ui.dialogs.picker import EditableList, Row, menu
from crawltracker.ui.encounters.typed_line import TypingList
from crawltracker.ui.pane import Pane, PaneContent
from crawltracker.ui.widgets.log_styles import loot_text
from crawltracker.ui.widgets.text import Text, glimpse, hint, joined, line, muted, wrap
from crawltracker.views.encounters import haul_words

_MOST_ROWS_OF_AN_OFFER = 4
_MOST_ROWS_OF_THE_HAUL = 3


class LootPrompt(TypingList):
    sends = "add to the haul"
    placeholder = "300 sp, 2d6x10 gp, a comb [cursed] worth 25 gp"

    def __init__(self, game: GameController) -> None:
        super().__init__(game, "Loot")
        self._offers: dict[int, Mention] = {}  # By the index of their rows.
        self.typed("")

    def typed(self, text: str) -> None:
        """Underground, a stray Enter must not bank the haul."""
        super().typed(text)
        if self.game.underground and not treasure.offered(self.game.state):
            self.selected = -1

    def take(self, text: str) -> None:
        first = self.game.state.purse.last_number + 1

        def taken() -> None:
            self.close()
            _ask_for_values(self.game, first)

        self.game.play(self.game.command("loot", text=text), then=taken)

    def _read(self, text: str) -> tuple[list[Find], bool]:
        """The finds with middling dice, and whether any were rolled."""
        dice = PreviewDice()
        rates = self.game.state.rules.coins.rates
        return read_loot(text, rates, lambda sides: dice.face(Ask("Loot", sides, 0))), dice.rolled

    def _worth(self, finds: list[Find], rolled: bool) -> Text:
        worth, unsure = sum(find.worth for find in finds), sum(not find.sure for find in finds)
        said = coins_words(float(worth), self.game.state.rules.coins.unit)
        parts = [(f"about {said}" if rolled else said, "$good bold")] if worth else []
        if unsure:
            parts.append((f"{unsure} to value" if len(finds) > 1 else "you give the value", "$flame bold"))
        return joined(parts, ", ") if parts else muted("no value")

    def _offer_worth(self, text: str) -> Text:
        try:
            return self._worth(*self._read(text))
        except Refusal as refusal:
            return muted(str(refusal))

    def preview(self, text: str) -> Text:
        finds, rolled = self._read(text)
        return line(muted("worth "), self._worth(finds, rolled))

    def above(self, width: int) -> list[Content]:
        """The chosen offer in full, since its row has little room, and the words that it was read from."""
        if not self.entry and (offer := self._offers.get(self.selected)):
            said = line((_name(offer.item), "$good"), muted(f"  “{offer.words}”") if offer.words else "")
            return wrap(said, width, "  ")[:_MOST_ROWS_OF_AN_OFFER]
        return super().above(width)

    def listing(self, text: str) -> Sequence[Row]:
        return self._typed_rows(text) if text else [*self._offer_rows(), *self._spoils_rows(), *self._other_rows()]

    def _typed_rows(self, text: str) -> list[Row]:
        """How a list of finds is being read, one to a row."""
        items, take = loot_items(text), partial(self.take, text)
        return [Row(glimpse(item), take, partial(self._offer_worth, item)) for item in items] if len(items) > 1 else []

    def _offer_rows(self) -> list[Row]:
        """All of it together, and then each find with the words that it came from."""
        offers = treasure.offered_finds(self.game.state)
        rows = [self._offer_row(f"Take {_name(offer.item)}", offer.item, offer.words) for offer in offers]
        if len(offers) > 1:
            everything = ", ".join(offer.item for offer in offers)
            label = "Take both finds" if len(offers) == 2 else f"Take all {len(offers)} finds"
            rows.insert(0, self._offer_row(label, everything, ""))
        self._offers = dict(enumerate(offers, len(rows) - len(offers)))
        return rows

    def _offer_row(self, label: str, text: str, words: str) -> Row:
        def detail() -> Text:
            return line(self._offer_worth(text), muted(f"  “{glimpse(words)}”") if words else "")

        keys: Keys = {"tab": ("change it first", partial(self.typed, text))}
        return Row(label, partial(self.take, text), detail, keys=keys)

    def _spoils_rows(self) -> list[Row]:
        """The treasure types of the foes who were beaten here."""
        return [
            Row(
                f"Roll treasure type {letter}{f' for {times}' if times > 1 else ''}",
                partial(self.game.do, "loot type", letter=letter),
                "what they carried" if letter >= "P" else "if this was their lair",
            )
            for letter, times in sites.site_at(self.game.state).spoils
        ]

    def _other_rows(self) -> list[Row]:
        game, state, rows = self.game, self.game.state, []
        if unsure := haul.unsure(state):
            rows.append(
                Row(f"Value {plural(len(unsure), 'find')}", partial(_ask_for_values, game), _name(unsure[0].text))
            )
        if experience.can_bank(state):
            rows.append(Row(f"Bank {haul_words(state)}", partial(game.do, "bank"), _shares(state)))
        if not game.underground:
            rows.append(Row("Pass days in town", partial(ask, game, "town")))
        if experience.can_bank(state):
            finds = plural(len(state.loot), "find") if state.loot else ""
            rows.append(Row("Correct the haul", lambda: HaulList(game).open(), finds))
        if is_offered(game, "loot type"):
            rows.append(Row("Roll a treasure type", partial(ask, game, "loot type"), "A to V, as in B/X"))
        if state.purse.kept:
            rows.append(Row("Cross off a kept find", partial(_cross_off, game), plural(len(state.purse.kept), "find")))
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
            worth = "no value yet" if loot.unsure else worth
            rows.append(Row(glimpse(loot.text), edit, worth, keys=keys, stay=True))
        edit = partial(ask, game, "haul xp", {"xp": state.purse.xp})
        return [*rows, Row("Experience from foes", edit, f"{state.purse.xp:,} XP", stay=True)]


def _shares(state: State) -> str:
    return shares_words(tuple((member.name, xp) for member, xp in experience.shares(state) if xp))


def _name(find: str) -> str:
    return glimpse(find.replace(", value?]", "]"))


def _cross_off(game: GameController) -> None:
    rows = [Row(loot.text, partial(game.do, "loot remove", find=str(loot.number))) for loot in game.state.purse.kept]
    menu(game, "What does the party no longer have?", rows)


def _ask_for_values(game: GameController, first: int = 0) -> None:
    """Ask in turn for the value of each find that has no sure one, from this number on."""
    if loot := next((each for each in haul.unsure(game.state) if each.number >= first), None):
        form = CommandForm(game, "loot value", {}, {"find": str(loot.number)})
        form.title = f"What is it worth? {_name(loot.text)}"
        form.then = partial(_ask_for_values, game, loot.number + 1)
        form.open()


class HaulPane(Pane):
    """This offers banking once the party is out of the dungeon."""

    TITLE = "Haul"
    ACTION = "loot"

    def draw(self, width: int) -> PaneContent:
        state = self.game.state
        finds = glimpse(", ".join(loot.text for loot in haul.finds(state)[:40]), (_MOST_ROWS_OF_THE_HAUL + 1) * width)
        shares = _shares(state)
        offer = line(hint(self.game.key("loot"), "banks it"), muted(": ") if shares else "", shares)
        rows = wrap(loot_text(finds), width) if finds else []
        if len(rows) > _MOST_ROWS_OF_THE_HAUL:
            rows = [*rows[: _MOST_ROWS_OF_THE_HAUL - 1], muted(f"… {plural(len(state.loot), 'find')} in all")]
        lines = [*rows, *wrap(offer, width)]
        return PaneContent(lines, (haul_words(state), "$good bold"))
