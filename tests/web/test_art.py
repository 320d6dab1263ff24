"""The map's own picture on the players' page. No pixel of what they have not seen may be sent."""

import io
import json
from contextlib import closing

import numpy as np
import pytest
from PIL import Image, ImageDraw

from crawltracker.campaign import tracing
from crawltracker.rules.record import replace
from crawltracker.tracing.jobs import Result
from crawltracker.tracing.pictures import picture_from
from crawltracker.tracing.tracer import Tracer
from crawltracker.web.source import Source
from tests.game import new_campaign, play
from tests.tracing.maps import CORRIDORS, PINS, ROOMS, SIZE, SQUARE, drawn, encoded, pixels

GREEN, MAGENTA = (0, 255, 0), (255, 0, 255)


def delving(name, image=None, pins=PINS, players_version=None, fit=True):
    """A party that has walked from room 1 to room 2 of a traced picture."""
    campaign, picture = new_campaign("party add Ada", name), picture_from(encoded(image or drawn()), "map")
    tracer, job = Tracer(picture), tracing.begin(campaign, picture, "Barrow")
    sketch = replace(tracer.first_sketch(), pins=pins, fit_for_players=fit)
    version = picture_from(encoded(players_version), "map").data if players_version else b""
    campaign.perform(tracing.saving(campaign, job, Result(sketch, tracer.trace(sketch), version)))
    return play(campaign, "enter Barrow; calamity off; light Ada magical; move 1; move 2")


def sent(source):
    """All that a page can get: the view, the whole map, and each tile by its name."""
    source.refresh()
    names = [name for _, _, name in json.loads(source.whole_map()).get("art", {"tiles": []})["tiles"]]
    return source.present, source.whole_map(), {name: source.art.image(name) for name in names}


def shows(tiles, colour):
    """Whether any pixel has a tinge of it, even one that is transparent."""
    strong = np.array(colour) > 0
    images = (np.asarray(Image.open(io.BytesIO(tile)).convert("RGB"), int) for tile in tiles.values())
    return any((image[..., strong].min(axis=2) - image[..., ~strong].max(axis=2) > 30).any() for image in images)


def test_each_room_is_revealed_when_it_is_entered_and_taken_back_by_an_undo():
    painted = drawn()
    for key, colour in (("3", GREEN), ("4", MAGENTA), ("5", MAGENTA), ("6", MAGENTA)):
        west, north, east, south = pixels(ROOMS[key])
        ImageDraw.Draw(painted).rectangle((west + 4, north + 4, east - 4, south - 4), colour)
    with delving("Painted", players_version=painted) as campaign, closing(Source(campaign.path)) as source:
        before = sent(source)
        assert before[2] and not shows(before[2], GREEN)
        play(campaign, "move 3")
        tiles = sent(source)[2]
        assert shows(tiles, GREEN) and not shows(tiles, MAGENTA)  # Room 6 is just behind room 3's wall.
        play(campaign, "undo")
        assert sent(source) == before
        assert {source.art.image(name) for name in tiles.keys() - before[2].keys()} == {None}


def with_other_contents():
    image = drawn()
    for key in "3456":
        x, y = PINS[key]
        ImageDraw.Draw(image).circle((x + SQUARE, y + SQUARE), 9, "#a02010")
    return {"image": image}


def without_its_south():
    image = drawn()
    ImageDraw.Draw(image).rectangle((0, 10 * SQUARE + 9, 19 * SQUARE, SIZE[1]), "white")
    ImageDraw.Draw(image).line(pixels((4, 10.3, 5, 10.3)), "#141414", 4)
    ImageDraw.Draw(image).line(pixels((12, 10.3, 13, 10.3)), "#141414", 4)
    return {"image": image, "pins": {key: PINS[key] for key in "1236"}}


def on_a_taller_sheet():
    sheet = Image.new("RGB", (SIZE[0], SIZE[1] + 6 * SQUARE), "white")
    sheet.paste(drawn())
    return {"image": sheet}


def with_noise_beyond_the_seen_walls():
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (*SIZE[::-1], 3), np.uint8))
    for west, north, east, south in map(pixels, (ROOMS["1"], ROOMS["2"], CORRIDORS[0])):
        box = west - 8, north - 8, east + 8, south + 8
        noise.paste(drawn().crop(box), box)
    return {"players_version": noise}


def sent_for(name, **options):
    with delving(name, **options) as campaign, closing(Source(campaign.path)) as source:
        return sent(source)


@pytest.mark.parametrize("other", [with_other_contents, with_noise_beyond_the_seen_walls])
def test_two_maps_that_differ_only_where_the_party_has_not_been_send_the_same_bytes(other):
    first = sent_for("One")
    assert first[2] and first == sent_for("Other", **other())


@pytest.mark.parametrize("other", [without_its_south, on_a_taller_sheet])
def test_no_place_or_name_of_a_tile_tells_how_large_the_map_is(other):
    """The tiles' own bytes may differ here, since the tracer's fit to the whole picture can move a wall by a pixel."""
    assert sent_for("One")[:2] == sent_for("Other", **other())[:2]


def test_a_picture_that_is_not_fit_for_players_is_never_sent():
    with delving("Secret", fit=False) as campaign, closing(Source(campaign.path)) as source:
        present, _, tiles = sent(source)
    assert not tiles and b"art/" not in present
