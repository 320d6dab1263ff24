"""A fight: its rounds, conditions and morale."""
