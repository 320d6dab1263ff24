"""What stands in each room of the Bellfounder's Barrow. The players see this, so it gives away no secret or trap."""

import math
from itertools import product

from artwork.pen import BONE, BRONZE, CLAY, DEEP, FIRE, INK, SAND, SHADOW, STONE, WOOD, Pen, around


def _bell(pen: Pen, x: float, y: float, radius: float, metal: str = BRONZE) -> None:
    pen.disc(x + radius * 0.16, y + radius * 0.2, radius, SHADOW, 0)
    pen.disc(x, y, radius, metal)
    pen.disc(x, y, radius * 0.62, None, 0.018)
    pen.arc(x, y, radius * 0.82, 190, 260, BONE)
    pen.disc(x, y, radius * 0.2, INK, 0)


def _skull(pen: Pen, x: float, y: float) -> None:
    pen.box(x, y + 0.08, 0.1, 0.09, BONE)
    pen.disc(x, y, 0.1, BONE, 0.02)
    for side in (-0.036, 0.036):
        pen.disc(x + side, y + 0.01, 0.022, INK, 0)


def _bone(pen: Pen, x: float, y: float, turn: float) -> None:
    ends = around(x, y, 0.13, 2, turn)
    for width, colour in ((0.07, INK), (0.032, BONE)):
        pen.line(*ends, width=width, colour=colour)
        for u, v in ends:
            pen.disc(u, v, width * 0.5 + 0.014, colour, 0)


def _broken_stair(pen: Pen) -> None:
    pen.box(1.6, 0.45, 0.85, 0.5, STONE, -0.2)
    pen.crack(1.35, 0.35, 0.3)
    pen.rubble(1.45, 2.55, 0.17, 9)
    pen.line((2.25, 2.75), (2.75, 2.4), (2.7, 2.3), width=0.045)
    for step in range(7):
        pen.line(*[(1.2 + step * 0.25 + toe, 1.3 + step % 2 * 0.3) for toe in (0, 0.1)], width=0.05, colour=STONE)


def _hall_of_mourners(pen: Pen) -> None:
    for x, (y, facing) in product((5.35, 6, 6.65, 8.6, 9.55, 10.5), ((0.28, 1), (2.72, -1))):
        pen.box(x, y, 0.46, 0.42, STONE)
        pen.shape([(x - 0.17, y), (x, y - 0.1 * facing), (x + 0.17, y), (x, y + 0.12 * facing)], BONE, 0.02)
        pen.disc(x, y, 0.075, BONE, 0.022)
    pen.box(8, 1.5, 5.3, 0.62, "#c98f7a")
    pen.box(8, 1.5, 5.1, 0.44, None)
    for step in range(10):
        pen.shape(around(5.75 + step * 0.5, 1.5, 0.13, 4), BRONZE, 0.018)


def _mould_shop(pen: Pen) -> None:
    for x, y, radius in ((12.5, 0.45, 0.3), (13.3, 0.47, 0.34), (14.2, 0.52, 0.4), (15.3, 0.55, 0.48)):
        _bell(pen, x, y, radius, CLAY)
    for x, y in ((12.45, 2.55), (13.2, 2.6), (15.55, 2.55)):
        _bell(pen, x, y, 0.27, CLAY)
    for step in range(12):
        pen.disc(*pen.scatter(13.6 + step * 0.12, 2.1 - step * 0.08, 0.06, 1)[0], 0.036, BONE, 0.014)


def _tin_store(pen: Pen) -> None:
    for column, row in product(range(6), range(3)):
        pen.box(18.35 + column * 0.44 + row % 2 * 0.1, 0.2 + row * 0.22, 0.4, 0.18, "#bcc4c9")
    for x, y in ((18.35, 2.62), (18.95, 2.68)):
        pen.box(x, y, 0.48, 0.48, WOOD, x)
        pen.line(*around(x, y, 0.32, 2, x + math.pi / 4))


def _quenching_pool(pen: Pen) -> None:
    for radius, start in product((0.2, 0.42, 0.68, 0.98), (0, 130, 250)):
        pen.arc(6.1, 7.2, radius, start + radius * 60, start + radius * 60 + 80, DEEP)
    planks = [(7.5, 5.1 + step * 0.2, 0) for step in range(8)] + [(7.95 + step * 0.2, 6.5, 1.57) for step in range(7)]
    for place, (x, y, turn) in enumerate(planks):
        if place not in (4, 11):
            pen.box(x, y, 0.55, 0.15, WOOD, turn + pen.chance.gauss(0, 0.07))
    pen.box(8.1, 7.7, 0.5, 0.14, WOOD, 0.7)
    pen.rubble(5.5, 8.6, 0.13, 4)


