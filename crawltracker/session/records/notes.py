"""What is saved about notes, apart from their lines in the log."""

from crawltracker.rules.record import Record


class Revision(Record):
    """What has been done to a note since it was written."""

    text: str | None = None
    pinned: bool = False
    struck: bool = False
