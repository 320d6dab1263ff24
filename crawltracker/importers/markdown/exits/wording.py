"""What the words about one passage say of its kind, its direction and its DC."""

import re

from crawltracker.rules.dungeon.rooms import Exit, ExitKind, direction_named

PASSAGE = (
    r"(?:(?:trap ?)?door(?:way)?|arch(?:way)?|passage(?:way)?|corridor|hall(?:way)?|tunnel|stair(?:case|way|well)?"
    r"|steps|ladder|exit|path|chute|shaft|ramp|slide|gate(?:way)?|portcullis|hatch|opening|crawl(?:way|space)"
    r"|crack|crevice|fissure|hole|bridge|portal|grate|entrance|way|panel|rope|lift|elevator)(?:e?s)?"
)
_COMPASS = r"(?:north|south)(?:[- ]?(?:east|west))?|east|west"
BEARING = rf"(?:(?i:\b(?:{_COMPASS})(?=(?:ern|ernmost|wards?)?\b))|\b(?:[NS][EW]|[NSEW])\b(?![-'’]))"
_BEARING = re.compile(BEARING)
# In "East → steps up to room 2", the GM has said which way out it is.
_LEADING_BEARING = re.compile(rf"\W*({BEARING})[*_ ]*(?:→|->|:|[–—-] )")
_TRAVEL = r"(?:lead|led|go|run|head|wind|slop|climb|spiral|continu|descend|drop|ris|tak)\w*"
# "Up" and "down" are directions only beside a passage or a verb of travel: not in "boarded up" or "down the hall".
_VERTICAL = re.compile(
    rf"(?:^\W*|\(|\b(?:{PASSAGE}|{_TRAVEL}|straight|back|steeply) )(up|down)(?:wards?|stairs)?\b"
    r"(?! (?:the|an?|this) (?!(?:\w+ )?(?:stair|steps|ladder|shaft|chute|well|rope)))",
    re.I,
)
_CLIMBS = re.compile(r"\b(?:(descend|drop)|ascend)(?:s|ing)?\b", re.I)
_COVER = (
    r"rug|carpet|tapestr(?:y|ies)|curtain|drape|book(?:case|shel\w+)|painting|portrait|mirror|flagstone|straw|mats?\b"
)
# A secret exit wins over a locked one, and so on down.
_KINDS: dict[ExitKind, re.Pattern[str]] = {
    "secret": re.compile(
        r"\b(?:secret(?:ly)?|hid(?:den|es?)|conceal(?:ed|s)?|illus(?:ory|ionary|ion)|disguised|camouflaged|invisible)\b"
        r"|\breveal(?:s|ing)?\b|\bloose (?:panel|stone|brick|board|flagstone)"
        rf"|\b(?:false|fake) (?:wall|floor|back)|\b(?:under(?:neath)?|beneath|behind) (?:\S+ ){{0,3}}(?:{_COVER})",
        re.I,
    ),
    "impassable": re.compile(r"\bimpassable\b", re.I),
    "locked": re.compile(
        r"(?<!not )(?<!n't )\b(?:(?:pad)?locked|barred|bolted|portcullis)\b|\b(?:requires|needs)\b.{0,40}\bkey\b", re.I
    ),
    "stuck": re.compile(r"(?<!not )\b(?:stuck|jammed|swollen|rusted shut)\b", re.I),
    "stairs": re.compile(r"\b(?:stair\w*|steps|ladder)\b", re.I),
    "door": re.compile(r"doors?\b|\b(?:gates?|hatch)\b", re.I),
}
DC = re.compile(r"\bDC:? ?(\d{1,2})\b", re.I)


def direction_in(words: str) -> str:
    """The direction that the words give, or "" if they give none or several."""
    if leading := _LEADING_BEARING.match(words):
        return direction_named(leading[1])
    if vertical := _VERTICAL.search(words):
        climbs = vertical[1].lower()
    elif verb := _CLIMBS.search(words):
        climbs = "down" if verb[1] else "up"
    else:
        climbs = ""
    bearings = list(dict.fromkeys(map(direction_named, _BEARING.findall(words))))
    if not climbs and len(walls := re.findall(rf"({BEARING})\w* wall", words)) == 1:
        return direction_named(walls[0])  # The way out of the room, wherever the passage turns then.
    travelled = re.search(rf"(?i:\b(?:{_TRAVEL}|opens?|exits?) (?:to the )?)({BEARING})(?!\w* (?:and|or) )", words)
    if travelled:
        return direction_named(travelled[1])
    # Stairs in the north corner that lead down go down.
    return climbs or (bearings[0] if len(bearings) == 1 else "")


def exit_from(key: str, words: str, note: str, guessed: bool) -> Exit:
    kind: ExitKind = next((kind for kind, sign in _KINDS.items() if sign.search(words)), "open")
    dc = DC.search(words) if kind in ("secret", "locked", "stuck") else None
    return Exit(
        to=key, direction=direction_in(words), kind=kind, note=note, dc=int(dc[1]) if dc else None, guessed=guessed
    )
