"""From a picture and its pins to floors and lines."""

import io
import math

import pytest
from PIL import Image, ImageDraw

from crawltracker.rules.dungeon.tracings import Line, Stroke
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.tracing import pictures
from crawltracker.tracing.pictures import picture_from
from crawltracker.tracing.tracer import Tracer
from tests.tracing import maps
from tests.tracing.maps import JOINS, PINS, ROCK, SQUARE, drawn, encoded, holds, near_corners


def assert_all_is_found(data, moved=lambda point: point):
    tracer = Tracer(picture_from(data, "map"))
    sketch = replace(tracer.first_sketch(), pins={key: moved(pin) for key, pin in PINS.items()})
    trace = tracer.trace(sketch)
    points = [(key, point) for key in PINS for point in near_corners(key)] + [(None, point) for point in ROCK]
    for key, rings in trace.outlines().items():
        assert [owner for owner, point in points if holds(rings, moved(point))] == [key] * 4
    assert {frozenset(line.rooms) for line in trace.lines} == JOINS
    return sketch, trace


@pytest.mark.parametrize("style", maps.STYLES)
def test_rooms_joins_and_the_grid_are_found(style):
    sketch, _ = assert_all_is_found(encoded(drawn(style)))
    assert sketch.grid.size == pytest.approx(SQUARE, rel=0.01)
    assert sketch.turn == 0


