"""The save file and its backups. Start at `save_file.py`; docs/saves.md describes the format."""
