"""Monsters: their stat lines, hit dice and experience, and the classic ones that come built in."""
