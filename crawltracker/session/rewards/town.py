"""Days in town: no rations are eaten and nothing is rolled, but timers run and each night is a long rest."""

from math import ceil

from crawltracker.rules.durations import DAY
from crawltracker.session.encounters import meeting
from crawltracker.session.party import resting
from crawltracker.session.play import Play
from crawltracker.session.records.wilderness import Wilds
from crawltracker.session.rewards.events import InTown
from crawltracker.session.steps import Step


class Stay(Step, kind="town"):
    restful = True
    provided_for = True
    outdoors = True
    is_safe = True
    days: int

    def finish(self, play: Play) -> None:
        """It is logged only now, since a timer may cut the stay short."""
        play.log(InTown(days=self.days))
        resting.days_in_town(play, self.days)

    def give_up(self, play: Play) -> None:
        if days := self.days - ceil(self.seconds / DAY):
            play.log(InTown(days=days))
            resting.days_in_town(play, days)


def stay(play: Play, days: int = 1) -> None:
    play.outside()
    meeting.on_leaving(play)
    if not play.state.wilds.in_town:
        play.update(Wilds, in_town=True, days_recovering=0)
    resting.wake_the_stable(play)
    play.undertake("stay in town", Stay(seconds=days * DAY, days=days))
