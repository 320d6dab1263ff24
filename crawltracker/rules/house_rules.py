"""Moved to `rules.ruleset.house_rules`."""

from crawltracker.rules.ruleset.house_rules import flattened, overridden, values

__all__ = ["flattened", "overridden", "values"]
