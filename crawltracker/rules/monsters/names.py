"""Monsters' names in the singular and the plural."""

import re

_IRREGULAR = {
    "man": "men", "mouse": "mice", "louse": "lice", "goose": "geese", "ox": "oxen", "child": "children",
    "wolf": "wolves", "elf": "elves", "dwarf": "dwarves", "thief": "thieves", "calf": "calves", "wife": "wives",
    "fungus": "fungi", "cyclops": "cyclopes", "succubus": "succubi", "incubus": "incubi", "larva": "larvae",
    "homunculus": "homunculi", "magus": "magi", "person": "people", "hoof": "hooves", "tooth": "teeth",
}  # fmt: skip
_ALWAYS_THE_SAME = ("folk", "fish", "sheep", "deer", "dead", "spawn", "kin", "drow", "duergar", "vermin", "swine")
_ONLY_LOOK_IRREGULAR = ("human", "shaman", "caiman", "talisman", "fox", "box", "specimen", "omen")
_KEEP_THEIR_IE = ("zombie", "pixie", "nixie", "brownie", "faerie", "genie", "kelpie", "selkie", "valkyrie")
# The noun of "Eye of Terror" or "Rat, Giant" is not its last word.
_AFTER_THE_NOUN = re.compile(r"(?: (?:of|in|from|with) |, | \(|-at-|-o'?-).*", re.I | re.S)


def _around_noun(name: str) -> tuple[str, str]:
    rest = _AFTER_THE_NOUN.search(name)
    return (name[: rest.start()], rest[0]) if rest else (name, "")


def _with_ending(noun: str, old: str, new: str) -> str:
    """Keeps the case of the first letter that changes place, as from Wolf to Wolves."""
    stem = noun[: len(noun) - len(old)]
    return stem + (new.capitalize() if noun[len(stem) :][:1].isupper() else new)


def plural_of(name: str) -> str:
    noun, rest = _around_noun(name)
    lower = noun.lower()
    if lower.endswith(_ALWAYS_THE_SAME) or not lower[-1:].isalpha() or singular_of(noun) != noun:
        return name
    if not lower.endswith(_ONLY_LOOK_IRREGULAR):
        for one, many in _IRREGULAR.items():
            if lower.endswith(one):
                return _with_ending(noun, one, many) + rest
    if re.search("[^aeiou]y$", lower):
        return f"{noun[:-1]}ies{rest}"
    return noun + ("es" if lower.endswith(("s", "x", "z", "ch", "sh")) else "s") + rest


def singular_of(name: str) -> str:
    noun, rest = _around_noun(name)
    lower = noun.lower()
    if lower.endswith(_ONLY_LOOK_IRREGULAR) or lower.endswith(("ss", "us", "is", "cyclops", "ceros", "'s", "slice")):
        return name
    for one, many in _IRREGULAR.items():
        if lower.endswith(many):
            return _with_ending(noun, many, one) + rest
    if lower.endswith("ies") and not lower[:-1].endswith(_KEEP_THEIR_IE):
        return f"{noun[:-3]}y{rest}"
    if lower.endswith(("sses", "xes", "ches", "shes", "puses", "mantises")):
        return noun[:-2] + rest
    return noun[:-1] + rest if lower.endswith("s") and len(lower) > 2 else name


def counted(count: int | str, name: str) -> str:
    """As in a sentence: "4 vat imps", "1 Orc Shaman". A name with no capital past its first is a common noun."""
    name = re.sub(r"^(?:an?|the) ", "", name, flags=re.I)
    if name[:1].isdigit():
        return f"{count} × {name}"  # Or the count would run into "1st Level Warrior".
    if str(count) != "1":
        name = plural_of(name)
    return f"{count} {name if name[1:] != name[1:].lower() else name.lower()}"
