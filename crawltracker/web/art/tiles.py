"""The seen parts of a picture, as square tiles on the players' plan.

A tile's name follows from what the players know of it, so it changes when they see more or an undo takes some back.
Only the names of the present are answered.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2s
from itertools import product

from crawltracker.rules.dungeon.rooms import Spot
from crawltracker.rules.dungeon.tracings import Tracing
from crawltracker.views.players.art import SeenArt, SeenPart
from crawltracker.web.art import OVERLAP, PIXELS, REACH, SIDE
from crawltracker.web.map_data import Json, within


@lru_cache(maxsize=16384)
def _tiles_of(part: SeenPart) -> set[Spot]:
    corners = product(part.lit or part.squares, (-REACH, REACH), (-REACH, REACH))
    return {((x + east) // SIDE, (y + south) // SIDE) for (x, y), east, south in corners}


@lru_cache(maxsize=16384)
def _fingerprint(tile: Spot, parts: tuple[SeenPart, ...]) -> str:
    squares = sorted((part.squares, part.lit) for part in parts)
    return blake2s(repr((tile, squares)).encode(), digest_size=6).hexdigest()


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

    def added_to(self, shown: Json | None) -> Json | None:
        """Give a map with `art`: the tiles of as much of the plan as the map holds.

        `seen` grows as the party explores, and `plain` has the squares that the page must draw itself.
        """
        if not (self._art and shown and shown["kind"] == "plan"):
            return shown
        squares = {(x + step, y) for x, y, length, _ in shown["runs"] for step in range(length)}
        near = within(1, {(x // SIDE, y // SIDE) for x, y in squares})
        added = sorted(self._art.added.items())
        art = {
            "side": SIDE + OVERLAP / PIXELS,
            "seen": len(self._art.parts),
            "tiles": [[x * SIDE, y * SIDE, name] for name, ((x, y), _) in self._named.items() if (x, y) in near],
            "plain": [[x, y, 1, square.feature.name.lower()] for (x, y), square in added if (x, y) in squares],
        }
        return shown | {"art": art}

    def image(self, name: str) -> bytes | None:
        """Give a tile as WebP, or None if there is no such tile now."""
        if self._art is None or name not in self._named:
            return None
        if self._cut is None:
            from crawltracker.web.art.cutting import Cutter  # It loads Pillow.

            cutter = Cutter(self._read_picture(self._art.tracing.players_picture), self._art)
            self._cut = lru_cache(maxsize=1024)(cutter.tile)
        return self._cut(*self._named[name])
