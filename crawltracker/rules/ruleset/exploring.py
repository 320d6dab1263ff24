"""The rules for time, rests, searches, checks and doors."""

import re
from typing import Annotated

from crawltracker.rules.ruleset.values import InSix, Length, LengthOrOff, Name, Section, Small, lowered, notation, rule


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


def _healing(text: str) -> str:
    return text if text in ("none", "all", "ask") else notation(text)


Healing = Annotated[str, lowered, _healing]


class RestRules(Section):
    reminder: LengthOrOff = rule("How often to remind of a rest, or off")
    long_removes_exhaustion: Small = rule("Levels of exhaustion that a long rest removes")
    camp_is_long: bool = rule("Whether a night in camp counts as a long rest")
    deadly_exhaustion: Small = rule("The level of exhaustion that kills, or 0 for none")
    exhaustion_penalty: Small = rule("What each level of exhaustion takes from a d20 test")
    exhaustion_slows: Small = rule("Feet of speed that each level of exhaustion takes")
    heals: Healing = rule("Hit points that a rest restores: none, all, dice, or ask")
    long_heals: Healing = rule("Hit points that a long rest restores")
    town_heals: Healing = rule("Hit points that each full day in town restores")
    needs_hp: bool = rule("Whether a rest heals only those with at least 1 hit point")
    needs_ration: bool = rule("Whether a long rest heals only those who eat")
    strength_days: Small = rule("Days in town that restore STR, or 0 for never")


class SearchRules(Section):
    finds: InSix = rule("Each searcher's chance to find one thing, in 6; with 0, investigating finds everything")
    trap_springs: InSix = rule("Each member's chance to spring a trap, in 6; with 0, someone always does")


class MemberRules(Section):
    modifiers: bool = rule("Whether checks add one of six abilities' modifiers to a d20, or are rolled under a stat")
    forage_dc: Small = rule("The DC to forage in a hex, where checks use modifiers (ours)")
    loyalty: Small = rule("A hireling's loyalty, unless you give one")
    loyalty_after_delve: bool = rule("Whether to offer a check of each hireling's loyalty after a delve")


class OfferRules(Section):
    """These change only what the screen offers. See `language/features.py`."""

    everything: bool = rule("Offer every key, command and rule, even those that this game does not use")
    stats: bool = rule("Offer Brawn, Agility, Mind and Grit")
    distances: bool = rule("Offer to explore by distance, and to search with Perception")
    hustle: bool = rule("Offer to hustle through hexes")


def _door_roll(text: str) -> str:
    text = re.sub(r"[ -]*\bin\b[ -]*", "-in-", text)
    if not re.fullmatch(r"[0-6]-in-6|brawn|agility|mind|grit|d20|perception|ask", text):
        raise ValueError("it is a chance such as 2-in-6, a stat such as brawn, or d20, perception or ask")
    return text


DoorRoll = Annotated[str, lowered, _door_roll]


class DoorRules(Section):
    force_time: Length = rule("Forcing a door (ours)")
    listen_time: Length = rule("Listening at a door (ours)")
    pick_time: Length = rule("Picking a lock (ours)")
    force: DoorRoll = rule("The roll to force a door: a chance such as 2-in-6, a score to check, d20 or ask (ours)")
    listen: DoorRoll = rule("The roll to listen, written in the same way (ours)")
    dc: Small = rule("The DC of a door that has none of its own (ours)")
