"""Turns, camping, timers and the real-time clock."""
