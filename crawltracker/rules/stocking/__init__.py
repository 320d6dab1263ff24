"""Rolling what a dungeon holds where the GM has prepared nothing: its creatures, its treasure and its rooms."""
