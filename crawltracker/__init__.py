"""A dungeon-crawl tracker for the terminal."""

__version__ = "2.0.0"
