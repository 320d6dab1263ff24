"""Correcting the foes that are here, and the campaign's own bestiary, which keeps their numbers for the next time."""

from crawltracker.rules import limits
from crawltracker.rules.monsters.bestiary import Bestiary, completed
from crawltracker.rules.monsters.lines import Band, read_band
from crawltracker.rules.monsters.records import MOST_MONSTERS, Monster
from crawltracker.rules.monsters.stats import read_stats
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, quoted, unknown
from crawltracker.session.encounters import joining, sites
from crawltracker.session.encounters.combat import fights
from crawltracker.session.encounters.events import FoesChanged
from crawltracker.session.events import Prepared, SharingChanged, Unprepared
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import Targets


def rename(play: Play, targets: Targets, to: str) -> None:
    foes = sites.foes_among(play.state, targets)
    sites.put_foes(play, (replace(foe, name=to) for foe in foes))
    play.log(FoesChanged(who=sites.called(sites.site_at(play.state), foes), how=f"now called {to}"))


def share_names(play: Play, on: bool) -> None:
    """Show or hide the names of the foes that are here now. Any that come later stay unnamed."""
    foes = sites.foes_at(play.state)
    if not foes:
        raise Refusal("There are no foes here.")
    sites.put_foes(play, (replace(foe, named=on) for foe in foes if foe.named != on))
    play.log(SharingChanged(what="the names of these foes", on=on))


def remove(play: Play, targets: Targets) -> None:
    """Remove foes as if they had never been there, so they are worth no experience."""
    foes = sites.foes_among(play.state, targets)
    play.log(Unprepared(what=sites.called(sites.site_at(play.state), foes)))
    sites.remove_foes(play, foes)
    fights.settle(play)


def clear(play: Play, room: str = "") -> None:
    """Remove all the foes here or in another room, together with that room's stock."""
    state = play.state
    there = state.index_of(play.underground()).require(room) if room else state.room
    key = sites.room_key(play.underground(), there.key) if there else sites.key_here(state)
    foes = sites.foes_at(state, key)
    if not foes and not (there and there.foes):
        raise Refusal("There are no foes there." if room else "There are no foes here.")
    sites.remove_foes(play, foes, key)
    if there and there.foes:
        play.edit_rooms(play.underground(), replace(there, foes=()))
        sites.put_site(play, replace(sites.site_at(play.state, key), met=()), key)
    play.log(Unprepared(what=f"the foes in {there.title}" if there else "the foes"))
    if key == sites.key_here(state):
        fights.settle(play)


def set_hit_points(play: Play, targets: Targets, hp: int) -> None:
    foes = sites.foes_among(play.state, targets)
    changed = (
        replace(foe, hp=hp, max_hp=max(hp, foe.max_hp or 0), damage=0, state="up", fell_earlier=False) for foe in foes
    )
    sites.put_foes(play, changed)
    play.log(FoesChanged(who=sites.called(sites.site_at(play.state), foes), how=f"{hp} hp"))


def set_stats(play: Play, targets: Targets, stats: str) -> None:
    """Give a kind of foe its numbers. They also go into the bestiary, so that they are typed only once."""
    typed = read_stats("", stats)
    if typed == Monster(name="", stats=stats):
        raise Refusal(f"No numbers can be read from {quoted(stats)}; write them like AC 13, hp 7, ML 8.")
    for index in dict.fromkeys(foe.kind for foe in sites.foes_among(play.state, targets)):
        site = sites.site_at(play.state)
        old = site.kinds[index]
        kind = replace(completed(typed, old), stats=f"{stats}\n{old.stats}".strip())
        if not typed.challenge and old.challenge:
            kind = replace(kind, challenge=old.challenge, xp=old.xp if typed.xp is None else typed.xp)
        _give_numbers(play, index, kind, anew=typed.hp is not None or bool(typed.hit_dice))
        _fill_in_the_bestiary(play, typed, kind)
        play.log(FoesChanged(who=kind.name, how=stats))
    fights.settle(play)


