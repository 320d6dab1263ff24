"""What is now kept about dungeons and rooms is worked out from what happened.

That is the order in which they were entered, the passages walked, each room as it was imported, and which of its exits
were only guessed from prose.
"""

from collections import Counter

from crawltracker.rules import read_aloud
from crawltracker.storage.upgrades.rewriting import Json
from crawltracker.storage.upgrades.to_format_2.action import OldAction

_PROSE = ("Markdown key", "folder")  # The forms of import whose exits were guesses.


class Dungeons:
    def __init__(self) -> None:
        self._place: tuple[str | None, str | None] = None, None
        self._dungeons: dict[str, Json] = {}
        self._entered: dict[str, int] = {}
        self._filed_descriptions: dict[str, str] = {}
        self._removed: dict[str, list[Json]] = {}
        # The rest are keyed by `dungeon/room`. Rooms and visits are held as version 1.0.0 wrote them.
        self._rooms: dict[str, Json] = {}
        self._filed: dict[str, Json] = {}
        self._guesses: dict[str, list[Json]] = {}
        self._visits: dict[str, Json] = {}
        self._numbers: dict[str, int] = {}
        self._rooms_entered: Counter[str] = Counter()
        self._walked: dict[str, list[str]] = {}

    def upgrade(self, action: OldAction) -> None:
        imported = next((entry["facts"] for entry in action.logged("imported")), None)
        self._upgrade_dungeons(action, imported)
        rooms = self._note_rooms(action, imported)
        visits = self._note_visits(action)
        for key in visits:
            action.put("visits", key, self._visit(key))
        for key in rooms | {key for key in visits if self._guesses.get(key)}:
            action.put("rooms", key, self._room(key))

    def _upgrade_dungeons(self, action: OldAction, imported: Json | None) -> None:
        _apply(self._dungeons, action.changed("dungeons"))
        changed = set(action.changed("dungeons")) | self._note_removed_rooms(action, imported)
        inside = (action.value("delve") or {}).get("dungeon")
        if inside and inside not in self._entered:
            self._entered[inside] = len(self._entered) + 1
            changed.add(inside)
        for number in changed & self._dungeons.keys():
            dungeon = dict(self._dungeons[number])
            if imported:
                self._filed_descriptions[number] = dungeon.get("description", "")
            dungeon["filed_description"] = self._filed_descriptions.get(number, "")
            dungeon["removed"] = self._removed.get(number, [])
            if number in self._entered:
                dungeon |= {"entered": self._entered[number], "discovered": True}
            action.put("dungeons", number, dungeon)

    def _note_removed_rooms(self, action: OldAction, imported: Json | None) -> set[str]:
        """A room that the GM removed stays out when its file is imported again. Gives the dungeons that change."""
        changed = set()
        for number in list(self._removed):
            if number not in self._dungeons:
                del self._removed[number]
        for key, room in action.changed("rooms").items():
            number = key.partition("/")[0]
            if room is None and not imported and key in self._filed and number in self._dungeons:
                trace = {field: self._filed[key].get(field, "") for field in ("key", "name", "description")}
                self._removed.setdefault(number, []).append(trace)
                changed.add(number)
            elif room and imported and self._removed.pop(number, None):  # That version's import brought them back.
                changed.add(number)
        return changed

    def _note_rooms(self, action: OldAction, imported: Json | None) -> set[str]:
        changed = action.changed("rooms")
        _apply(self._rooms, changed)
        for key, room in changed.items():
            if room is None:
                self._filed.pop(key, None)
                self._guesses.pop(key, None)
            elif imported and room.get("imported"):
                self._filed[key] = room
                exits = room.get("exits", ()) if imported["form"] in _PROSE else ()
                self._guesses[key] = [way for way in exits if way.get("imported")]
        return set(changed)

    def _note_visits(self, action: OldAction) -> set[str]:
        changed = set(action.changed("visits"))
        _apply(self._visits, action.changed("visits"))
        arrivals = []
        for entry in action.logged("moved", "entered"):
            dungeon, room = entry.get("dungeon"), entry.get("place")
            if entry["kind"] == "moved":
                arrivals.append(f"{dungeon}/{room}")
                left_dungeon, left = self._place
                if left_dungeon == dungeon and left and room and left != room:
                    changed |= self._walk(f"{dungeon}/{left}", room) | self._walk(f"{dungeon}/{room}", left)
            self._place = dungeon, room
        if "delve" in action.changes:
            delve = action.value("delve") or {}
            self._place = delve.get("dungeon"), delve.get("room")
        for key in (*arrivals, *sorted(changed)):
            self._number(key)
        for key, room in action.changed("rooms").items():
            if room is None:
                changed |= self._forget_passages_to(key)
        return changed

    def _walk(self, key: str, to: str) -> set[str]:
        walked = self._walked.setdefault(key, [])
        if to in walked:
            return set()
        walked.append(to)
        return {key}

    def _forget_passages_to(self, key: str) -> set[str]:
        dungeon, _, room = key.partition("/")
        neighbours = {f"{dungeon}/{other}" for other in self._walked.pop(key, ())} & self._walked.keys()
        for neighbour in neighbours:
            self._walked[neighbour].remove(room)
        return neighbours

    def _number(self, key: str) -> None:
        if self._visits.get(key, {}).get("state", "unvisited") == "unvisited":
            self._numbers.pop(key, None)
        elif key not in self._numbers:
            dungeon = key.partition("/")[0]
            self._rooms_entered[dungeon] += 1
            self._numbers[key] = self._rooms_entered[dungeon]

    def _visit(self, key: str) -> Json | None:
        if key not in self._visits:
            return None
        visit: Json = self._visits[key] | {"number": self._numbers.get(key, 0), "walked": self._walked.get(key, [])}
        if "text_shared" in visit:  # It was the whole key, with the GM's comments.
            visit["text_shared"] = read_aloud.whole(visit["text_shared"])
        return visit

    def _room(self, key: str) -> Json | None:
        if key not in self._rooms:
            return None
        guesses = self._guesses.get(key, [])
        used = {*self._walked.get(key, ()), *self._visits.get(key, {}).get("doors", ())}
        room = _with_guesses(self._rooms[key], [way for way in guesses if way.get("to") not in used])
        if key in self._filed and (filed := _with_guesses(self._filed[key], guesses)) != room:
            return room | {"filed": filed}
        return room


def _apply(values: dict[str, Json], changes: dict[str, Json | None]) -> None:
    for key, value in changes.items():
        if value is None:
            values.pop(key, None)
        else:
            values[key] = value


def _with_guesses(room: Json, guesses: list[Json]) -> Json:
    if not guesses:
        return room
    return room | {"exits": [way | {"guessed": True} if way in guesses else way for way in room.get("exits", ())]}
