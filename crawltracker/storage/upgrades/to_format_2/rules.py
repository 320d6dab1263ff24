"""Lengths of time become seconds, and the rules gain the keys that version 1.0.0 did not have.

`rulesets.json` holds the four rulesets of version 1.0.0 as version 2.0.0 saved them.
"""

from pathlib import Path

from msgspec import json

from crawltracker.rules.durations import fixed_seconds
from crawltracker.storage.upgrades.rewriting import Json, with_missing_keys
from crawltracker.storage.upgrades.to_format_2.action import OldAction

_OLD_SURPRISE = 2


class Rules:
    def __init__(self) -> None:
        self._built_in: dict[str, Json] = json.decode(Path(__file__).with_name("rulesets.json").read_bytes())
        self._house_rules: set[str] = set()
        self._calamity: Json = {}
        self._switched_off = False

    def upgrade(self, action: OldAction) -> None:
        self._calamity = action.changed("calamity").get("", self._calamity) or {}
        was_switched_off = self._switched_off
        if rules := action.value("rules"):
            if action.logged("ruleset"):
                self._house_rules.clear()
            self._house_rules.update(entry["facts"]["key"] for entry in action.logged("rule"))
            action.put("rules", "", self._upgraded(rules))
            self._switched_off = rules["name"] == "revolver" and not rules["calamity"]["on"]
        if self._switched_off != was_switched_off or "calamity" in action.changes:
            action.put("calamity", "", self._calamity | {"switched_off": self._switched_off})

    def _upgraded(self, rules: Json) -> Json:
        name = rules["name"]
        lengths = [("times", key) for key in rules["times"]]
        for section, key in (*lengths, ("check", "every"), ("encounters", "every"), ("rest", "reminder")):
            rules[section][key] = 0 if rules[section][key] == "off" else fixed_seconds(rules[section][key])
        rules["times"]["round"] = 6  # This held under every ruleset, before it had a key.
        if name not in self._built_in:
            rules |= {"title": name[:200], "summary": ""}
        has_old_default = rules["encounters"]["surprise"] == _OLD_SURPRISE
        if name == "5e" and has_old_default and "encounters.surprise" not in self._house_rules:
            rules["encounters"]["surprise"] = 0  # That game has no surprise die.
        most_similar = max(self._built_in.values(), key=lambda each: _values_in_common(rules, each))
        return with_missing_keys(rules, self._built_in.get(name, most_similar))


def _values_in_common(ours: object, theirs: object) -> int:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return sum(_values_in_common(value, theirs.get(key)) for key, value in ours.items())
    return int(ours == theirs)
