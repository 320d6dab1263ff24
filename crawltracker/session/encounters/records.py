from crawltracker.rules.record import Record


class Encounter(Record):
    """What one group knows of the foes before it. It goes with the group when the party is split."""
