"""Whether a hireling stays with the party."""

from crawltracker.rules.dice import parse_roll
from crawltracker.rules.record import replace
from crawltracker.rules.text import all_of
from crawltracker.session import regrouping
from crawltracker.session.events import Event, Weight
from crawltracker.session.play import Play


class LoyaltyDue(Event, kind="loyalty_due", weight=Weight.REMINDER):
    who: tuple[str, ...]

    def sentence(self) -> str:
        return f"After the delve, check the loyalty of {all_of(self.who)}"


class LoyaltyChecked(Event, kind="loyalty", weight=Weight.PLAIN):
    who: str
    total: int
    loyalty: int

    def sentence(self) -> str:
        outcome = "leaves" if self.total > self.loyalty else "stays"
        return f"{self.who} {outcome}: {self.total} against a loyalty of {self.loyalty}"


def offer_checks(play: Play) -> None:
    """The party has left a dungeon."""
    hirelings = [member for member in play.state.party.everyone if member.role == "hireling"]
    if hirelings and play.state.rules.members.loyalty_after_delve:
        for member in hirelings:
            play.put_member(replace(member, loyalty_due=True))
        play.log(LoyaltyDue(who=tuple(member.name for member in hirelings)))


def check_loyalty(play: Play, who: str) -> None:
    """One who leaves is marked as away, so that the GM can bring them back."""
    member = play.active(who)
    loyalty = play.state.rules.members.loyalty if member.loyalty is None else member.loyalty
    total, _ = play.throw(parse_roll("2d6"), f"{who}'s loyalty")
    play.put_member(replace(member, loyalty_due=False))
    play.log(LoyaltyChecked(who=who, total=total, loyalty=loyalty))
    if total > loyalty:
        regrouping.set_presence(play, who, "away")
