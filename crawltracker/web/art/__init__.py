"""The GM's map picture on the players' page. `tiles.py` says which tiles there are, and `cutting.py` makes each one."""

SIDE = 6  # Of a tile, in squares.
REACH = 2  # No part's floor, walls and mist go further than this many squares from its own.
PIXELS = 64  # Along a square, whatever the picture's own scale, which would tell how large it is.
OVERLAP = 4  # Pixels by which a tile runs over its neighbours to the east and south, so that no seam shows.
