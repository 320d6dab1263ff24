"""Random tables and dice rolled on request."""
