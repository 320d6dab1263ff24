"""The clock, plain ways to spend time, and the calendar."""
