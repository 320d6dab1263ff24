"""Members were known by name, and are now known by id. Unfinished steps were of few kinds, with loose facts."""

from collections.abc import Iterable

from crawltracker.storage.upgrades.rewriting import Json
from crawltracker.storage.upgrades.to_format_2.action import OldAction


class Party:
    def __init__(self) -> None:
        self._by_number: dict[int, int] = {}  # A member's number stays through a renaming.
        self._by_name: dict[str, int] = {}
        self._last_id = 0
        self._in_vehicles: set[int] = set()  # The numbers of such stages.

    def upgrade(self, action: OldAction) -> None:
        if party := action.value("party"):
            self._party(party)
        for light in action.value("lights") or ():
            light["holder"] = self._by_name.get(light["holder"])
        if stages := action.value("stages"):
            self._in_vehicles = {stage["number"] for stage in stages if stage.get("vehicle")}
            for stage in stages:
                stage["navigator"] = self._by_name.get(stage.get("navigator", ""))
                stage["helper"] = self._by_name.get(stage.get("helper", ""))
                stage["foragers"] = self._ids(stage.get("foragers", ()))
        clock = action.value("clock")
        if clock and "unfinished" in clock:
            clock["unfinished"] = [self._step(step) for step in clock["unfinished"]]

    def _ids(self, names: Iterable[str]) -> list[int]:
        return [self._by_name[name] for name in names if name in self._by_name]

    def _party(self, party: Json) -> None:
        members = party.get("members", ())
        for member in members:
            if member["number"] not in self._by_number:
                self._last_id += 1
            member["id"] = self._by_number.get(member["number"], self._last_id)
        self._by_number = {member["number"]: member["id"] for member in members}
        self._by_name = {member["name"]: member["id"] for member in members}
        party["last_id"] = self._last_id
        for ranks in party.keys() & {"order", "default"}:
            party[ranks] = [self._ids(rank) for rank in party[ranks]]

    def _step(self, old: Json) -> Json:
        facts = old.pop("facts", {})
        then = facts.pop("then", None)
        step: Json = old | facts
        match old["kind"], then:
            case "rush", _:
                step |= {"kind": "move", "rush": True}
            case "wait", _ if old.get("action") == "delay":
                step["kind"] = "delay"
            case "measured", "explored":
                step["kind"] = "explore"
            case "measured", "traps":
                step |= {"kind": "trap_search", **step.pop("manner")}
            case "quick_search", _:
                step |= {"who": self._by_name.get(step["who"]), "edge": step.get("edge") or ""}
            case "march", "hex":
                step["kind"] = "hex_march"
            case "march", _:
                step |= {"kind": "leg", "riding": step["stage"] in self._in_vehicles}
            case "forage", _:
                totals = [(name, total) for name, total in step["totals"] if not name or name in self._by_name]
                step |= {
                    "who": self._ids(step["who"]),
                    "totals": [(self._by_name.get(name), total) for name, total in totals],
                }
        return step
