"""Every kind of event and step, by the name under which it is saved.

A class joins its family when its module is imported, so each module that declares one is imported here.
"""

# ruff: noqa: F401

import crawltracker.session.danger.events
import crawltracker.session.dungeon.doors
import crawltracker.session.dungeon.events
import crawltracker.session.dungeon.measured
import crawltracker.session.dungeon.moves
import crawltracker.session.dungeon.stocking
import crawltracker.session.encounters.combat.fights
import crawltracker.session.encounters.events
import crawltracker.session.harm.events
import crawltracker.session.hirelings
import crawltracker.session.house_rules
import crawltracker.session.lights.events
import crawltracker.session.notes
import crawltracker.session.party.events
import crawltracker.session.party.resting
import crawltracker.session.prep.importing
import crawltracker.session.rewards.events
import crawltracker.session.rewards.town
import crawltracker.session.supplies
import crawltracker.session.tables.roller
import crawltracker.session.tables.tables
import crawltracker.session.time.events
import crawltracker.session.time.turns
import crawltracker.session.timers
import crawltracker.session.wilderness.days
import crawltracker.session.wilderness.events
import crawltracker.session.wilderness.hexes
import crawltracker.session.wilderness.journeys
import crawltracker.session.wilderness.tracking
from crawltracker.session.events import Event
from crawltracker.session.steps import Step

EVENTS = Event.kinds
STEPS = Step.kinds
