"""This package draws the dungeon map and the hex map in panes and dialogs."""
