"""The party list adds, edits and removes members."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import asdict

from crawltracker.session.party import exhaustion, groups
from crawltracker.session.records.party import Member
from crawltracker.session.state import State
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import ask, is_offered
from crawltracker.ui.dialogs.dialog import Keys, removing
from crawltracker.ui.dialogs.form import Field, Form
from crawltracker.ui.dialogs.picker import EditableList, Row, menu
from crawltracker.ui.party.order_pane import hit_points, number_key
from crawltracker.ui.widgets.text import Text, joined
from crawltracker.views.fighters import armour_name
from crawltracker.views.log import place_title

_DEEDS = {"s": "search", "t": "study", "u": "utilize", "h": "help"}


class PartyList(EditableList):
    title = "Party"
    empty = "Nobody yet; a adds members."

    def listing(self, text: str) -> Sequence[Row]:
        party = self.game.state.party
        self.verb = "has acted" if party.taking_turns else "edit"
        return list(map(self._row, party.members))

    def _row(self, member: Member) -> Row:
        game, who, here = self.game, member.name, member.presence == "here"
        facts: list[Text] = [
            "" if here else (member.presence, "$caution"),
            hit_points(member),
            "" if member.ac is None else f"{armour_name(game.state.rules)} {member.ac}",
            (member.condition, "$caution"),
            (_room_of(game.state, member), "$cold") if here and game.state.groups else "",
            "" if member.role == "character" else member.role,
            experience_words(member),
            f"speed {exhaustion.speed(game.state, member)}",
            *(f"{name} {value}" for name, value in member.scores.items()),
            (f"exhaustion {member.exhaustion}", "$caution") if member.exhaustion else "",
            (member.deed, "$cold"),
        ]
        keys: Keys = {
            "r": ("rename", partial(ask, game, "party rename", who=who)),
            "w": ("away" if here else "back", partial(game.do, "party away" if here else "party back", who=who)),
            "d": ("dead", partial(game.do, "party dead", who=who)),
            **removing("remove", partial(game.do, "party remove", who=who)),
            "+": (
                "exhaustion" if is_offered(game, "exhaustion") else "",
                partial(game.do, "exhaustion", levels="1", who=who),
            ),
            "-": ("recover" if member.exhaustion else "", partial(game.do, "exhaustion", levels="-1", who=who)),
        }
        if member.role == "hireling" and is_offered(game, "loyalty"):
            keys["l"] = ("loyalty", partial(game.do, "loyalty", who=who))
        edit = partial(ask, game, "party set", _as_set(member), who=who)
        if game.state.party.taking_turns:
            keys["e"] = ("edit", edit)
            return Row(who, partial(_acted, game, who), joined(facts), number_key(member), keys)
        return Row(who, edit, joined(facts), keys=keys, stay=True)

    def _add(self) -> None:
        names = Field("names", "Names", "one or several: Ada, Bo 8 hp AC 14, Dee (hireling), Ox (mount)", required=True)
        form = Form(self.game, "Add to the party", [names], lambda typed: self.game.command("party add-all", **typed))
        form.open()

    def keys(self) -> Keys:
        switch = "off" if self.game.state.party.taking_turns else "on"
        return super().keys() | {
            "a": ("add", self._add),
            "t": ("take turns" if is_offered(self.game, "turns") else "", partial(self.game.do, "turns", on=switch)),
        }


def _as_set(member: Member) -> dict[str, object]:
    """Return the member's values for their form, without those rare ones that nobody has changed."""
    unchanged = {"size": Member(id=0, name="", number=0).size, "usual": member.speed, "darkvision": False}
    values = asdict(member) | member.scores
    return {name: value for name, value in values.items() if unchanged.get(name) != value}


def _room_of(state: State, member: Member) -> str:
    return place_title(state, state.delve.dungeon, groups.room_of(state, member.group))


def experience_words(member: Member) -> str:
    if member.next is not None:
        return f"{member.xp:,} of {member.next:,} XP"
    return f"{member.xp:,} XP" if member.xp else ""


def _acted(game: GameController, who: str) -> None:
    rows = [
        Row(deed.capitalize(), partial(game.do, "acted", who=who, deed=deed), key=key) for key, deed in _DEEDS.items()
    ]
    menu(game, f"What does {who} do?", rows)
