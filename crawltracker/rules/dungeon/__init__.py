"""A dungeon as it is prepared, and how long it takes to cross."""
