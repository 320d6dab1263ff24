"""The least that a Textual app can be: one label, which any key changes."""

from textual.app import App
from textual.widgets import Static


class Bare(App):
    keys = 0

    def compose(self):
        yield Static("Keys pressed: 0")

    def on_key(self):
        self.keys += 1
        self.query_one(Static).update(f"Keys pressed: {self.keys}")


Bare().run()