def _ossuary(pen: Pen) -> None:
    shelves = [(12.5, 5.25), (13.45, 5.25), (15.5, 5.25), *((12.5 + step, 7.75) for step in range(4))]
    for place, (x, y) in enumerate(shelves):
        pen.box(x, y, 0.86, 0.38, WOOD)
        if place not in (2, 5):
            _skull(pen, x - 0.24, y - 0.02)
            for turn in (0.4, -0.4):
                _bone(pen, x + 0.14, y, turn)
    _bone(pen, 14.9, 6.95, 2)
    _bone(pen, 12.7, 7.1, 0.6)
    pen.crack(15.2, 6.1, 0.3)


def _furnace(pen: Pen) -> None:
    pen.shape([(20.2, 8.6), (19.1, 8.05), (18.9, 8.3), (18.95, 8.65), (19.2, 8.8)], WOOD)
    pen.line((19.2, 8.15), (19.1, 8.4), (19.3, 8.75))
    pen.disc(20.8, 8.7, 0.85, STONE, 0.045)
    for inner, outer in zip(around(20.8, 8.7, 0.55, 14), around(20.8, 8.7, 0.83, 14), strict=True):
        pen.line(inner, outer, width=0.02)
    pen.disc(20.8, 8.7, 0.56, FIRE)
    tips, roots = around(20.8, 8.7, 0.5, 9), around(20.8, 8.7, 0.27, 9, 0.35)
    pen.shape([point for pair in zip(tips, roots, strict=True) for point in pair], "#ffd96a", 0)
    pen.disc(20.8, 8.7, 0.19, BONE)
    pen.shape([(21.2, 6.3), (21.75, 6.3), (22.1, 6.43), (21.75, 6.56), (21.2, 6.56)], "#7d7d80")
    for x, y in pen.scatter(19.55, 5.75, 0.14, 22):
        pen.shape(around(x, y, 0.06, 5, x * 40), INK, 0)


def _robbers_camp(pen: Pen) -> None:
    for x, y, turn in ((4.35, 10.65, 1.5), (4.4, 12.3, 1.7), (6.3, 12.65, 0.1)):
        pen.box(x, y, 0.85, 0.36, "#9fae8a", turn)
        pen.box(*around(x, y, 0.3, 1, turn)[0], 0.16, 0.28, BONE, turn)
    for x, y in around(5.35, 12.25, 0.24, 9):
        pen.disc(x, y, 0.065, STONE, 0.02)
    pen.disc(5.35, 12.25, 0.14, INK)
    pen.box(6.6, 10.4, 0.45, 0.45, WOOD, 0.2)


def _tuning_gallery(pen: Pen) -> None:
    pen.box(13.1, 12.55, 7.5, 0.1, WOOD)
    for step in range(9):
        _bell(pen, 9.75 + step * 0.86, 12.55, 0.38 - step * 0.028)
    pen.crack(15.6, 10.6, 0.5)
    pen.rubble(16.55, 10.4, 0.12, 5)


def _empty_crypt(pen: Pen) -> None:
    pen.crack(1.1, 7.3, -0.2)
    pen.rubble(2.6, 7.65, 0.12, 5)


def _casting_pit(pen: Pen) -> None:
    for inner, outer in zip(around(15, 3.5, 2.1, 44), around(15, 3.5, 2.85, 44), strict=True):
        pen.line(inner, outer, width=0.018)
    pen.disc(15, 3.5, 2.1, SHADOW, 0.06)
    pen.disc(15.08, 3.6, 1.9, SAND, 0)
    for _ in range(420):
        pen.disc(*around(15, 3.5, 2 * pen.chance.random() ** 0.25, 1, pen.chance.random() * 7)[0], 0.012, INK, 0)
    _bell(pen, 15.6, 4.3, 0.6, CLAY)


def _belfry(pen: Pen) -> None:
    pen.disc(6.5, 3.5, 1.25, INK)
    _bell(pen, 6.5, 3.5, 0.95)
    for x, y in around(6.5, 3.5, 0.77, 18):
        pen.disc(x, y, 0.028, INK, 0)
    pen.box(6.5, 3.5, 0.2, 3.6, WOOD)


def _odas_rest(pen: Pen) -> None:
    pen.box(0.6, 3.5, 0.85, 1.8, STONE)
    pen.shape([(0.4, 3.15), (0.8, 3.15), (0.85, 3.4), (0.72, 4.2), (0.48, 4.2), (0.35, 3.4)], BONE, 0.024)
    pen.disc(0.6, 3, 0.14, BONE, 0.024)
    pen.line((0.6, 3.4), (0.6, 3.9), width=0.04)
    pen.box(0.6, 3.42, 0.26, 0.12, BRONZE)


BY_LEVEL = {
    1: (
        _broken_stair, _hall_of_mourners, _mould_shop, _tin_store, _quenching_pool, _ossuary, _furnace, _robbers_camp,
        _tuning_gallery, _empty_crypt,
    ),
    2: (_casting_pit, _belfry, _odas_rest),
}  # fmt: skip
