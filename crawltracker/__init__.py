"""A dungeon-crawl tracker for the terminal."""

__version__ = "1.0.0"
