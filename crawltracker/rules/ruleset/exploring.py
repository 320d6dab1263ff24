"""The rules for time, rests and doors."""

import re
from typing import Annotated

from pydantic import AfterValidator

from crawltracker.rules.ruleset.values import Length, LengthOrOff, Name, Section, Small, rule


class Times(Section):
    round: Length = rule("A round of a fight")
    turn: Length = rule("A turn")
    turn_name: Name = rule("What your game calls a turn")
    move: Length = rule("A careful move")
    rush: Length = rule("A rush (ours)")
    investigate: Length = rule("Investigating a room")
    wait: Length = rule("A wait of no given length")
    rest: Length = rule("A rest (ours)")
    long_rest: Length = rule("A long rest (ours)")
    fight: Length = rule("Fights round up to this")


class RestRules(Section):
    reminder: LengthOrOff = rule("How often to remind of a rest, or off")
    long_removes_exhaustion: Small = rule("Levels of exhaustion that a long rest removes")
    camp_is_long: bool = rule("Whether a night in camp counts as a long rest")
    deadly_exhaustion: Small = rule("The level of exhaustion that kills, or 0 for none")


def _door_roll(text: str) -> str:
    text = re.sub(r"[ -]*\bin\b[ -]*", "-in-", text.lower())
    if not re.fullmatch(r"[0-6]-in-6|brawn|agility|mind|grit|d20|perception|ask", text):
        raise ValueError("it is a chance such as 2-in-6, a stat such as brawn, or d20, perception or ask")
    return text


DoorRoll = Annotated[str, AfterValidator(_door_roll)]


class DoorRules(Section):
    force_time: Length = rule("Forcing a door (ours)")
    listen_time: Length = rule("Listening at a door (ours)")
    pick_time: Length = rule("Picking a lock (ours)")
    force: DoorRoll = rule("The roll to force: 2-in-6, a stat, d20, perception or ask (ours)")
    listen: DoorRoll = rule("The roll to listen, written in the same way (ours)")
    dc: Small = rule("The DC of a door that has none of its own (ours)")
