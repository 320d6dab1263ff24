"""This package holds what belongs to no part of the game: undo, help, the palette, settings and campaigns."""
