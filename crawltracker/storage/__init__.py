"""The save file and its backups."""
