"""The GM's map of a dungeon, built from the state. The players' map is in `views/players/map.py`."""

from crawltracker.rules.dungeon.plans import Plan
from crawltracker.session.dungeon import secrets
from crawltracker.session.encounters import stock
from crawltracker.session.records.room_index import RoomIndex
from crawltracker.session.state import State
from crawltracker.views.identity_cache import identity_cache
from crawltracker.views.maps import in_play
from crawltracker.views.maps.cells import Sign
from crawltracker.views.maps.dungeon_map import FOES, LIGHT, SECRETS, DungeonMap, initials


@identity_cache(2)
def _up_to_date(plan: Plan, index: RoomIndex) -> Plan:
    return in_play.with_added_rooms(in_play.with_edited_doors(plan, index.rooms), index.rooms)


def gm_map(state: State, dungeon: str) -> DungeonMap:
    index, plan = state.index_of(dungeon), state.plans.get(dungeon)
    lit = {light.room for light in state.lights if light.holder is None and light.dungeon == dungeon}

    def signs(key: str) -> list[Sign]:
        room = index.rooms[key]
        present = [FOES] if stock.has_foes(state, dungeon, room) else []
        if room.secrets and not all(secrets.known(state, dungeon, room, secret) for secret in room.secrets):
            present.append(SECRETS)
        if key in lit:
            present.append(LIGHT)
        return present

    is_inside = dungeon == state.delve.dungeon
    return DungeonMap(
        index=index,
        visits=state.visits.get(dungeon, {}),
        plan=_up_to_date(plan, index) if plan else None,
        here=state.delve.room if is_inside else None,
        others={
            group.room: initials([member.name for member in state.party.in_group(group.number)])
            for group in state.groups
            if is_inside and group.room
        },
        signs=signs,
    )
