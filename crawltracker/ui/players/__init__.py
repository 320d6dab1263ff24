"""The second screen. It is given only what the players may see."""
