"""The keys that work both underground and outside, by calling on `dungeon`, `maps` or `wilderness`."""
