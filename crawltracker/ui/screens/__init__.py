"""What opens over the board: drawers at its foot, and screens that fill it."""
