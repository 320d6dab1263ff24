from crawltracker.rules.record import Record


class Timer(Record):
    label: str
    ends: int  # In elapsed seconds.
    repeat: str = ""  # The duration as typed, so that a rolled one is rolled again.
    shared: bool = False
