"""Reading a GM's files into prep, and writing a dungeon back out for editing."""
