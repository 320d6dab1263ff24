"""This package holds the keys for turns, camping, timers, the calendar and the real-time clock."""
