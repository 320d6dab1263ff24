"""Loot, experience and town."""
