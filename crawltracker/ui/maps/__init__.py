"""The dungeon map and the hex map, as panes and at full size."""
