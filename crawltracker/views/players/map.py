"""The players' map of a dungeon, built from their view alone."""

from crawltracker.session.records.room_index import RoomIndex
from crawltracker.views.maps.dungeon_map import LIGHT, DungeonMap, initials
from crawltracker.views.players.view import Shared


def players_map(view: Shared, dungeon: str) -> DungeonMap:
    is_inside = dungeon == view.dungeon
    lit = {light.room for light in view.lights if light.holder is None and light.dungeon == dungeon}
    return DungeonMap(
        index=view.rooms.get(dungeon) or RoomIndex(),
        visits=view.visits.get(dungeon, {}),
        plan=view.plans.get(dungeon),
        here=view.room if is_inside else None,
        others={
            group.room: initials(list(group.members))
            for group in view.groups
            if is_inside and group.room and not group.present
        },
        signs=lambda key: [LIGHT] if key in lit else [],
        for_players=True,
    )
