"""The screen. Panes and screens turn views into lines, and hold no game state."""
