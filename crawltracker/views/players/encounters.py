"""What players may see of foes, fights and rewards."""

from crawltracker.session.encounters.events import Fought, Met
from crawltracker.views.players.listing import shown

shown(Met)
shown(Fought, "rounds", "seconds")
