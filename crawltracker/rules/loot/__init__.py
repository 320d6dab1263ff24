"""Loot as a GM says it: `300 sp, 2d6x10 gp, 3 garnets worth 50 gp each, a jade comb [cursed] (25 gp), a map`.

`prices` reads amounts of coin, `lots` works out what one find is worth, `finds` reads a typed list of finds, and
`prose` looks for them in a room's text. A find that can be read in two ways has no worth, and the GM is asked for one.
"""

from crawltracker.rules.loot.finds import Find, coins_words, loot_items, read_loot, without_secrets
from crawltracker.rules.loot.prose import Mention, find_loot, mentions

__all__ = ["Find", "Mention", "coins_words", "find_loot", "loot_items", "mentions", "read_loot", "without_secrets"]