def test_a_photo_that_is_askew_is_levelled():
    def moved(point):
        x, y = point[0] - maps.SIZE[0] / 2, point[1] - maps.SIZE[1] / 2
        cos, sin = math.cos(math.radians(3)), math.sin(math.radians(3))
        return x * cos + y * sin + maps.SIZE[0] / 2, y * cos - x * sin + maps.SIZE[1] / 2

    photo = drawn("pencil").rotate(3, Image.Resampling.BICUBIC, fillcolor="#6e5037")
    sketch, _ = assert_all_is_found(encoded(photo, "JPEG"), moved)
    assert sketch.turn == pytest.approx(3, abs=0.2)


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "HEIF"])
def test_a_camera_s_picture_is_turned_by_its_tag(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert_all_is_found(encoded(drawn().transpose(Image.Transpose.ROTATE_90), kind, exif=exif.tobytes(), quality=90))


@pytest.mark.parametrize("mode", ["transparent", "P", "I;16", "CMYK"])
def test_any_kind_of_pixel_gives_the_same_picture(mode):
    grey = drawn().convert("L")
    if mode == "transparent":
        image = Image.new("RGBA", grey.size)
        image.putalpha(grey.point(lambda value: 255 - value))
    elif mode == "I;16":
        image = grey.convert("I").point(lambda value: value * 257).convert(mode)
    else:
        image = grey.convert(mode)
    colours = picture_from(encoded(image, "TIFF" if mode == "CMYK" else "PNG"), "map").colours()
    assert colours[:, :, 0].tobytes() == grey.tobytes()


def test_a_universal_vtt_file_is_traced_by_its_walls():
    sketch, trace = assert_all_is_found(maps.universal_vtt())
    assert (sketch.grid.size, sketch.feet) == (SQUARE, 5)
    assert {line.kind for line in trace.lines} == {"door"}


def test_caves_part_at_their_narrows():
    image = Image.new("RGB", (800, 500), "black")
    pen = ImageDraw.Draw(image)
    pins = {"1": (150, 150), "2": (400, 330), "3": (650, 150)}
    pen.line(list(pins.values()), "white", 34)
    for pin in pins.values():
        pen.circle(pin, 95, "white")
    tracer = Tracer(picture_from(encoded(image), "caves"))
    trace = tracer.trace(sketch := replace(tracer.first_sketch(), pins=pins))
    assert (sketch.grid, sketch.turn) == (None, 0)
    assert [(line.rooms, line.kind) for line in trace.lines] == [(("1", "2"), "open"), (("2", "3"), "open")]
    assert holds(trace.outlines()["1"], (70, 150))
    assert not any(holds(rings, (275, 240)) for rings in trace.outlines().values())


def test_furniture_is_floor_and_steps_do_not_end_a_corridor():
    image = drawn()
    pen = ImageDraw.Draw(image)
    pen.rectangle((63, 63, 105, 84), "white", "black", 2)
    pen.rectangle((340, 100, 440, 124), "white", "black", 2)
    pen.rectangle((330, 111, 340, 113), "black")
    for y in range(250, 290, 6):
        pen.line((120, y, 150, y), "black", 2)
    assert_all_is_found(encoded(image))


def test_the_lines_of_a_diagram_join_its_boxes():
    image = Image.new("RGB", (800, 500), "white")
    pen = ImageDraw.Draw(image)
    pins = {"1": (150, 120), "2": (400, 120), "3": (650, 120), "4": (400, 380)}
    pen.line([pins[key] for key in "1243"], "black", 4)
    for x, y in pins.values():
        pen.rectangle((x - 70, y - 50, x + 70, y + 50), "white", "black", 4)
    tracer = Tracer(picture_from(encoded(image), "diagram"))
    trace = tracer.trace(replace(tracer.first_sketch(), pins=pins))
    assert ["".join(line.rooms) for line in trace.lines] == ["12", "24", "34"]


def test_corrections_are_laid_over_what_is_found():
    tracer = Tracer(picture_from(encoded(drawn()), "map"))
    sketch = replace(
        tracer.first_sketch(),
        pins=PINS,
        strokes=(
            Stroke(points=((20, 100), (80, 100), (80, 160), (20, 160)), room="1"),
            Stroke(points=((100, 280), (170, 280)), width=20, cuts=True),
            Stroke(points=((400, 400), (620, 400)), width=SQUARE),
        ),
        walls=(("3", "2"),),
        lines=(
            Line(rooms=("2", "1"), kind="locked"),
            Line(rooms=("4", "5"), kind="secret", path=((230, 400), (250, 400))),
        ),
    )
    trace = tracer.trace(sketch)
    assert holds(trace.outlines()["1"], (30, 130))
    assert {"".join(line.rooms): (line.kind, line.guessed) for line in trace.lines} == {
        "12": ("locked", False), "25": ("door", True), "36": ("door", True),
        "45": ("secret", False), "56": ("open", True),
    }  # fmt: skip


def test_a_blank_picture_gives_each_pin_a_floor_to_mend():
    tracer = Tracer(picture_from(encoded(Image.new("RGB", (300, 40), "white")), "blank"))
    trace = tracer.trace(replace(tracer.first_sketch(), pins={"1": (0, 0), "2": (300, 40), "3": (200, 40)}))
    assert all(trace.outlines().values())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a picture"),
        (b"Just some words", "not a picture"),
        (encoded(drawn())[:3000], "damaged or cut short"),
        (encoded(drawn(), "JPEG")[:3000], "damaged or cut short"),
        (encoded(Image.new("L", (8, 800))), "too small"),
        (maps.universal_vtt()[:-99], "damaged or cut short"),
        (b'{"rects": []}', "neither a picture nor a whole Universal VTT file"),
        (maps.universal_vtt().replace(b'"x": 28', b'"x": 0'), "no width"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        picture_from(data, "map")


def test_a_picture_past_the_limit_is_refused_before_it_is_decoded():
    start = encoded(Image.new("1", (10_000, pictures.MOST_PIXELS // 10_000 + 1)))[:100]
    with pytest.raises(Refusal, match="limit is 80 megapixels"):
        picture_from(start, "map")


def test_a_large_picture_is_kept_smaller_with_its_own_measure():
    picture = picture_from(encoded(Image.new("L", (6144, 100))), "map")
    assert (picture.size, Image.open(io.BytesIO(picture.data)).size) == ((6144, 100), (3072, 50))
