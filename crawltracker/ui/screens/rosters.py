"""The party and its supplies, as lists to edit."""

from functools import partial

from crawltracker.session.records import Member, Supply
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Part, Span, joined
from crawltracker.ui.screens.form import ask
from crawltracker.ui.screens.lights import number_key
from crawltracker.ui.screens.picker import Picker, Row
from crawltracker.ui.screens.screen import Keys
from crawltracker.views import status


class Roster(Picker):
    verb = "edit"

    def keys(self) -> Keys:
        """Lists are where mistakes are made, so undo works in them."""
        undoing: Keys = {
            key: ("", partial(self.desk.do, name)) for name in ("undo", "redo") for key in self.desk.keys[name]
        }
        return undoing | super().keys()


def party(desk: Desk) -> None:
    def row(member: Member) -> Row:
        who, here = member.name, member.presence == "here"
        values = member.model_dump(include={"role", "speed", "size", "usual", "condition"}) | member.scores
        facts: list[Part] = [
            Span(member.presence * (not here), "warning"),
            member.role * (member.role != "character"),
            f"speed {member.speed}",
            *(f"{name} {value}" for name, value in member.scores.items()),
            Span(f"exhaustion {member.exhaustion}" * bool(member.exhaustion), "warning"),
            Span(member.deed, "cold"),
        ]
        keys: Keys = {
            "r": ("rename", partial(ask, desk, "party rename", who=who)),
            "w": ("away" if here else "back", partial(desk.do, "party away" if here else "party back", who=who)),
            "d": ("dead", partial(desk.do, "party dead", who=who)),
            "x": ("remove", partial(desk.do, "party remove", who=who)),
            "+": ("tire", partial(desk.do, "exhaustion", levels="1", who=who)),
            "-": ("recover" * bool(member.exhaustion), partial(desk.do, "exhaustion", levels="-1", who=who)),
        }
        edit = partial(ask, desk, "party set", values, who=who)
        if desk.state.party.taking_turns:
            return Row(who, partial(_acted, desk, who), joined(facts), number_key(member), keys | {"e": ("edit", edit)})
        return Row(who, edit, joined(facts), "", keys, stay=True)

    def take_turns() -> None:
        desk.do("turns", on="off" if desk.state.party.taking_turns else "on")
        roster.verb = "has acted" if desk.state.party.taking_turns else "edit"

    keys: Keys = {"a": ("add", partial(ask, desk, "party add")), "t": ("take turns", take_turns)}
    roster = Roster(
        desk,
        "Party",
        lambda text: list(map(row, desk.state.party.members)),
        keys=keys,
        empty="Nobody yet; a adds a member.",
    )
    roster.verb = "has acted" if desk.state.party.taking_turns else "edit"
    roster.open()


def _acted(desk: Desk, who: str) -> None:
    deeds = {"s": "search", "t": "study", "u": "utilize", "h": "help"}
    rows = [
        Row(deed.capitalize(), partial(desk.do, "acted", who=who, deed=deed), key=key) for key, deed in deeds.items()
    ]
    Picker(desk, f"What does {who} do?", lambda text: rows).open()


def supplies(desk: Desk) -> None:
    def row(supply: Supply) -> Row:
        name = supply.name
        keys: Keys = {
            "space": ("use", partial(desk.do, "use", name=name)),
            "-": ("", partial(desk.do, "use", name=name)),
            "+": ("one more", partial(desk.do, "supply", name=name, amount="+1")),
            "r": ("rename", partial(ask, desk, "supply rename", name=name)),
            "x": ("stop tracking", partial(desk.do, "supply remove", name=name)),
        }
        return Row(
            name, partial(ask, desk, "supply", name=name), Span(status.stock(supply), "bold"), keys=keys, stay=True
        )

    keys: Keys = {"a": ("add", partial(ask, desk, "supply"))}
    empty = "Nothing is tracked; a adds torches, rations, food, water or anything else."
    Roster(desk, "Supplies", lambda text: list(map(row, desk.state.supplies)), keys=keys, empty=empty).open()
