"""Encounters, fights and rewards."""

import re
from collections.abc import Iterable

from crawltracker.language.grammar import Verb
from crawltracker.language.kinds import KINDS, Kind, known, named, number, one_of
from crawltracker.rules.dungeon.movement import UNDER_WATER
from crawltracker.rules.monsters.names import singular_of
from crawltracker.rules.monsters.records import MOST_FOES
from crawltracker.rules.refusal import Refusal, quoted, unknown
from crawltracker.rules.ruleset.fights import band_words
from crawltracker.rules.stocking.treasure import TYPES
from crawltracker.rules.text import capitalised, clean, match, one_line
from crawltracker.session.dungeon import stocking
from crawltracker.session.encounters import bestiary, editing, first_sight, joining, meeting, sites
from crawltracker.session.records.encounters import Targets
from crawltracker.session.rewards import experience, haul, town
from crawltracker.session.state import State

_NUMBERS = re.compile(r"#?([0-9]{1,6})(?:[-–]([0-9]{1,6}))?")


def _foe_numbers(text: str, state: State) -> list[int]:
    """A range may have gaps in it, where foes were removed."""
    numbers: list[int] = []
    for word in text.split():
        found = _NUMBERS.fullmatch(word)
        if not found:
            raise Refusal(f"{quoted(word)} is not a foe's number; write them like 2, 1,3 or 1-4.")
        low, high = sorted((int(found[1]), int(found[2] or found[1])))
        numbers += [low] if low == high else [n for n in sites.site_at(state).numbers if low <= n <= high] or [low]
    return numbers


def _targets(text: str, state: State) -> Targets:
    foes: list[int] = []
    members: list[str] = []
    names = {member.name.casefold(): member.name for member in state.party.members}
    for part in filter(None, map(str.strip, one_line(text).split(",")[: 2 * MOST_FOES])):
        word = part.casefold()
        if _NUMBERS.fullmatch(part.split()[0]) and (word not in names or word.isdecimal()):
            foes += _foe_numbers(part, state)
        elif word in names:
            members.append(names[word])
        elif word == "party" or (word == "all" and not sites.standing(state)):
            members += [member.name for member in state.party.present]
        else:
            foes += _foes_called(part, state)
    if not foes and not members:
        raise Refusal(f"{quoted(text)} names nobody who is here.")
    return Targets(tuple(dict.fromkeys(foes)), tuple(dict.fromkeys(members)))


def _targets_before_stats(text: str, state: State) -> Targets:
    """Only commas part these, since a stat line may begin with a number: `1 8 HP, 14 STR`."""
    if re.search(r"[0-9]\s+#?[0-9]", text):
        raise Refusal(f"Part the foes' numbers in {quoted(text)} with commas, as in 1,3.")
    return _targets(text, state)


def _foes_called(name: str, state: State) -> list[int]:
    """`all`, a plural such as `goblins`, or a name that only one foe who is up has."""
    site, up = sites.site_at(state), sites.standing(state)
    if name.casefold() in ("all", "foes"):
        return [foe.number for foe in up]
    foes = [foe for foe in up if sites.name_of(site, foe).casefold() == name.casefold()] or sites.of_kind(state, name)
    if not foes:
        raise unknown("member or foe", name, (*_target_names(state), *(sites.name_of(site, foe) for foe in up)))
    if len(foes) > 1 and singular_of(name) == name:
        raise Refusal(f"{quoted(name)} fits {len(foes)} foes; give their numbers, such as {foes[0].number}.")
    return [foe.number for foe in foes]


def _target_names(state: State) -> Iterable[str]:
    return (member.name for member in state.party.present)


def _monster_names(state: State) -> Iterable[str]:
    return map(capitalised, sites.bestiary(state).names())


def _monsters_starting(begun: str, state: State) -> Iterable[str]:
    """Completes the name after a count."""
    count = re.match(r"(?:[0-9d+-]*[0-9] )?", begun)
    before = count[0] if count else ""
    start = begun[len(before) :].casefold()
    return (before + name for name in _monster_names(state) if name.casefold().startswith(start))


def _reaction(text: str, state: State) -> int | str:
    if re.match(r"[+\-−]?[0-9]", text):
        return int(KINDS["N"].read(text, state))
    return match("reaction", text, band_words(state.rules.reaction.results))


def _distance(text: str, state: State) -> int | str:
    if text[0].isdigit():
        return int(KINDS["FEET"].read(text, state))
    bands = state.rules.distance.bands
    words = band_words(bands) if bands else ()
    return match("distance or terrain", text, (*words, *state.rules.terrain, *UNDER_WATER))


def _coins(text: str, state: State) -> tuple[float, bool]:
    amount = number("an amount of coin", -1e9, 1e9, whole=False, unit=re.escape(state.rules.coins.unit.lower()))
    return amount.read(text, state), not text[0].isdigit()


