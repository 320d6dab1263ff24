"""The seen parts of a picture, as square tiles on the players' plan.

A tile's name follows from what the players know of it, so it changes when they see more or an undo takes some back.
Only the names of the present are answered.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2s
from itertools import product
from typing import Any

from crawltracker.rules.dungeon.rooms import Spot
from crawltracker.rules.dungeon.tracings import Tracing
from crawltracker.views.players.art import SeenArt, SeenPart
from crawltracker.web.art.sizes import OVERLAP, PIXELS, REACH, SIDE

_NEAR = 48  # An event names the tiles within this many squares of the party.


@lru_cache(maxsize=16384)
def _tiles_of(part: SeenPart) -> set[Spot]:
    corners = product(part.lit or part.squares, (-REACH, REACH), (-REACH, REACH))
    return {((x + east) // SIDE, (y + south) // SIDE) for (x, y), east, south in corners}


@lru_cache(maxsize=16384)
def _fingerprint(tile: Spot, parts: tuple[SeenPart, ...]) -> str:
    return blake2s(repr((tile, sorted(part.squares for part in parts))).encode(), digest_size=6).hexdigest()


class Tiles:
    def __init__(self, read_picture: Callable[[str], bytes]) -> None:
        self._read_picture = read_picture
        self._art: SeenArt | None = None
        self._editions: list[Tracing] = []  # Those shown so far. A picture's digest would tell of all its pixels.
        self._named: dict[str, tuple[Spot, tuple[SeenPart, ...]]] = {}
        self._cut: Callable[[Spot, tuple[SeenPart, ...]], bytes] | None = None

    def show(self, art: SeenArt | None) -> None:
        """Take up what the players have seen by now. Nothing is cut until a page asks for it."""
        before, self._art = self._art, art
        if art is before:
            return
        if not (art and before and (art.tracing, art.parts[0]) == (before.tracing, before.parts[0])):
            self._cut = None
        self._named = self._name_tiles(art) if art else {}

    def _name_tiles(self, art: SeenArt) -> dict[str, tuple[Spot, tuple[SeenPart, ...]]]:
        if art.tracing not in self._editions:
            self._editions.append(art.tracing)
        edition = self._editions.index(art.tracing)
        by_tile = defaultdict(list)
        for part in art.parts:
            for tile in _tiles_of(part):
                by_tile[tile].append(part)
        tiles = [(tile, tuple(by_tile[tile])) for tile in sorted(by_tile)]
        return {f"art/{edition}-{_fingerprint(*each)}.webp": each for each in tiles}

    def data(self, party: list[float] | None = None) -> dict[str, Any] | None:
        """List the tiles near the party, or else all.

        `seen` grows as they explore, and `plain` has the squares that the page must draw itself.
        """
        if self._art is None:
            return None

        def is_near(x: int, y: int) -> bool:
            return party is None or max(abs(x - party[0]), abs(y - party[1])) <= _NEAR + SIDE

        corners = ((x * SIDE, y * SIDE, name) for name, ((x, y), _) in self._named.items())
        added = sorted(self._art.added.items())
        return {
            "side": SIDE + OVERLAP / PIXELS,
            "seen": len(self._art.parts),
            "tiles": [[x, y, name] for x, y, name in corners if is_near(x, y)],
            "plain": [[x, y, 1, square.feature.name.lower()] for (x, y), square in added if is_near(x, y)],
        }

    def image(self, name: str) -> bytes | None:
        """Give a tile as WebP, or None if there is no such tile now."""
        if self._art is None or name not in self._named:
            return None
        if self._cut is None:
            self._cut = lru_cache(maxsize=1024)(self._cutter(self._art))
        return self._cut(*self._named[name])

    def _cutter(self, art: SeenArt) -> Callable[[Spot, tuple[SeenPart, ...]], bytes]:
        from crawltracker.web.art.cutting import Cutter  # It loads Pillow.

        return Cutter(self._read_picture(art.tracing.players_picture), art.tracing, art.parts[0]).tile
