"""Random tables and imports."""
