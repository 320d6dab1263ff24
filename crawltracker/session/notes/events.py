from crawltracker.session.events import Event, Weight


class Written(Event):
    note: int = 0  # Its number.
    text: str

    def sentence(self) -> str:
        return self.text


class Noted(Written, kind="note", weight=Weight.PLAIN):
    pass


class Told(Written, kind="tell", weight=Weight.TOLD):
    pass
