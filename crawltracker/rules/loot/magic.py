"""Magic items in a sentence.

item = bonus arms | arms bonus                +1 shortsword, chain mail +2
     | vessel "of" power                      potion of healing, Ring of Fire Resistance
     | ("magic" | "enchanted") thing
"""

from crawltracker.rules.monsters.labels import labels
from crawltracker.rules.monsters.names import singular_of
from crawltracker.rules.tokens import Cursor, words

_ARMS = (
    "sword", "axe", "bow", "mail", "hammer", "dagger", "mace", "spear", "shield", "armor", "armour", "arrow", "bolt",
    "staff", "flail", "club", "sling", "rapier", "scimitar", "halberd", "blade", "plate", "javelin",
)  # fmt: skip
_ALWAYS_MAGIC = words("potion scroll wand elixir philter philtre")
# "A ring of mushrooms" is no magic item, so these need a capital or a well-known power.
_MAYBE_MAGIC = words(
    "ring staff rod cloak boot amulet bag helm gauntlet girdle belt horn oil dust rope bracer necklace"
)
_POWERS = words("protection invisibility holding healing striking speed levitation elvenkind regeneration wishes")
_NOT_POWERS = words("a an the some parchment paper vellum")
_SMALL_WORDS = words("from to of")


def magic_items(sentence: str) -> list[str]:
    """Their names. A stat line's weapons are left out, since a bonus there is the bonus to hit."""
    stats = next((label for label in labels(sentence) if label.key in ("ac", "hit_dice", "attacks")), None)
    cursor, names = Cursor(sentence[: stats.start] if stats else sentence), []
    while cursor:
        start = cursor.at
        if cursor.peek().kind in ("word", "mark") and _item(cursor):
            counted = start > 0 and cursor.tokens[start - 1].kind == "number" and cursor.tokens[start].kind == "word"
            names.append(cursor.since(start - counted))
        else:
            cursor.at = start + 1
    return names


def _item(cursor: Cursor) -> bool:
    if _bonus(cursor):
        return _one_of_the_next(cursor, _ARMS)
    word = cursor.next().text
    if word in ("magic", "magical", "enchanted", "spell"):
        return _one_of_the_next(cursor, (*_ARMS, *_ALWAYS_MAGIC, "ring", "amulet", "cloak"))
    if word in _POWERS and cursor.take("potion", "potions"):
        return True
    if singular_of(word).endswith(_ARMS) and _bonus(cursor):
        return not cursor.looks_at("(", "<dice>") and cursor.peek().text != "to"
    is_named = cursor.peek(1).text in _POWERS or (cursor.written(-1).istitle() and cursor.written(1).istitle())
    is_magic = singular_of(word) in _ALWAYS_MAGIC or (singular_of(word) in _MAYBE_MAGIC and is_named)
    return is_magic and cursor.peek(1).text not in _NOT_POWERS and bool(cursor.take("of")) and _power(cursor)


def _bonus(cursor: Cursor) -> bool:
    return cursor.peek(1).text in ("1", "2", "3", "4", "5") and cursor.touches(1) and cursor.take_all("+", "<number>")


def _one_of_the_next(cursor: Cursor, nouns: tuple[str, ...]) -> bool:
    """Pass a noun that ends as one of these does, with at most one word before it."""
    for _ in range(2):
        word = cursor.take_kind("word")
        if not word or word.text in ("to", "with", "on", "for", "and", "or"):
            break
        if singular_of(word.text).endswith(nouns):
            return cursor.peek().text != "class"
    return False


def _power(cursor: Cursor) -> bool:
    """Pass one word, and the rest of a name in capitals such as "Stone to Flesh"."""
    if not cursor.take_kind("word"):
        return False
    if cursor.written(-1).islower() and cursor.peek().text.endswith(("ing", "ance", "strength", "breath", "form")):
        cursor.next()
    while cursor.written().istitle() or (cursor.peek().text in _SMALL_WORDS and cursor.written(1).istitle()):
        cursor.next()
    return True
