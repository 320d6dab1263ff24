"""Named countdowns."""
