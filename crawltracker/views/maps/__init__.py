"""Maps of a dungeon: its floor plan, and the overview of rooms and links."""
