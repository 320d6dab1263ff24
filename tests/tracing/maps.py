"""One small dungeon, drawn in the ways that GMs' maps are."""

import io
import json
import random
from base64 import b64encode

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

SQUARE = 30
SIZE = (28 * SQUARE, 20 * SQUARE)
# West, north, east and south, in squares. Rooms 4 and 5 share a wall, and so do 3 and 6, which has a door in it.
ROOMS = {
    "1": (2, 2, 7, 7), "2": (11, 2, 17, 6), "3": (20, 3, 26, 9),
    "4": (3, 12, 8, 17), "5": (8, 11, 14, 17), "6": (20, 9, 25, 14),
}  # fmt: skip
CORRIDORS = [(7, 4, 11, 5), (17, 4, 20, 5), (4, 7, 5, 12), (12, 6, 13, 11)]
# The stretch of wall that each doorway takes up, and whether a door is drawn in it.
DOORWAYS = {
    (7, 4, 7, 5): True, (11, 4, 11, 5): True, (17, 4, 17, 5): False, (20, 4, 20, 5): True, (4, 7, 5, 7): False,
    (4, 12, 5, 12): False, (12, 6, 13, 6): True, (12, 11, 13, 11): False, (22, 9, 23, 9): True,
}  # fmt: skip
JOINS = {frozenset(pair) for pair in ("12", "23", "14", "25", "36")}
PINS = {key: ((w + e) * SQUARE / 2, (n + s) * SQUARE / 2) for key, (w, n, e, s) in ROOMS.items()}
ROCK = [(x * SQUARE, y * SQUARE) for x, y in ((9, 8), (1, 10), (17, 12), (9, 2.5), (27, 18))]
STYLES = ("ink", "hatched", "stippled", "blue", "painted", "pencil")


def pixels(box):
    return [value * SQUARE for value in box]


def near_corners(key):
    w, n, e, s = ROOMS[key]
    return [(x * SQUARE, y * SQUARE) for x in (w + 0.5, e - 0.5) for y in (n + 0.5, s - 0.5)]


def drawn(style="ink"):
    ink = {"blue": "#3a7fc2", "pencil": "#5c5c62"}.get(style, "#141414")
    floor = {"painted": "#a39a8a", "pencil": "#f1eee4"}.get(style, "white")
    image = Image.new("RGB", SIZE, {"blue": ink, "painted": "#4c6b38"}.get(style, floor))
    pen = ImageDraw.Draw(image)
    spaces = [*ROOMS.values(), *CORRIDORS]
    _shade_the_rock(pen, style, spaces, ink)
    for space in spaces:
        pen.rectangle(pixels(space), floor)
    for w, n, e, s in [(0, 0, 28, 20)] if style == "pencil" else spaces:
        for line in (*((x, n, x, s) for x in range(w, e)), *((w, y, e, y) for y in range(n, s))):
            pen.line(pixels(line), "#7d7568" if style == "painted" else "#aac8dc")
    for w, n, e, s in map(pixels, spaces):
        pen.line([(w, n), (e, n), (e, s), (w, s), (w, n), (e, n)], ink, 3 if style == "pencil" else 4, "curve")
    for doorway, has_a_door in DOORWAYS.items():
        w, n, e, s = pixels(doorway)
        across, down = (5, -5) if w == e else (-5, 5)
        pen.rectangle((w - across, n - down, e + across, s + down), floor, ink if has_a_door else floor, 3)
    for key, pin in PINS.items():
        pen.text(pin, key, ink, anchor="mm", font_size=26, stroke_width=1)
    return _photographed(image) if style == "pencil" else image


def _shade_the_rock(pen, style, spaces, ink):
    chance = random.Random(1)
    for w, n, e, s in map(pixels, spaces):
        for _ in range((e - w + 30) * (s - n + 30) // 60):
            x, y = chance.uniform(w - 15, e + 15), chance.uniform(n - 15, s + 15)
            if style == "hatched":
                pen.line((x, y, x + chance.uniform(-9, 9), y + chance.uniform(-9, 9)), ink)
            elif style == "stippled":
                pen.circle((x, y), 1, ink)


def _photographed(image):
    """Unevenly lit, soft and grainy."""
    light = np.linspace(0.55, 1, image.width)[None, :, None] * (1, 0.96, 0.88)
    grain = np.random.default_rng(1).normal(0, 3, (image.height, image.width, 1))
    lit = np.asarray(image.filter(ImageFilter.GaussianBlur(0.7))) * light + grain
    return Image.fromarray(lit.clip(0, 255).astype(np.uint8))


def encoded(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def universal_vtt(origin=(5, 3)):
    """A blank picture, so that only the walls can tell where the rooms are. One door lies outside it."""

    def path(*corners):
        return [{"x": x + origin[0], "y": y + origin[1]} for x, y in corners]

    walls = [path((w, n), (e, n), (e, s), (w, s), (w, n)) for w, n, e, s in (*ROOMS.values(), *CORRIDORS)]
    size = {"map_origin": path((0, 0))[0], "map_size": {"x": 28, "y": 20}, "pixels_per_grid": SQUARE}
    return json.dumps({
        "resolution": size,
        "line_of_sight": walls,
        "portals": [{"bounds": path(door[:2], door[2:])} for door in (*DOORWAYS, (-4, -2, -4, -1))],
        "image": b64encode(encoded(Image.new("RGB", SIZE, "grey"))).decode(),
    }).encode()  # fmt: skip


def holds(rings, point):
    """By the even-odd rule."""
    x, y = point
    edges = (edge for ring in rings for edge in zip(ring, [*ring[1:], ring[0]], strict=True))
    return sum((v > y) != (t > y) and x < u + (y - v) * (s - u) / (t - v) for (u, v), (s, t) in edges) % 2 == 1
