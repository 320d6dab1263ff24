"""Correcting the foes that are here: their names, numbers and presence."""

from crawltracker.rules.monsters.bestiary import completed
from crawltracker.rules.monsters.lines import Band
from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.monsters.stats import read_stats
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.session.encounters import bestiary, joining, sites
from crawltracker.session.encounters.combat import fights
from crawltracker.session.encounters.events import FoesChanged
from crawltracker.session.events import SharingChanged, Unprepared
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
        bestiary.fill_in(play, typed, kind)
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
