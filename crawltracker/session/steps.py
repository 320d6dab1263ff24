"""The parts of an action that take time. A subject declares its own beside its commands, and the clock takes them.

Steps that an interruption leaves are saved, so their fields are part of the save format.
"""

from typing import Any, ClassVar, Literal, NamedTuple, Self, cast

from crawltracker.rules.record import replace
from crawltracker.rules.ruleset.danger import Trigger
from crawltracker.session.events import Event, Weight
from crawltracker.session.play import Play
from crawltracker.session.records.time import Clock, PendingStep
from crawltracker.session.records.wilderness import Wilds
from crawltracker.session.state import State
from crawltracker.session.tagged import Tagged


class Stretch(NamedTuple):
    """A length of time in which the party does one thing. Camping does not count toward the step's seconds."""

    seconds: int
    doing: Literal["acting", "walking", "riding", "camping"] = "acting"


class Dropped(Event, kind="dropped", weight=Weight.REMINDER):
    action: str

    def sentence(self) -> str:
        return f"The unfinished {self.action} is dropped"


class Step(Tagged, PendingStep):
    """A part of an action that takes time. The clock calls its methods as it begins, advances and ends."""

    kinds: ClassVar[dict[str, Any]] = {}
    saves_its_kind: ClassVar[bool] = True
    interruptible: ClassVar[bool] = True
    restful: ClassVar[bool] = False
    provided_for: ClassVar[bool] = False  # Its days take no supplies, and each night is a long rest.
    outdoors: ClassVar[bool] = False  # It cannot go on in a dungeon, or from another hex.
    on_a_journey: ClassVar[bool] = False  # It stops when food or water first runs short.
    trigger: ClassVar[Trigger | None] = None  # What finishing it amounts to, for the danger checks.

    seconds: int  # That are left of it.
    action: str = ""  # What the GM calls the whole of it: "search", "journey".
    begun: bool = False

    @property
    def is_safe(self) -> bool:
        """Whether no dice are rolled for danger while it lasts."""
        return False

    @property
    def sleeps(self) -> bool:
        """Whether it is a long rest or a night in camp."""
        return False

    @property
    def off_stage(self) -> bool:
        """Whether the table skips over it rather than playing it out. Such time burns real-time lights."""
        return self.restful or self.outdoors or self.provided_for

    @property
    def later_seconds(self) -> int:
        """The length of the steps that `following` will give."""
        return 0

    def as_part_of(self, action: str) -> Self:
        return self if self.action else replace(self, action=action)

    def starting_at(self, now: int) -> Self:
        """Fix whatever depends on the time of day."""
        return self

    def begin(self, play: Play) -> Self:
        """Do what happens at once, and give the step as it will be taken."""
        return self.starting_at(play.state.clock.now)

    def stretch(self, now: int, wilds: Wilds) -> Stretch:
        """Give the next stretch of this step. The step is over when that has no seconds."""
        return Stretch(self.seconds)

    def advanced(self, play: Play, seconds: int) -> None:
        """React to some of the step's seconds having passed. What is due at this moment has yet to be resolved."""

    def finish(self, play: Play) -> None:
        """Give what the step earns."""

    def give_up(self, play: Play) -> None:
        """Give what the finished part of the step earns, when the rest of it is dropped."""

    def following(self) -> Step | None:
        """Give the next step of a long action that is not laid out ahead, such as a route."""
        return None

    def is_owed(self, state: State) -> bool:
        """Tell whether the step stays unfinished when another action comes first."""
        return False

    def can_be_resumed(self, state: State) -> bool:
        """Tell whether its progress is kept elsewhere, so that dropping it loses nothing."""
        return False


def unfinished_steps(state: State) -> tuple[Step, ...]:
    """Give the steps that an interruption has left to the present group."""
    return cast(tuple[Step, ...], state.clock.unfinished)


def undertaken_steps(play: Play) -> list[Step]:
    """Give the steps that the command has asked for so far."""
    return cast(list[Step], play.steps)


def drop_unfinished(play: Play) -> None:
    """Give up what an interruption left, except for the steps that stay owed."""
    unfinished = unfinished_steps(play.state)
    owed = tuple(step for step in unfinished if step.is_owed(play.state))
    lost = [step for step in unfinished if step not in owed and not step.can_be_resumed(play.state)]
    for step in lost:
        step.give_up(play)
    if lost:
        play.log(Dropped(action=lost[-1].action))
    if unfinished != owed:
        play.update(Clock, unfinished=owed)
