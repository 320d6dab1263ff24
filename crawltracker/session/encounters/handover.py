"""Handing an encounter to another group of a split party."""

from crawltracker.rules import limits
from crawltracker.rules.monsters.records import MOST_FOES
from crawltracker.rules.refusal import Refusal
from crawltracker.session.encounters import first_sight, initiative, sites
from crawltracker.session.encounters.combat import conditions, fights
from crawltracker.session.encounters.events import FoesHere
from crawltracker.session.party import groups
from crawltracker.session.play import Play


def hand_over(play: Play, who: str) -> None:
    """The wanderers here meet another group instead, and play turns to it."""
    before = play.state
    if play.active(who).group == before.party.group:
        raise Refusal(f"{who} is in the group that has this encounter.")
    site = sites.site_at(before)
    wanderers = [foe for foe in sites.standing(before) if not foe.stays]
    if not wanderers and before.encounter.at != before.clock.elapsed:
        raise Refusal("There is no encounter to hand over; foes that were stocked or fought stay where they are.")
    sites.remove_foes(play, wanderers)
    fights.settle(play)
    groups.turn_to(play, who)
    limits.at_most(MOST_FOES, len(sites.site_at(play.state).numbers) + len(wanderers), "foes in a place")
    moved = sites.add_foes(play, [(site.kinds[foe.kind], foe) for foe in wanderers])
    conditions.carry_over(play, before, {old.number: new.number for old, new in zip(wanderers, moved, strict=True)})
    if play.state.clock.rounds is None:
        play.set(encounter=before.encounter)
        first_sight.set_surprised(play, first_sight.who_is_surprised(before))
    initiative.take_in_newcomers(play)
    if moved:
        play.log(FoesHere(foes=sites.roster(site, wanderers)))
