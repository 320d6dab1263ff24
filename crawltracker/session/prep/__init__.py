"""Taking in what was imported."""