def look_up_missing_numbers(play: Play) -> None:
    """Foes here that have only a name take their numbers, if the rules or the bestiary have come to know it."""
    for index in dict.fromkeys(foe.kind for foe in sites.standing(play.state)):
        old = sites.site_at(play.state).kinds[index]
        known = None if old.stats else sites.bestiary(play.state).named(old.name)
        if known and known.stats:
            _give_numbers(play, index, known, anew=True)
            play.log(FoesChanged(who=old.name, how="now with the bestiary's numbers"))
    fights.settle(play)


def _give_numbers(play: Play, index: int, kind: Monster, anew: bool) -> None:
    """With `anew` they get hit points too, less the damage that each has taken so far."""
    site, changed = sites.site_at(play.state), []
    sites.put_site(play, replace(site, kinds=(*site.kinds[:index], kind, *site.kinds[index + 1 :])))
    for foe in sites.standing(play.state):
        if foe.kind != index:
            continue
        foe = replace(foe, strength=kind.strength if foe.strength is None else foe.strength)
        if anew and (most := joining.hit_points(play.state, Band(kind), 0, play.draw_for_foes)):
            hp = max(0, most - foe.damage - ((foe.max_hp or 0) - (foe.hp or 0)))
            foe = replace(foe, hp=hp, max_hp=most, damage=0, state="up" if hp else "dead")
        changed.append(foe)
    sites.put_foes(play, changed)


def _keep_monster(play: Play, monster: Monster) -> None:
    key, bestiary = monster.name.casefold(), play.state.bestiary
    if key not in bestiary:
        limits.at_most(MOST_MONSTERS, len(bestiary) + 1, "monsters in a bestiary")
    play.put(key, monster)


def _fill_in_the_bestiary(play: Play, typed: Monster, kind: Monster) -> None:
    """Keep those typed numbers that the bestiary lacks, so that a tougher goblin today does not change all goblins."""
    known = sites.bestiary(play.state).named(kind.name)
    if known is None:
        _keep_monster(play, replace(kind, stats=typed.stats))
    elif (filled := completed(known, replace(typed, name=known.name))) != replace(
        completed(known, known), stats=filled.stats
    ):
        _keep_monster(play, filled)


def save_monsters(play: Play, targets: Targets) -> None:
    """Copy these foes' stat lines into the campaign's bestiary."""
    for kind in dict.fromkeys(sites.kind_of(play.state, foe) for foe in sites.foes_among(play.state, targets)):
        _keep_monster(play, kind)
        play.log(Prepared(what=f"the monster {kind.name}"))


def add_monster(play: Play, text: str) -> None:
    """Add a monster from its stat line, in place of any of the same name."""
    monster = read_band(text, Bestiary(book="names")).monster
    _keep_monster(play, monster)
    play.log(Prepared(what=f"the monster {monster.name}"))


def _own_monster(play: Play, name: str) -> Monster:
    if name.casefold() not in play.state.bestiary:
        raise unknown(
            "monster of the campaign's own called", name, (each.name for each in play.state.bestiary.values())
        )
    return play.state.bestiary[name.casefold()]


def edit_monster(play: Play, name: str, to: str = "", stats: str | None = None, notes: str | None = None) -> None:
    """Change a monster. A built-in one that is edited becomes the campaign's own."""
    old = sites.bestiary(play.state).named(name) or _own_monster(play, name)
    if to and to.casefold() != old.name.casefold() and to.casefold() in play.state.bestiary:
        raise Refusal(f"There is a monster {to} already.")
    new = old if stats is None or stats == old.stats else read_stats(old.name, stats)
    new = replace(new, specials=new.specials or old.specials, undead=new.undead or old.undead)
    if old.name.casefold() in play.state.bestiary:
        play.remove(Monster, old.name.casefold())
    _keep_monster(play, replace(new, name=to or old.name, notes=old.notes if notes is None else notes))
    play.log(Prepared(what=f"the monster {to or old.name}"))


def remove_monster(play: Play, name: str) -> None:
    monster = _own_monster(play, name)
    play.remove(Monster, monster.name.casefold())
    play.log(Unprepared(what=f"the monster {monster.name}"))
