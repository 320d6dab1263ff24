"""A dungeon-crawl tracker for the terminal."""

__version__ = "3.0.0"
