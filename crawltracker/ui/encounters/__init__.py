"""This package holds the keys, panes and dialogs for encounters, fights and loot."""
