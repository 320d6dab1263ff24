"""How GMs title their rooms and levels."""

import re
import unicodedata
from typing import NamedTuple

ROOM_WORD = r"(?:room|area|location|chamber|zone|rm\.?|raum|salle|pièce|sala|stanza|habitación)"
NUMBER = r"(?:[a-z]{1,2}-?)?\d{1,5}(?:[.-]\d{1,3})?[a-z]?"
_GAP = r"(?: ?[.:)\]|–—-]+ ?| |_|$)"
_FIRST = re.compile(rf"\W{{0,3}}?(?:(?P<word>{ROOM_WORD})[ _-]?)?[#(\[]?(?P<number>{NUMBER}){_GAP}(?P<name>.*)", re.I)
_LETTER = re.compile(rf"(?:(?P<word>(?i:{ROOM_WORD})) )?(?P<number>[A-Z])(?:(?:[.:)]| [–—-]) (?P<name>.*))?")
_ROMAN = re.compile(rf"(?:(?P<word>(?i:{ROOM_WORD})) )?(?P<number>[IVX]{{2,7}})(?:(?:[.:)]| [–—-]) (?P<name>.*))?")
_SPELLED = re.compile(rf"({ROOM_WORD}) ([a-z]{{3,9}})\b(?!-)", re.I)
_LAST = re.compile(rf"(?P<name>.*?)[ ,:(\[|–—-]{{1,4}}(?P<word>{ROOM_WORD}) ?#?(?P<number>{NUMBER})[)\]]?", re.I)
_IN_BRACKETS = re.compile(r"(?P<name>.*) \((?P<word>)#?(?P<number>[A-Z]?\d{1,3}[a-z]?)\)")
_TWIN = re.compile(rf"(?:&|and) (?P<number>{NUMBER}){_GAP}(?P<name>.*)", re.I)  # What follows the 3 in "3 & 4. Cells".
_PAIRED = re.compile(r"^(\d{1,3})(?:, ?|/)(?=\d{1,3}[.:)]? )")
_ORDINAL = re.compile(
    r"\d+(?:st|nd|rd|th)\b|\d+d\d|\d{4}-\d|\d+-\d+-\d|\d+(?: ?[-–] ?\d+|\+)? (?:players?|pcs?|characters?)\b", re.I
)
_STOREY = r"(?:level|floor|lvl|layer|deck)"
_PLACES = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
_COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_NUMBERS = [*_COUNTS, "ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"]
_LEVEL = re.compile(
    rf"\b{_STOREY}[ _-]?(\d{{1,3}}|{'|'.join(_COUNTS)})\b"
    rf"|\b(?:(\d{{1,2}})(?:st|nd|rd|th)|({'|'.join(_PLACES)})) {_STOREY}\b",
    re.I,
)
_PLACE_NOUN = re.compile(
    r"(?:room|chamber|\bhall(?:way)?|cave(?:rn)?|crypt|tomb|vault|corridor|passage|tunnel|entrance|entry|foyer"
    r"|stair(?:case|well)?|vestibule|ossuary|catacomb|workshop|forge"
    r"|cellar|\bcell|kitchen|library|armou?ry|barrack"
    r"|shrine|chapel|sanctum|lair|galler(?:y|ie)|\bwing|dungeon|basement|attic|\bloft|\bnave|temple|\bmine|sewer|\bpit|\bpool|bridge|gate(?:house)?"
    r"|courtyard|tower|quarter|\bstudy|laboratory|prison|grotto|pantry|storage|throne|\bdoor)s?\b",
    re.I,
)
_KEY_SECTION = re.compile(
    r"\b(?:rooms|locations|areas|chambers|key|keyed|(?:room|area|location) (?:descr|detail|list)\w*)\b", re.I
)
_CAST = re.compile(r"\b(?:monsters|creatures|bestiary|characters|factions|people|items|treasures|spells)$", re.I)
_CHAPTER = re.compile(
    r"\b(?:intro(?:duction)?|overview|summary|background|format|template|legend|notes|appendix|credits|conclusion"
    r"|contents|hooks?|rumou?rs|npcs|stat blocks?|general features|wandering|random|aftermath|licen[cs]e|how to)\b"
    r"|^(?:the )?maps?$",
    re.I,
)


