"""Our own Markdown form of a dungeon, which `export --dungeon` writes and which reads back exactly."""
