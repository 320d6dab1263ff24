"""Adding to the campaign's own bestiary, and changing it."""

from crawltracker.rules import limits
from crawltracker.rules.monsters.bestiary import Bestiary, completed
from crawltracker.rules.monsters.lines import read_band
from crawltracker.rules.monsters.records import MOST_MONSTERS, Monster
from crawltracker.rules.monsters.stats import read_stats
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, unknown
from crawltracker.session.encounters import sites
from crawltracker.session.events import Prepared, Unprepared
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import Targets


def _keep(play: Play, monster: Monster) -> None:
    key, bestiary = monster.name.casefold(), play.state.bestiary
    if key not in bestiary:
        limits.at_most(MOST_MONSTERS, len(bestiary) + 1, "monsters in a bestiary")
    play.put(key, monster)


def fill_in(play: Play, typed: Monster, kind: Monster) -> None:
    """Keep those typed numbers that the bestiary lacks, so that a tougher goblin today does not change all goblins."""
    known = sites.bestiary(play.state).named(kind.name)
    if known is None:
        _keep(play, replace(kind, stats=typed.stats))
    elif (filled := completed(known, replace(typed, name=known.name))) != replace(
        completed(known, known), stats=filled.stats
    ):
        _keep(play, filled)


def save(play: Play, targets: Targets) -> None:
    """Copy these foes' stat lines into the campaign's bestiary."""
    for kind in dict.fromkeys(sites.kind_of(play.state, foe) for foe in sites.foes_among(play.state, targets)):
        _keep(play, kind)
        play.log(Prepared(what=f"the monster {kind.name}"))


def add_monster(play: Play, text: str) -> None:
    """Add a monster from its stat line, in place of any of the same name."""
    monster = read_band(text, Bestiary(book="names")).monster
    _keep(play, monster)
    play.log(Prepared(what=f"the monster {monster.name}"))


def _own(play: Play, name: str) -> Monster:
    if name.casefold() not in play.state.bestiary:
        raise unknown(
            "monster of the campaign's own called", name, (each.name for each in play.state.bestiary.values())
        )
    return play.state.bestiary[name.casefold()]


def edit_monster(play: Play, name: str, to: str = "", stats: str | None = None, notes: str | None = None) -> None:
    """Change a monster. A built-in one that is edited becomes the campaign's own."""
    old = sites.bestiary(play.state).named(name) or _own(play, name)
    if to and to.casefold() != old.name.casefold() and to.casefold() in play.state.bestiary:
        raise Refusal(f"There is a monster {to} already.")
    new = old if stats is None or stats == old.stats else read_stats(old.name, stats)
    new = replace(new, specials=new.specials or old.specials, undead=new.undead or old.undead)
    if old.name.casefold() in play.state.bestiary:
        play.remove(Monster, old.name.casefold())
    _keep(play, replace(new, name=to or old.name, notes=old.notes if notes is None else notes))
    play.log(Prepared(what=f"the monster {to or old.name}"))


def remove_monster(play: Play, name: str) -> None:
    monster = _own(play, name)
    play.remove(Monster, monster.name.casefold())
    play.log(Unprepared(what=f"the monster {monster.name}"))
