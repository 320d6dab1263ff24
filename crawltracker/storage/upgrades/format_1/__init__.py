"""Upgrading a campaign of version 1.0.0. Each module mends one subject, as the old actions are read in order."""

from crawltracker.storage.upgrades.format_1.copying import copy

__all__ = ["copy"]
