"""The map of a dungeon for the GM, from the state, and for the players, from their view alone."""

from crawltracker.rules.dungeon.plans import Plan
from crawltracker.session.dungeon import secrets
from crawltracker.session.encounters import stock
from crawltracker.session.records.room_index import RoomIndex
from crawltracker.session.state import State
from crawltracker.views.maps import in_play
from crawltracker.views.maps.cells import Sign
from crawltracker.views.maps.dungeon_map import FOES, LIGHT, SECRETS, DungeonMap
from crawltracker.views.maps.identity_cache import identity_cache
from crawltracker.views.players import Shared


@identity_cache(2)
def _up_to_date(plan: Plan, index: RoomIndex) -> Plan:
    return in_play.with_added_rooms(in_play.with_edited_doors(plan, index.rooms), index.rooms)


def _initials(names: list[str]) -> str:
    """Enough to tell one group from another: "Ad" for Ada alone, and "Ad+" for Ada and others."""
    first = names[0][:2] if names else "?"
    return f"{first}+" if len(names) > 1 else first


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
            group.room: _initials([member.name for member in state.party.in_group(group.number)])
            for group in state.groups
            if is_inside and group.room
        },
        signs=signs,
    )


def players_map(view: Shared, dungeon: str) -> DungeonMap:
    is_inside = dungeon == view.dungeon
    lit = {light.room for light in view.lights if light.holder is None and light.dungeon == dungeon}
    return DungeonMap(
        index=view.rooms.get(dungeon) or RoomIndex(),
        visits=view.visits.get(dungeon, {}),
        plan=view.plans.get(dungeon),
        here=view.room if is_inside else None,
        others={
            group.room: _initials(list(group.members))
            for group in view.groups
            if is_inside and group.room and not group.present
        },
        signs=lambda key: [LIGHT] if key in lit else [],
        for_players=True,
    )
