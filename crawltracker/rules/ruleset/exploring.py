"""The rules for time, rests and doors."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from crawltracker.rules.ruleset.values import Length, LengthOrOff, Name, Section, Small


class Times(Section):
    round: Length = Field(description="A round of a fight")
    turn: Length = Field(description="A turn")
    turn_name: Name = Field(description="What your game calls a turn")
    move: Length = Field(description="A careful move")
    rush: Length = Field(description="A rush (ours)")
    investigate: Length = Field(description="Investigating a room")
    wait: Length = Field(description="A wait of no given length")
    rest: Length = Field(description="A rest (ours)")
    long_rest: Length = Field(description="A long rest (ours)")
    fight: Length = Field(description="Fights round up to this")


class RestRules(Section):
    reminder: LengthOrOff = Field(description="How often to remind of a rest, or off")
    long_removes_exhaustion: Small = Field(description="Levels of exhaustion that a long rest removes")
    camp_is_long: bool = Field(description="Whether a night in camp counts as a long rest")
    deadly_exhaustion: Small = Field(description="The level of exhaustion that kills, or 0 for none")


def _door_roll(text: str) -> str:
    text = re.sub(r"[ -]*\bin\b[ -]*", "-in-", text.lower())
    if not re.fullmatch(r"[0-6]-in-6|brawn|agility|mind|grit|d20|perception|ask", text):
        raise ValueError("it is a chance such as 2-in-6, a stat such as brawn, or d20, perception or ask")
    return text


DoorRoll = Annotated[str, AfterValidator(_door_roll)]


class DoorRules(Section):
    force_time: Length = Field(description="Forcing a door (ours)")
    listen_time: Length = Field(description="Listening at a door (ours)")
    pick_time: Length = Field(description="Picking a lock (ours)")
    force: DoorRoll = Field(description="The roll to force: 2-in-6, a stat, d20, perception or ask (ours)")
    listen: DoorRoll = Field(description="The roll to listen, written in the same way (ours)")
    dc: Small = Field(description="The DC of a door that has none of its own (ours)")
