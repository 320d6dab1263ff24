"""The rules for foes' attacks and saves, and for what wounds do."""

from typing import Literal

from crawltracker.rules.ruleset.values import LengthOrOff, Notation, Section, Small, rule


class AttackRules(Section):
    descending_ac: bool = rule("A member's AC of 9 or less is descending, and counts as 19 less that")
    double_on_20: bool = rule("A 20 to hit doubles the damage dice")
    highest_only: bool = rule("Of several attacks on one target, only the highest die counts")
    least_damage: Small = rule("The least damage that a foe's hit deals")


class SaveRules(Section):
    test: Literal["table", "dc", "under"] = rule(
        "table: a d20 must reach one of five numbers; dc: a d20 and an ability must reach a DC; under: a d20 must "
        "not pass STR, DEX or WIL"
    )
    naturals: bool = rule("In a save that is rolled under a score, a 20 always fails and a 1 always succeeds")

    def is_under(self, face: int, score: int) -> bool:
        """Whether a d20 makes a save that is rolled under a score."""
        return face == 1 if self.naturals and face in (1, 20) else face <= score

    @property
    def kinds(self) -> tuple[str, ...]:
        return {
            "table": ("death", "wands", "paralysis", "breath", "spells"),
            "dc": ("str", "dex", "con", "int", "wis", "cha"),
            "under": ("str", "dex", "wil"),
        }[self.test]


class WoundRules(Section):
    at_zero: Literal["down", "saves", "timer", "strength"] = rule(
        "What becomes of a member at 0 hit points: down, saves, timer or strength"
    )
    timer: Notation = rule("The rounds that a dying member has, before Constitution is added")
    untended: LengthOrOff = rule("How soon critical damage kills if nobody tends it; or off")
    critical_kills_foes: bool = rule("A foe that fails its save against critical damage is dead")
    concentration: bool = rule("Damage to someone who is concentrating names the save to keep it")


class FlightRules(Section):
    chase: bool = rule("Fleeing says whether the foes can keep up")
    distracted: Small = rule("The chance in 6 that dropped food or treasure stops a chase")
