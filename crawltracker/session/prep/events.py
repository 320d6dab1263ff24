"""What the log says of an import."""

from crawltracker.rules.text import plural
from crawltracker.session.events import Event, Weight


class Imported(Event, kind="imported", weight=Weight.BOOKKEEPING):
    form: str
    source: str
    tables: tuple[tuple[str, str, int], ...] = ()  # Each one's name, die and number of rows.
    remarks: tuple[str, ...] = ()
    dungeon: str = ""
    updated: bool = False
    rooms: int = 0
    exits: int = 0
    secrets: int = 0
    hexes: int = 0
    monsters: int = 0

    def sentence(self) -> str:
        lines = [f"Imported {self.source} ({self.form})"]
        if self.dungeon:
            counts = f"{plural(self.rooms, 'room')}, {plural(self.exits, 'exit')}, {plural(self.secrets, 'secret')}"
            lines.append(f"{'Updated' if self.updated else 'Dungeon'} {self.dungeon}: {counts}")
        if self.hexes:
            lines.append(f"Hex map: {plural(self.hexes, 'hex', 'hexes')}")
        if self.monsters:
            lines.append(f"Bestiary: {plural(self.monsters, 'monster')}")
        lines += [f"Table {name}: {die}, {plural(rows, 'entry', 'entries')}" for name, die, rows in self.tables]
        return "\n".join((*lines, *self.remarks))
