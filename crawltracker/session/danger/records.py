from crawltracker.rules.record import Record


class Calamity(Record):
    value: int = 20
    fired: int = 0
    last: tuple[int, ...] = ()
    shared: bool = False
