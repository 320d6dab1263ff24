"""The GM's map picture on the players' page. `tiles.py` says which tiles there are, and `cutting.py` makes each one."""
