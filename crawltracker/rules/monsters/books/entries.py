"""What every book of monsters shares: its shape, our own tables of data, and attacks as a stat line words them."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any, NamedTuple

from crawltracker.rules.monsters.records import Attack, Monster

type Json = dict[str, Any]


class Book(NamedTuple):
    """Monsters by key, each made when it is asked for, and the keys that other names stand for."""

    monsters: Mapping[str, Callable[[], Monster]]
    aliases: Mapping[str, str] = {}

    def get(self, name: str) -> Monster | None:
        key = key_of(name)
        make = self.monsters.get(self.aliases.get(key, key))
        return make() if make else None


def key_of(name: str) -> str:
    """A name in lower case, with spaces for hyphens, so that "Will-o'-Wisp" is found however it is typed."""
    return re.sub("['’]", "", name.casefold()).replace("-", " ")


@cache
def data_file(name: str) -> Json:
    return tomllib.loads(files("crawltracker").joinpath("data", "monsters", f"{name}.toml").read_text("utf-8"))


def attacks_words(attacks: Iterable[Attack]) -> str:
    """Such as "2 × claw (1d4), 1 × bite (1d6 + poison) or 1 × breath". A long effect is left out."""
    routines = groupby(attacks, key=lambda attack: attack.routine)
    return " or ".join(", ".join(map(_attack_words, routine)) for _, routine in routines) or "none"


def _attack_words(attack: Attack) -> str:
    bonus = "" if attack.bonus is None else f" {attack.bonus:+}"
    effect = attack.effect if len(attack.effect.split()) <= 3 else ""
    harm = " + ".join(filter(None, (attack.damage, effect)))
    return f"{attack.count} × {attack.name}{bonus}" + (f" ({harm})" if harm else "")
