"""Moved to `rules.ruleset.house_rules`."""

from crawltracker.rules.ruleset.house_rules import note_on

__all__ = ["note_on"]
