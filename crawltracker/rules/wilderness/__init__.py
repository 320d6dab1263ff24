"""Hexes and journeys."""
