"""What the players' screen looks like: made to be read from across a room."""

from crawltracker.rules.durations import day_of, roughly, time_of
from crawltracker.rules.rooms import DIRECTIONS
from crawltracker.session.floorplan import Floorplan
from crawltracker.session.records import Light
from crawltracker.ui.ink import Line, Span, beside, centred, fit, framed, joined, large, line, muted, wrap
from crawltracker.ui.markdown import rendered
from crawltracker.ui.panes import dungeon_map, hex_map
from crawltracker.ui.tones import tone_of
from crawltracker.views import status
from crawltracker.views.log import LogLine, dungeon_title, place_title
from crawltracker.views.players import Shared

_FLAMES = (
    ("       ", "       ", "   ,   ", "  (_)  "),
    ("       ", "   (   ", "  ) )  ", " ( ▲ ) "),
    ("   (   ", "  ) \\  ", " ( ) ) ", " (▲█▲) "),
)
_SMOKE = ("       ", "   ˙   ", "    ˙  ", "   ˙   ")
_TORCH_WIDTH = 12
_TOLD = ("tell", "found", "discovered", "calamity", "encounter", "dark", "timer", "presence")


def _torch(light: Light, elapsed: int) -> list[Line]:
    left = light.left(elapsed)
    share = light.die / 8 if light.die else 1 if left is None else left / 3600
    size = 0 if share <= 0.5 else 1 if share < 1 else 2
    tone = "faint" if not light.lit else ("danger", "warning", "flame")[size]
    rows = [Span(row, f"{tone} bold") for row in (_FLAMES[size] if light.lit else _SMOKE)]
    rows += [muted("╲█╱"), muted("█"), Span(light.holder or "on the floor", "bold" if light.lit else "muted")]
    rows.append(
        Span(f"{light.kind} {roughly(left) if left else status.fuel(light, elapsed)}", tone if light.lit else "muted")
    )
    return [fit(centred(row, _TORCH_WIDTH - 1), _TORCH_WIDTH) for row in rows]


def _lights(side: Shared, width: int, height: int) -> list[Line]:
    if side.dark:
        return [*[()] * (height // 2 - 1), centred(Span("  D A R K N E S S  ", "danger bold reverse"), width)]
    lights = sorted(side.lights, key=lambda light: not light.lit)
    if len(lights) * _TORCH_WIDTH <= width + 1 and height >= 8:
        return [centred(row, width) for row in beside(*(_torch(light, side.elapsed) for light in lights))]
    named = (
        Span(
            f"{'▲' if each.lit else '·'} {each.holder or 'dropped'} {status.fuel(each, side.elapsed)}",
            "flame" if each.lit else "muted",
        )
        for each in lights
    )
    return wrap(joined(named, "   "), width)


def _party(side: Shared, width: int) -> list[Line]:
    tired = {member.name: f" (exhaustion {member.exhaustion})" for member in side.members if member.exhaustion}
    ranks = [
        joined((line(Span(name, "bold"), Span(tired.get(name, ""), "warning")) for name in rank), "  +  ")
        for rank in side.order
    ]
    stock = joined(line(muted(f"{supply.name} "), status.stock(supply)) for supply in side.supplies)
    return [centred(row, width) for row in (line(muted("▲")), *ranks, (), *wrap(stock, width))]


def _heading(side: Shared, width: int) -> list[Line]:
    place = side.room if side.dungeon else side.hex
    where = place_title(side, side.dungeon, place) if place else ""
    title = dungeon_title(side, side.dungeon) if side.dungeon else "The wilds"
    timers = joined(
        line(f"{timer.label} ", Span(roughly(timer.ends - side.elapsed), "cold bold")) for timer in side.timers
    )
    words = [
        line(Span(title[0].upper() + title[1:], "flame bold")),
        joined([f"Day {day_of(side.now)}", time_of(side.now), Span(where, "bold")]),
        timers,
    ]
    columns = [[line("  ", row, "   ") for row in large(time_of(side.now), "flame bold")]]
    if side.calamity is None:
        return beside(*columns, words)
    timer = beside([line(" " * 9), line(muted("calamity ")), line(" " * 9)], large(str(side.calamity), "danger bold"))
    return beside(*columns, [fit(row, width - 32 - 3 * len(str(side.calamity))) for row in words], timer)


def _map(side: Shared, size: tuple[int, int]) -> list[Line]:
    if side.dungeon is None:
        return hex_map.draw(side.hexes, side.dungeons.values(), side.hex, side.trail, size)
    plan = side.rooms.get(side.dungeon, Floorplan())
    room = plan.rooms.get(side.room or "")
    if room is None:
        return []
    ways = joined(
        line(DIRECTIONS.get(way.direction, "a way on"), muted(f" ({way.kind})" * (way.kind != "open")))
        for way in room.exits
    )
    exits = wrap(ways, size[0], muted("exits  "))[:2] if ways else []
    return dungeon_map.draw(plan, side.visits[side.dungeon], side.room, room, (size[0], size[1] - len(exits))) + exits


def _told(side: Shared, told: list[LogLine], width: int, height: int) -> list[Line]:
    room = side.rooms.get(side.dungeon or "", Floorplan()).rooms.get(side.room or "")
    text = [*rendered(room.description, width), ()][: height * 2 // 3] if room and room.description else []
    news = [logged for logged in told if logged.entry.kind in _TOLD][-height:]
    rows = [
        row
        for each in news
        for row in wrap(Span(each.text, tone_of(each.entry)), width, Span(f"{time_of(each.entry.at)} ", "faint"))
    ]
    return [*text, *rows[len(text) - height :]]


def draw(side: Shared, told: list[LogLine], width: int, height: int) -> list[Line]:
    if width < 50 or height < 16:
        return [line(Span(time_of(side.now), "flame bold")), *_lights(side, width, 2)]
    head = [(), *_heading(side, width)]
    body, left = height - len(head), min(max(width * 2 // 5, 30), 64)
    right, torches, news = width - left, 10 if body >= 18 else 5, max(6, body * 2 // 5)
    lit = side.dungeon or any(light.lit for light in side.lights)
    lights = framed("Light", _lights(side, left - 4, torches - 2), left, torches) if lit else []
    party = framed("Marching order", _party(side, left - 4), left, body - len(lights))
    chart = framed("Map", _map(side, (right - 4, body - news - 2)), right, body - news)
    return head + beside(
        lights + party, chart + framed("What you know", _told(side, told, right - 4, news - 2), right, news)
    )
