"""What a heading names: a place, a level or the wandering monsters."""

import re

from crawltracker.importers.text import titles

WANDERING = re.compile(r"\bwandering\b|\brandom (?:\w+ )?(?:encounter|monster|happening)|\bencounter table", re.I)
_FOR_CHARACTERS = re.compile(r"character|adventure|player|spell|party|\bPCs?\b", re.I)
_PLACE = re.compile(
    r"\b(?:outside|exterior|approach|landing|ledge|shaft|chasm|ravine|crevasse|abyss|well|cistern|fountain|spring"
    r"|lake|river|stream|falls|waterfall|ford|shore|beach|island|dock|pier|quay|wharf|harbou?r|cove|deck|hold|cabin"
    r"|den|nest|aerie|eyrie|warren|burrow|hive|roost|kennel|stable|pen|sty|coop|barn|shed|mill|smithy|foundry|furnace"
    r"|kiln|larder|buttery|scullery|bakery|brewery|refectory|mess|dormitory|bunker|bath|latrine|privy|closet|store"
    r"|warehouse|treasury|archive|office|observatory|scriptorium|vestry|sacristy|cloister|belfry|sanctuary|altar|fane"
    r"|mausoleum|sepulch(?:re|er)|grave|graveyard|cemetery|barrow|jail|gaol|oubliette|arena|theat(?:re|er)|parlou?r"
    r"|lounge|lobby|atrium|alcove|niche|nook|balcony|terrace|porch|portico|roof|rooftop|battlement|rampart|wall|turret"
    r"|keep|moat|yard|garden|orchard|grove|glade|clearing|forest|wood|thicket|swamp|marsh|bog|field|battlefield|camp"
    r"|campsite|village|inn|tavern|shop|market|square|house|hut|cottage|lodge|ruin|post|outpost|junction|crossroad"
    r"|crossing|intersection|maze|labyrinth|path|trail|road|ramp|step|arch|archway|portal|gateway|doorway|mouth|hollow"
    r"|summit|peak|cliff|pass|valley|gorge|quarry|dump|midden|nursery|infirmary|menagerie|museum|conservatory|exit"
    r"|greenhouse|lab|suite|boudoir|solar|undercroft|rotunda|court|plaza|street|alley|lookout|overlook"
    r"|dead end)(?:e?s)?\b",
    re.I,
)


def is_a_place(name: str) -> bool:
    return titles.names_a_place(name) or bool(_PLACE.search(name[:80]))


def level_named(heading: str) -> int | None:
    """None also for "An adventure for level 3"."""
    return None if _FOR_CHARACTERS.search(heading) or WANDERING.search(heading) else titles.level_number(heading)
