"""A command is what a key or a typed line asks for."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple


class Command(NamedTuple):
    """A subject's function with its arguments. `text` is how the GM would type it."""

    text: str
    act: Callable[..., None]
    arguments: Mapping[str, Any]


class CampaignCommand(NamedTuple):
    """A command for the campaign itself, such as undo, and not for the state machine."""

    text: str
    name: str
    arguments: Mapping[str, Any]
