"""This package is the players' screen in a terminal. It is given only what the players may see."""
