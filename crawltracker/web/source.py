"""All that the server can reach of a campaign: its token, and the players' view as JSON."""

import json
from pathlib import Path

from crawltracker.campaign.follower import Follower, Watched
from crawltracker.campaign.log import story_page
from crawltracker.settings import tokens
from crawltracker.views.players import shared
from crawltracker.views.players.story import Bookmark
from crawltracker.web import view
from crawltracker.web.map_data import map_data


def _as_json(data: object) -> bytes:
    # Only ASCII, since some readers of a stream would take a Unicode line separator for the end of a line.
    return json.dumps(data, separators=(",", ":")).encode()


class Source:
    def __init__(self, path: Path) -> None:
        self._follower = Follower(path)
        self._tokens = Watched(tokens.file())
        self.token = tokens.token_of(self._follower.path, self._follower.identity)
        self._read()

    def close(self) -> None:
        self._follower.close()

    def renew_token(self) -> None:
        self.token = tokens.renew(self._follower.path, self._follower.identity)

    def check_token(self) -> None:
        """Take up a token that the GM has renewed."""
        if self._tokens.changed():
            self._follower.changed()  # A renaming takes the token to the new path.
            self.token = tokens.find(self._follower.path, self._follower.identity) or self.token

    def refresh(self) -> None:
        """Raises `Refusal` while the campaign cannot be read."""
        if self._follower.changed():
            self._read()

    def _read(self) -> None:
        with self._follower.reading() as log:
            story = story_page(log, self._follower.state)
        self._side = shared(self._follower.state)
        self.present = _as_json(view.present(self._side, story))
        self._whole_map: bytes | None = None

    def earlier(self, bookmark: Bookmark) -> bytes:
        with self._follower.peeking() as log:
            story = story_page(log, self._follower.state, bookmark)
        return _as_json(view.page(self._side, story))

    def whole_map(self) -> bytes:
        self._whole_map = self._whole_map or _as_json(map_data(self._side, whole=True))
        return self._whole_map
