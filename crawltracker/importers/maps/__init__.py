"""Dungeons drawn by a generator: Watabou and donjon."""
