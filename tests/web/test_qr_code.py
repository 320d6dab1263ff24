"""The QR code scans in a terminal whose glyphs do not fill their lines."""

import cv2
import numpy as np
import pytest

from crawltracker.web.qr_code import qr_cells

ADDRESS = "http://192.168.1.20:8420/k3J9xQ2mB7vT5nWp/"


def photographed(lines, gap):
    """Each cell is 10 by 20 pixels, and a glyph stops `gap` pixels short of its cell's top and bottom."""
    picture = np.zeros((20 * len(lines), 10 * len(lines[0])), np.uint8)
    for y, cells in enumerate(lines):
        for x, (glyph, style) in enumerate(cells):
            ink, background = (255 * (colour == "#ffffff") for colour in style.split(" on "))
            cell = picture[20 * y : 20 * y + 20, 10 * x : 10 * x + 10]
            cell[:] = background
            top, bottom = {" ": (0, 0), "▀": (gap, 10), "▄": (10, 20 - gap), "█": (gap, 20 - gap)}[glyph]
            cell[top:bottom] = ink
    return picture


@pytest.mark.parametrize("gap", [0, 1, 2])
def test_it_scans_with_gaps_between_the_lines(gap):
    assert cv2.QRCodeDetector().detectAndDecode(photographed(qr_cells(ADDRESS, 4), gap))[0] == ADDRESS
