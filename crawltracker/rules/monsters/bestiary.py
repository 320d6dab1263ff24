"""Monsters by name: the campaign's own first, and then the classic ones."""

import re
from collections.abc import Iterator, Mapping

from crawltracker.rules.monsters.classics import classics
from crawltracker.rules.monsters.experience import experience
from crawltracker.rules.monsters.names import singular_of
from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.record import replace

_SHORTEST_START = 2


class Bestiary:
    """`own` is keyed by casefolded name. Without `classic_numbers`, the classic monsters lend only their names."""

    def __init__(self, own: Mapping[str, Monster] | None = None, *, classic_numbers: bool = True) -> None:
        self._own = own or {}
        self._classic_numbers = classic_numbers
        self._looked_up: dict[str, Monster | None] = {}  # A search through prose asks for the same words often.

    def named(self, name: str) -> Monster | None:
        """In any case, singular or plural; "giant rats" also finds "Rat, Giant"."""
        if name not in self._looked_up:
            self._looked_up[name] = self._look_up(name)
        return self._looked_up[name]

    def _look_up(self, name: str) -> Monster | None:
        spellings = list(_spellings(name))
        for monsters in (self._own, classics()):
            for spelling in spellings:
                if spelling in monsters:
                    return self._as_played(monsters[spelling])
        return None

    def starting(self, start: str) -> Monster | None:
        """The one monster that starts so. "gob" is Goblin even where there is a Goblin Boss."""
        start = start.casefold()
        if len(start) < _SHORTEST_START:
            return None
        for monsters in (self._own, classics()):
            if keys := [key for key in monsters if key.startswith(start)]:
                shortest = min(keys, key=len)
                unique = all(key == shortest or key.startswith((f"{shortest} ", f"{shortest},")) for key in keys)
                return self._as_played(monsters[shortest]) if unique else None
        return None

    def all(self) -> list[Monster]:
        monsters = {key: self._as_played(each) for key, each in classics().items()} | dict(self._own)
        return [monsters[key] for key in sorted(monsters)]

    def _as_played(self, monster: Monster) -> Monster:
        if self._classic_numbers or monster is not classics().get(monster.name.casefold()):
            return monster
        return Monster(name=monster.name, notes=monster.notes)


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
    sized = bool(monster.hit_dice or monster.challenge)
    whole = monster.ac and (monster.hit_dice or monster.hp is not None)
    return replace(
        monster,
        name=known.name,
        stats=monster.stats if whole else _both(monster.stats, known.stats),
        notes=monster.notes or known.notes,
        ac=monster.ac or known.ac,
        hit_dice=monster.hit_dice or known.hit_dice,
        hp=monster.hp if monster.hit_dice else _either(monster.hp, known.hp),
        morale=_either(monster.morale, known.morale),
        xp=experience(monster) if sized else _either(monster.xp, known.xp),
        challenge=monster.challenge if sized else known.challenge,
        initiative=_either(monster.initiative, known.initiative),
        armor=_either(monster.armor, known.armor),
        strength=_either(monster.strength, known.strength),
        will=_either(monster.will, known.will),
        wisdom=_either(monster.wisdom, known.wisdom),
    )


def _either(own: int | None, known: int | None) -> int | None:
    return known if own is None else own


def _both(own: str, known: str) -> str:
    return f"{own}\n{known}" if own and known and own != known else own or known
