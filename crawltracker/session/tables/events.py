"""The log's lines about random tables."""

from crawltracker.rules.tables import Use
from crawltracker.session.events import Event, Weight


class Drawn(Event, kind="drawn", weight=Weight.PLAIN):
    table: str
    total: int
    text: str

    def sentence(self) -> str:
        return f"{self.table} ({self.total}): {self.text}"


class Assigned(Event, kind="assigned", weight=Weight.BOOKKEEPING):
    table: str
    use: Use
    where: str

    def sentence(self) -> str:
        return f"{self.table} gives the {self.use} of {self.where}"