class Title(NamedTuple):
    """A room's heading, parted into its printed number and its name."""

    number: str  # Empty if the room has none.
    name: str
    worded: bool = False  # It says "Room" or the like, so it is no chapter or step.


def numbered(text: str) -> Title | None:
    """Read `1. Hall`, `A1 – Hall`, `Room 1: Hall`, `Hall - Room 1`, a bare `1` and their like."""
    if len(text) > 200 or _ORDINAL.match(text):
        return None
    text = _in_digits(text)
    for form in (_FIRST, _LETTER, _ROMAN, _LAST, _IN_BRACKETS):
        if found := form.fullmatch(text):
            name = re.sub(r"^\(([^()]*)\)$", r"\1", (found["name"] or "").strip(" _:.–—-"))
            if twin := _TWIN.fullmatch(name):
                name = f"{twin['name']} (and {twin['number']})".strip()
            return Title(tidy_number(found["number"]), name, bool(found["word"]))
    return None


def _in_digits(text: str) -> str:
    """`Room One`, `①` and a keycap emoji are numbers too, and `5, 6` is a pair as `5 & 6` is."""
    if (spelled := _SPELLED.match(text)) and spelled[2].lower() in _NUMBERS:
        return f"{spelled[1]} {_NUMBERS.index(spelled[2].lower()) + 1}{text[spelled.end() :]}"
    if "①" <= text[:1] <= "⑳":
        return f"{unicodedata.numeric(text[0]):.0f} {text[1:].lstrip()}"
    return _PAIRED.sub(r"\1 & ", text.replace("\ufe0f\u20e3", ""))


def tidy_number(number: str) -> str:
    """Take off leading zeros, since `01` and `1` are the same room."""
    return re.sub(r"^0+(?=\d)", "", number)


def level_number(text: str) -> int | None:
    """Read the level from words such as "Level 2" or "Second floor", or give None."""
    found = _LEVEL.search(text[:200])
    if not found:
        return None
    word = (found[1] or found[2] or found[3]).casefold()
    if word.isdecimal():
        return int(word)
    return next((n for n, both in enumerate(zip(_COUNTS, _PLACES, strict=True), 1) if word in both), None)


def names_a_place(name: str) -> bool:
    """Whether a name holds a word such as "hall" or "crypt"."""
    return bool(_PLACE_NOUN.search(name[:80]))


def ends_in_a_place(name: str) -> bool:
    """True of "First Floor Hall", and not of "Tower, level 1" or "Level 2: The Caves"."""
    return names_a_place(name.rpartition(" ")[2]) and not re.search(r"[:–—-]", name)


def is_a_cast(heading: str) -> bool:
    """True of a chapter of people or things, as "New monsters" is, and not of "Treasure Vault"."""
    return bool(_CAST.search(heading)) and not names_a_place(heading)


def sound_like_rooms(names: list[str]) -> bool:
    """Whether enough of these names are places for the whole list to be a key."""
    places = sum(map(names_a_place, names))
    return places >= 2 and places * 3 >= len(names)


def announces_rooms(heading: str) -> bool:
    """Whether a heading says that rooms follow, as "Locations" does and "Key items" does not."""
    return bool(_KEY_SECTION.search(heading)) and not re.search(r"\bkey (?!loc|area|room|to\b)\w", heading, re.I)


def is_only_a_chapter(name: str) -> bool:
    """True of "Credits" and "Appendix A", and not of "Hall of Legend"."""
    return bool(_CHAPTER.match(name)) and len(name.split()) <= 3 and not names_a_place(name)


def is_chapter(heading: str) -> bool:
    """Whether a heading holds a word such as "introduction" or "appendix"."""
    return bool(_CHAPTER.search(heading))
