"""Dungeon keys that GMs write in Markdown, each by their own conventions."""
