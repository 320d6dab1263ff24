"""Monsters by name: the campaign's own first, and then the built-in ones."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import asdict

from crawltracker.rules.monsters.books import shelf
from crawltracker.rules.monsters.books.entries import data_file, key_of
from crawltracker.rules.monsters.experience import experience
from crawltracker.rules.monsters.names import singular_of
from crawltracker.rules.monsters.records import BookName, Monster
from crawltracker.rules.record import replace

_SHORTEST_START = 2


class Bestiary:
    """Finds monsters by name. `own` is keyed by casefolded name, and the book is not read until a name is looked up.

    A `wary` bestiary is for prose that may name no monster. It passes over built-in names that are everyday words.
    """

    def __init__(
        self, own: Mapping[str, Monster] | None = None, book: BookName = "classic", *, wary: bool = False
    ) -> None:
        self._own, self._book, self.wary = own or {}, book, wary
        self._looked_up: dict[str, Monster | None] = {}  # A search through prose asks for the same words often.

    def named(self, name: str) -> Monster | None:
        """In any case, singular or plural; "giant rats" also finds "Rat, Giant"."""
        if name not in self._looked_up:
            self._looked_up[name] = self._look_up(name)
        return self._looked_up[name]

    def _look_up(self, name: str) -> Monster | None:
        spellings = list(_spellings(name))
        for find in (self._own_with_morale, self._built_in):
            for spelling in spellings:
                if monster := find(spelling):
                    return monster
        return None

    def _own_with_morale(self, name: str) -> Monster | None:
        """A module's short stat line seldom gives morale, and its orcs are as brave as the book's."""
        own = self._own.get(name)
        if own and own.morale is None and self._book == "classic" and (known := shelf.book(self._book).get(name)):
            return replace(own, morale=known.morale)
        return own

    def _built_in(self, name: str) -> Monster | None:
        if self.wary and name in data_file("classic")["everyday"]:
            return None
        monster = shelf.book(self._book).get(name)
        # The campaign's own Goblin Warrior replaces the book's under its old name too.
        return monster and self._own.get(monster.name.casefold(), monster)

    def starting(self, start: str) -> Monster | None:
        """The one monster that starts so. "gob" is Goblin even where there is a Goblin Boss.

        The campaign's own are tried first, then the commonest, and then the whole book.
        """
        start = start.casefold()
        if len(start) < _SHORTEST_START:
            return None
        book = shelf.book(self._book)
        for names in (self._own, map(str.casefold, data_file("classic")["lines"]), (*book.monsters, *book.aliases)):
            if keys := [key for key in names if key.startswith(start)]:
                shortest = min(keys, key=len)
                unique = all(key == shortest or key.startswith((f"{shortest} ", f"{shortest},")) for key in keys)
                return self.named(shortest) if unique else None
        return None

    def names(self) -> list[str]:
        """Every monster's name in lower case, in order. Unlike the monsters, these are quick to list."""
        own = set(map(key_of, self._own))
        return sorted((*self._own, *(key for key in shelf.book(self._book).monsters if key not in own)))


def _spellings(name: str) -> Iterator[str]:
    typed = " ".join(name.casefold().split())
    bare = re.sub(r"^(?:an?|the) ", "", typed)
    for each in (typed, bare, singular_of(bare), bare.removesuffix("s"), bare.removesuffix("es"), f"{bare}s"):
        yield each
        first, _, rest = each.partition(" ")
        if rest:
            yield f"{rest} {first[:-1]}" if first.endswith(",") else f"{rest}, {first}"


def completed(monster: Monster, known: Monster) -> Monster:
    """The monster with what its own line lacks taken from the known one. Its own size outweighs the known one's."""
    given = {field: value for field, value in asdict(monster).items() if value not in (None, "", ())}
    filled = replace(known, **given)
    is_whole = monster.ac and (monster.hit_dice or monster.hp is not None)
    if is_whole:
        filled = replace(filled, stats=monster.stats)
    elif monster.stats and known.stats and monster.stats != known.stats:
        filled = replace(filled, stats=f"{monster.stats}\n{known.stats}")
    # What goes by hit dice must follow the line's own, and not be copied from a smaller monster.
    if monster.hit_dice:
        filled = replace(filled, hp=monster.hp)
    if monster.hit_dice or monster.challenge:
        filled = replace(filled, xp=experience(monster), challenge=monster.challenge)
    if monster.saves_as is not None or _size(monster) not in ("", _size(known)):
        filled = replace(filled, attack_bonus=monster.attack_bonus, saves=monster.saves)
    else:
        filled = replace(filled, saves=tuple((dict(known.saves) | dict(monster.saves)).items()))
    return replace(filled, name=known.name, undead=monster.undead or known.undead)


def _size(monster: Monster) -> str:
    """Its hit dice, in games where they set its attacks and saves."""
    return "" if "d" in monster.hit_dice else monster.hit_dice.rstrip("*")
