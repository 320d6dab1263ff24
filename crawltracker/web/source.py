"""All that the server can reach of a campaign: its token, the players' view as JSON, and the art they have seen."""

import json
from pathlib import Path
from secrets import compare_digest

from crawltracker.campaign.follower import AnotherCampaign, Follower, Watched
from crawltracker.campaign.log import Log, story_page
from crawltracker.rules.refusal import Refusal
from crawltracker.settings import tokens
from crawltracker.views.players import shared
from crawltracker.views.players.art import seen_art
from crawltracker.views.players.story import Bookmark, Page
from crawltracker.web import view
from crawltracker.web.art.tiles import Tiles
from crawltracker.web.map_data import map_data


def _as_json(data: object) -> bytes:
    # Only ASCII, since some readers of a stream would take a Unicode line separator for the end of a line.
    return json.dumps(data, separators=(",", ":")).encode()


class Source:
    def __init__(self, path: Path) -> None:
        self._follower = Follower(path)
        self._tokens = Watched(tokens.file())
        self.token = tokens.token_of(self._follower.path, self._follower.identity)
        self.is_gone = False  # The campaign has been removed.
        self.version = 0  # Counts the changes to anything that a page may hold.
        self._shown: object = None
        self._nights: dict[int, int] = {}
        self.art = Tiles(self._follower.picture)
        self._read()

    def admits(self, token: str) -> bool:
        """Tell whether an address with this token still leads to the campaign."""
        return compare_digest(token.encode(errors="replace"), self.token.encode()) and not self.is_gone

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
        try:
            if self._follower.changed() or self.is_gone:
                self._read()
        except Refusal as refusal:
            self.is_gone = isinstance(refusal, AnotherCampaign) or not self._follower.path.exists()
            raise
        self.is_gone = False

    def _read(self) -> None:
        with self._follower.reading() as log:
            story = self._story(log)
        state = self._follower.state
        side = self._side = shared(state)
        self.art.show(seen_art(state))
        present = view.present(side, story, self._nights)
        self.present = _as_json(present | {"map": self.art.added_to(present["map"])})
        self._whole_map: bytes | None = None
        # A page may also hold the far map and earlier pages of the story. When these change, the view is sent again
        # even if it is the same, and the page then asks for them afresh.
        rooms = [index.rooms for index in side.rooms.values()]
        far = side.dungeons, rooms, side.plans, side.visits, side.hexes, side.dating, state.revisions, state.retracted
        if self._shown != (self.present, far):
            self._shown = self.present, far
            self.version += 1

    def _story(self, log: Log, bookmark: Bookmark | None = None) -> Page:
        story = story_page(log, self._follower.state, bookmark)
        if any(line.night not in self._nights for line in story.lines):
            self._nights = {began: number for number, began in enumerate(sorted(log.nights()), 1)}
        return story

    def earlier(self, bookmark: Bookmark) -> bytes:
        with self._follower.peeking() as log:
            story = self._story(log, bookmark)
        return _as_json(view.page(self._side, story, self._nights))

    def whole_map(self) -> bytes:
        self._whole_map = self._whole_map or _as_json(self.art.added_to(map_data(self._side, whole=True)))
        return self._whole_map
