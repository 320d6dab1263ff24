"""What a line's words show, whatever their style: a bullet, a key, statistics, a chapter, a place or a level."""

import re

from crawltracker.importers.text import titles

BULLET = re.compile(r"[•●○◦▪■□▶▷►▸‣◆◇♦❖✦➢➤→»∙·⁃] ?|[-–*+] (?=\D)|[-–*] (?=\d+d?\d* [a-z]{3})")
TICK_BOXES = re.compile(r"[☐□❏❑▢◻]{2}|^(?:HP )?\d+ [☐□❏❑▢◻]")  # For marking off a monster's hit points.
KEYED = re.compile(
    r"(?:(?i:room|area) )?[#(\[]?(?:[A-Z]{0,2}-?\d{1,3}(?:[.–-]\d{1,3})?[a-zA-Z]?|[A-Z](?=[.)]|$))"
    r"(?:(?P<mark>[.:)\]]| ?[–—-])(?: |$)| |$)"
)
CHAPTER = re.compile(
    r"(?:\d\.? )?(?:appendix|chapter|part \w+\b|conclu[sd]|aftermath|epilogue|credits|new (?:monsters|magic)|bestiary"
    r"|pre-?gen|handouts?\b|wrapping up|ending the|further adventures|afterword|worksheet|introduction|background"
    r"|rumou?rs|wandering monster|random encounter|encounters\b|(?:dungeon )?level (?:\d|one|two|three)\b(?! \w))",
    re.I,
)
ABILITIES = re.compile(r"STR(?: (?:DEX|CON|INT|WIS|CHA)){5}", re.I)
LISTED = re.compile(
    r"\b(?:rumou?rs?|wandering|random|encounter table|hooks?|legends|events|pre-?gen\w*|characters|questions|steps"
    r"|spells|magic items|changes|change ?log|versions?|footnotes|objectives|timeline|trinkets|names)\b",
    re.I,
)
STATISTICS = re.compile(
    r"(?:tiny|small|medium|large|huge|gargantuan) [\w ()]{3,40}, |\(?(?:AC|HD|HP|Armou?r Class)[:. ]{1,3}\d|\S+ HP\b"
    r"|(?:lawful|neutral|chaotic|unaligned)\b",
    re.I,
)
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
