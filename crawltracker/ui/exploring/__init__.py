"""The keys for getting about. Most work both underground and outside, by calling on `dungeon` or `wilderness`."""
