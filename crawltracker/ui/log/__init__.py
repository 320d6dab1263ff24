"""The log, notes, and picking up the thread after a break."""
