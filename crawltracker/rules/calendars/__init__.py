"""Calendars: ways to name a day. Days are numbered so that day 1 is the first day of year 1."""
