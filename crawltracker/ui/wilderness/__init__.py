"""This package holds the keys and panes for hexes and journeys."""
