"""The save file and its backups. Start at `save_file.py`; `schema.py` describes the format."""
