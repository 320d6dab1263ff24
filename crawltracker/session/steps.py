"""The parts of an action that take time. A subject declares its own beside its commands, and the clock takes them.

Steps that an interruption leaves are saved, so their fields are part of the save format.
"""

from abc import ABC
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Self

from crawltracker.rules.ruleset.danger import Trigger
from crawltracker.session.events import Event, Weight
from crawltracker.session.records.wilderness import Wilds
from crawltracker.session.tagged import Tagged

if TYPE_CHECKING:
    from crawltracker.session.play import Play
    from crawltracker.session.state import State


class Stretch(NamedTuple):
    """Time in which the party does one thing. A night's camp does not count toward the step's seconds."""

    seconds: int
    doing: Literal["acting", "walking", "riding", "camping"] = "acting"


class Dropped(Event, kind="dropped", weight=Weight.REMINDER):
    action: str

    def sentence(self) -> str:
        return f"The rest of the {self.action} is dropped"


class Step(Tagged):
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
    def rooms(self) -> tuple[str, ...]:
        """The keys of the rooms that it needs."""
        return ()

    @property
    def later_seconds(self) -> int:
        """The length of the steps that `following` will give."""
        return 0

    def starting_at(self, now: int) -> Self:
        """Fix whatever depends on the time of day."""
        return self

    def begin(self, play: Play) -> Self:
        """Do what happens at once, and give the step as it will be taken."""
        return self.starting_at(play.state.clock.now)

    def stretch(self, now: int, wilds: Wilds) -> Stretch:
        """What comes next. The step is over when that has no seconds."""
        return Stretch(self.seconds)

    def advanced(self, play: Play, seconds: int) -> None:
        """Some of its seconds have just passed, and whatever is due now has yet to be resolved."""

    def finish(self, play: Play) -> None:
        """Give what the step earns."""

    def give_up(self, play: Play) -> None:
        """The rest of it is dropped. Give what its finished part earns."""

    def following(self) -> Step | None:
        """The next step of a long action that is not laid out ahead, such as a route."""
        return None

    def is_owed(self, state: State) -> bool:
        """Whether it stays unfinished when another action comes first."""
        return False

    def can_be_resumed(self, state: State) -> bool:
        """Whether its progress is kept elsewhere, so that dropping it loses nothing."""
        return False


if TYPE_CHECKING:
    AnyStep = Step
else:

    class AnyStep(ABC):  # noqa: B024
        """The type of a saved field that holds a step of any kind. Typed `Step`, it would be read back as that base."""

    AnyStep.register(Step)
