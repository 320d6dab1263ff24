"""The rules for meeting monsters, for attacks, saves and wounds, and for being rewarded."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from crawltracker.rules.monsters.records import ABILITIES, SAVES, BookName
from crawltracker.rules.ruleset.values import Die, LengthOrOff, Name, Notation, Section, Small, Words, rule

_BAND = re.compile(r"(?:to )?(\d{1,4})(?: ?[-–] ?(\d{1,4})|\+)?:? (\S.*)")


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
        return {"table": SAVES, "dc": ABILITIES, "under": ("str", "dex", "wil")}[self.test]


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


def _bands(text: str) -> list[tuple[int, str]]:
    """The highest total of each band, and its word."""
    found = [_BAND.fullmatch(part.strip()) for part in text.split(",")]
    if not all(found):
        raise ValueError("write each result after its totals, as in 2-6 hostile, 7-12 friendly")
    return sorted((int(band[2] or band[1]), band[3]) for band in found if band)


def band_of(total: int, text: str) -> str:
    """A total past either end takes the nearest band."""
    bands = _bands(text)
    return next((word for highest, word in bands if total <= highest), bands[-1][1])


def band_words(text: str) -> list[str]:
    return [word for _, word in _bands(text)]


def _checked(text: str) -> str:
    _bands(text)
    return text


def _checked_or_none(text: str) -> str:
    return "" if text.lower() in ("", "none") else _checked(text)


Rate = Annotated[float, Meta(ge=0, le=10_000)]


class FoeRules(Section):
    hit_die: Die = rule("The die of a monster's hit dice, where its stat line names none")
    roll_hp: bool = rule("Roll hit points even where a stat line gives them beside its hit dice")
    classic_numbers: bool = rule("The built-in monsters are those of B/X, whatever foes.monsters says")
    monsters: BookName = rule(
        "The built-in monsters: srd, cairn, mausritter, classic, ascending (B/X, ascending AC) or names (no numbers)"
    )
    classic_wanderers: bool = rule("A dungeon with no table of encounters uses the built-in one for the level (ours)")
    lairs: bool = rule(
        "Foes in rooms roll surprise and reaction, offer their treasure, and heal and remember between visits"
    )
    armor_soaks: bool = rule("Attacks always hit, and Armor comes off their damage")
    damage_to_strength: bool = rule("Damage past 0 HP comes off a foe's STR, and it dies at 0 STR")

    @property
    def book(self) -> BookName:
        return "classic" if self.classic_numbers else self.monsters


class DistanceRules(Section):
    dice: Notation = rule("How far off an encounter is, in feet; outdoors the terrain's dice are used")
    bands: Annotated[Words, str, _checked_or_none] = rule(
        "Words in place of feet, such as 1 close, 2-4 near, 5-6 far; or none"
    )


class ReactionRules(Section):
    on: bool = rule("Roll the monsters' reaction with each encounter, and not only when asked")
    dice: Notation = rule("The reaction roll")
    results: Annotated[Words, str, _checked] = rule("What each total of the reaction roll means")


class InitiativeRules(Section):
    order: Literal["sides", "each", "none"] = rule(
        "sides: a die for each side; each: a die for each member and each kind of foe; none: no roll"
    )
    die: Die = rule("The initiative die; the highest goes first")
    every_round: bool = rule("Roll initiative again each round")
    surprise_hinders: bool = rule("Where each has their own initiative, the surprised roll twice and take the lower")


class MoraleRules(Section):
    test: Literal["score", "will", "wisdom", "none"] = rule(
        "Foes break on a roll over their morale score, over their WIL, or under the DC with Wisdom added"
    )
    dice: Notation = rule("The morale roll")
    dc: Small = rule("What a Wisdom test of morale must reach")
    at_first_death: bool = rule("Morale is due when the first foe dies")
    at_half: bool = rule("Morale is due when half of the foes are down")
    at_each_loss: bool = rule("Morale is due whenever a foe flees or falls")
    at_critical: bool = rule("Morale is due when a foe first takes critical damage")
    alone: Literal["never", "half_hp", "no_hp"] = rule(
        "When morale is due for a foe that fights alone: never, half_hp or no_hp"
    )
    fearless: Small = rule("A morale score that never checks; 0 for none")
    passes: Small = rule("Foes that have passed this many checks fight to the end; 0 for no such limit")


class CoinRules(Section):
    unit: Name = rule("The coin that treasure is counted in")
    pp: Rate = rule("What a platinum piece is worth")
    gp: Rate = rule("What a gold piece is worth")
    ep: Rate = rule("What an electrum piece is worth")
    sp: Rate = rule("What a silver piece is worth")
    cp: Rate = rule("What a copper piece is worth")

    @property
    def rates(self) -> dict[str, float]:
        return {self.unit.lower(): 1, "pp": self.pp, "gp": self.gp, "ep": self.ep, "sp": self.sp, "cp": self.cp}


class ExperienceRules(Section):
    per_coin: Rate = rule("Experience for each coin's worth of treasure that is banked")
    monsters: bool = rule("Dead and defeated foes are worth experience")
    hireling_share: Annotated[float, Meta(ge=0, le=1)] = rule("How much of a share a hireling keeps")