KINDS.update(
    FOES=Kind(lambda text, state: clean(text), "4 goblins, or a stat line", _monster_names, look_up=_monsters_starting),
    STATS=Kind(lambda text, state: clean(text), "AC 13, hp 7, ML 8", blank=""),
    MONSTER=named("", _monster_names),
    TARGETS=Kind(_targets, "2, or 1,3 or 1-4, all, or members", _target_names, numeric=True),
    NUMBERS=Kind(_targets_before_stats, "2, or 1,3 or 1-4, or all", numeric=True),
    REACTION=Kind(_reaction, "+1, or your ruling", lambda state: band_words(state.rules.reaction.results)),
    SURPRISED=one_of("side", first_sight.SURPRISED),
    DISTANCE=Kind(_distance, "feet, a terrain, or clear, dim or murky water"),
    LOOT=Kind(lambda text, state: clean(text), "300 sp, 2d6x10 gp, a comb [cursed] worth 25 gp"),
    PRICE=Kind(lambda text, state: clean(text), "50, or 300 sp"),
    TREASURE=known("treasure type", lambda state: TYPES),
    WON=named("its number or words", lambda state: (loot.text for loot in haul.finds(state))),
    AWARD=number("an amount of experience", -100_000_000, 100_000_000, unit="xp"),
    COINS=Kind(_coins, "500, or -20", numeric=True),
)

BY_HEADING = {
    "Encounters": [
        Verb("encounter [TERRAIN] [staging=STAGING]", meeting.meet, "Have an encounter now", "forest"),
        Verb("encounter give WHO", meeting.hand_over, "Hand the encounter to a member's group", "Bo"),
        Verb("reaction [ruling:REACTION]", first_sight.reaction, "Roll the foes' reaction, or set it", "+1"),
        Verb("surprise [who:SURPRISED]", first_sight.surprise, "Roll surprise, or say who is surprised"),
        Verb("distance [ruling:DISTANCE]", first_sight.distance, "Roll how far off the foes are, or set it"),
        Verb("hear [NOISE]", first_sight.hear, "Roll how far off two groups hear each other", "quiet"),
    ],
    "Foes": [
        Verb("foe text:FOES [room=ROOM]", joining.add, "Add foes here, or to another room", "4 goblins"),
        Verb(
            "stock [ROOM] [again]",
            stocking.stock,
            "Roll what this room, all empty rooms or the cleared ones hold",
            "all",
        ),
        Verb("foe from-text", joining.take_offered, "Add the monsters that this room's text gives"),
        Verb(
            "foe from-result TEXT", joining.take_from_result, "Add the monsters in a table's result", "2 wolves, asleep"
        ),
        Verb("foe stats targets:NUMBERS STATS", editing.set_stats, "Give a kind of foe its numbers", "1 AC 13, hp 7"),
        Verb("foe hp TARGETS hp:NUMBER", editing.set_hit_points, "Correct foes' hit points", "1 6"),
        Verb("foe rename TARGETS to to:NAME", editing.rename, "Give a foe a name of its own", "1 to Snag"),
        Verb("foe remove TARGETS", editing.remove, "Remove foes, for no experience", "2"),
        Verb("foe clear [room=ROOM]", editing.clear, "Remove all of a room's foes and stock"),
        Verb("foe save TARGETS", bestiary.save, "Save a foe's stat line to the bestiary", "1"),
        Verb("monster add text:STATS", bestiary.add_monster, "Add a monster to the bestiary", "Vat imp, AC 7, HD 1"),
        Verb(
            "monster edit name:MONSTER [to=NAME] [stats=STATS] [notes=PROSE]",
            bestiary.edit_monster,
            "Change a monster in the bestiary",
            "Orc stats=AC 5, HD 2",
        ),
        Verb("monster remove name:MONSTER", bestiary.remove_monster, "Remove a monster from the bestiary", "Lime eel"),
        Verb("share foes", editing.share_names, "Show the players these foes' names", on=True),
        Verb("unshare foes", editing.share_names, "Hide these foes' names from the players", on=False),
    ],
    "Loot and town": [
        Verb("loot text:LOOT", haul.add, "Add treasure to the haul", "300 sp, 2d6x10 gp, a comb worth 25 gp"),
        Verb("loot found", haul.take_offered, "Add the treasure that has been found in this room"),
        Verb("loot type letter:TREASURE [times=NUMBER]", haul.roll_type, "Roll a B/X treasure type", "C"),
        Verb("loot edit find:WON to to:LOOT", haul.edit, "Correct a find in the haul", "1 to 200 sp"),
        Verb("loot value find:WON to value:PRICE", haul.set_value, "Say what a find is worth", "1 to 50"),
        Verb("loot remove find:WON", haul.remove, "Take a find out of the haul", "1"),
        Verb("haul xp xp:AWARD", haul.set_experience, "Correct the foes' experience in the haul", "40"),
        Verb("bank", experience.bank, "Bank the haul and share out its experience"),
        Verb("bank set amount:COINS", experience.set_banked, "Correct or spend what is banked", "500"),
        Verb("xp xp:AWARD [who:MEMBERS]", experience.award, "Give experience to members", "100 Ada"),
        Verb("town [DAYS]", town.stay, "Pass days in town", "7"),
    ],
}
