"""Rules gain the keys that version 1.0.0 did not have."""

from collections.abc import Callable
from functools import cache

from msgspec import to_builtins

from crawltracker.rules.refusal import Refusal
from crawltracker.rules.ruleset import Ruleset, house_rules
from crawltracker.storage.errors import UnknownContent
from crawltracker.storage.upgrades.format_1.action import Json, OldAction

_BUILT_IN = ("revolver", "revolver-major", "bx", "5e")
_OPEN_TABLES = ("lights", "terrain")  # The GM may add rows of any name to these.
_UNSTATED = {"times.round": "6s"}  # What held under every ruleset, before it had a key.
_OLD_SURPRISE = 2


class Rules:
    def __init__(self, built_in: Callable[[str], Ruleset]) -> None:
        self._built_in = cache(lambda name: dict(house_rules.flattened(house_rules.as_written(built_in(name)))))
        self._chosen: set[str] = set()
        self._calamity: Json = {}
        self._switched_off = False

    def mend(self, action: OldAction) -> None:
        self._calamity = action.changed("calamity").get("", self._calamity) or {}
        was_switched_off = self._switched_off
        if rules := action.value("rules"):
            if action.logged("ruleset"):
                self._chosen.clear()
            self._chosen.update(entry["facts"]["key"] for entry in action.logged("rule"))
            old = {
                key: tuple(value) if isinstance(value, list) else value for key, value in house_rules.flattened(rules)
            }
            action.put("rules", "", self._filled(old))
            self._switched_off = old["name"] == "revolver" and not old["calamity.on"]
        if self._switched_off != was_switched_off or "calamity" in action.changes:
            action.put("calamity", "", self._calamity | {"switched_off": self._switched_off})

    def _filled(self, old: Json) -> Json:
        name = old["name"]
        if name in _BUILT_IN:
            base = self._built_in(name)
            key = "encounters.surprise"
            if name == "5e" and old[key] == _OLD_SURPRISE and key not in self._chosen:  # It is no rule of that game.
                old[key] = base[key]
        else:
            nearest = max(_BUILT_IN, key=lambda each: sum(self._built_in(each).get(key) == old[key] for key in old))
            base = self._built_in(nearest) | {"title": name[:200], "summary": ""}
        if any(key not in base and key.partition(".")[0] not in _OPEN_TABLES for key in old):
            raise UnknownContent
        try:
            filled: Json = to_builtins(house_rules.overridden(base | _UNSTATED | old, {}))
        except Refusal as impossible:
            raise ValueError(impossible) from None
        return filled
