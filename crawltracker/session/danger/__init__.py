"""What brings trouble: a countdown, a check die and a pool, each set off and read as the ruleset says."""
