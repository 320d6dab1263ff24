"""Dungeons, their rooms, and exploring them."""
