"""A fight: its rounds, wounds, conditions and morale, and running from it."""
