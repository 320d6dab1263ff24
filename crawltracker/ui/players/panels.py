"""Draws each part of the players' screen, to be read from across a room."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size

from crawltracker.rules.durations import roughly, time_of
from crawltracker.rules.text import capitalised
from crawltracker.session.danger.events import CalamityStruck
from crawltracker.session.dungeon.events import Found
from crawltracker.session.encounters.events import Fought, Met
from crawltracker.session.lights.events import Dark
from crawltracker.session.notes import Told
from crawltracker.session.party.events import PresenceChanged
from crawltracker.session.records.lights import Light
from crawltracker.session.records.party import Member, NamedRanks
from crawltracker.session.rewards.events import Levelled, Looted
from crawltracker.session.tables.roller import Rolled
from crawltracker.session.time.moments import name_day
from crawltracker.session.timers import TimerRang
from crawltracker.session.wilderness.events import Discovered
from crawltracker.ui.maps import hex_map
from crawltracker.ui.maps.drawing import lines_of
from crawltracker.ui.widgets.log_styles import style_of
from crawltracker.ui.widgets.markdown import rendered
from crawltracker.ui.widgets.text import (
    BLANK,
    Text,
    beside,
    bold,
    centred,
    fit,
    flowed,
    hanging,
    joined,
    large,
    line,
    muted,
    padded,
    wrap,
)
from crawltracker.views import markup, status
from crawltracker.views.log import LogLine, dungeon_title, place_title
from crawltracker.views.maps.around import around
from crawltracker.views.players import Shared
from crawltracker.views.players.encounters import OUT
from crawltracker.views.players.exits import exits_here
from crawltracker.views.players.map import players_map
from crawltracker.views.players.story import flame_strength, holder_of, room_of
from crawltracker.views.players.view import SharedGroup

_FLAMES = (
    ("       ", "       ", "   ,   ", "  (_)  "),
    ("       ", "   (   ", "  ) )  ", " ( ▲ ) "),
    ("   (   ", "  ) \\  ", " ( ) ) ", " (▲█▲) "),
)
_SMOKE = ("       ", "   ˙   ", "    ˙  ", "   ˙   ")
_TORCH = Size(12, 8)
_NEWS = (
    Told,
    Found,
    Discovered,
    CalamityStruck,
    Met,
    Dark,
    TimerRang,
    PresenceChanged,
    Fought,
    Looted,
    Levelled,
    Rolled,
)
_HEALTH = {"unhurt": "$muted", "hurt": "$caution", "badly hurt": "$danger", "down": "$faint strike"}
_MOST_FOES = 60


class PlayersView(NamedTuple):
    side: Shared
    told: list[LogLine]


def _flame_size(light: Light, elapsed: int) -> int:
    strength = flame_strength(light, elapsed)
    if strength == 1:
        return 2
    return 1 if strength > 0.5 else 0


def _torch(side: Shared, light: Light) -> list[Content]:
    size, left = _flame_size(light, side.elapsed), light.left(side.elapsed)
    colour = ("$danger", "$caution", "$flame")[size] if light.lit else "$faint"
    fuel = roughly(left) if left else status.fuel(light, side.elapsed)
    rows: list[Text] = [
        *((row, f"{colour} bold") for row in (_FLAMES[size] if light.lit else _SMOKE)),
        muted("╲█╱"),
        muted("█"),
        (holder_of(side, light) or "on the floor", "bold" if light.lit else "$muted"),
        (f"{light.kind} {fuel}", colour if light.lit else "$muted"),
    ]
    return [fit(centred(row, _TORCH.width - 1), _TORCH.width) for row in rows]


def light(view: PlayersView, size: Size) -> list[Content]:
    side, (width, height) = view.side, size
    if side.dark and all(group.dark for group in side.groups):  # The party's panel says if only one group is.
        return [*padded([], max(0, height // 2 - 1)), centred(("  D A R K N E S S  ", "$danger bold reverse"), width)]
    lights = sorted(side.lights, key=lambda each: not each.lit)
    if len(lights) * _TORCH.width <= width + 1 and height >= _TORCH.height:
        return [centred(row, width) for row in beside(*(_torch(side, each) for each in lights))]
    named = []
    for each in lights:
        words = f"{holder_of(side, each) or 'dropped'} {status.fuel(each, side.elapsed)}"
        named.append((f"▲ {words}", "$flame") if each.lit else (f"· {words}", "$muted"))
    return wrap(joined(named, "   "), width)


def fight(view: PlayersView, size: Size) -> list[Content]:
    seen = view.side.fight
    if seen is None:
        return []
    turns = (line((name, "$flame bold" if place == seen.acting else "$muted")) for place, name in enumerate(seen.order))
    foes = [
        line(bold(f"{foe.name or 'Foe'} {foe.number}"), " ", (foe.health, _HEALTH.get(foe.health, "$faint")))
        for foe in sorted(seen.foes, key=lambda foe: foe.health in OUT)[:_MOST_FOES]
    ]
    if len(seen.foes) > _MOST_FOES:
        foes.append(muted(f"and {len(seen.foes) - _MOST_FOES} more"))
    order = muted("both sides at once") if seen.simultaneous else joined(turns, " › ")
    top = joined([(f"Round {seen.round}", "$danger bold") if seen.round else "", order])
    return [*wrap(top, size.width), *flowed(foes, size.width, "   ")]


def _member(side: Shared, member: Member) -> Content:
    extra = f"+{member.temp_hp}" if member.temp_hp else ""
    hp = "" if member.hp is None else f" {member.hp}{extra} hp"
    saves = f"✓{member.dying.successes} ✗{member.dying.failures}" if member.dying else ""
    plight = "".join(f" {words}" for words in (side.plights[member.name].words(), saves) if words)
    tired = f" (exhaustion {member.exhaustion})" if member.exhaustion else ""
    return line(bold(member.name), muted(hp), (plight, "$danger bold"), (tired, "$caution"))


def _whereabouts(side: Shared, group: SharedGroup) -> Content:
    where = place_title(side, side.dungeon, group.room)
    return joined(
        [
            (f"▸ {where}", "$flame") if group.present else muted(where),
            ("dark", "$danger") if group.dark else "",
            muted(f"{roughly(group.behind)} in hand") if group.behind else "",
        ]
    )


def party(view: PlayersView, size: Size) -> list[Content]:
    side, rewards = view.side, view.side.rewards
    members = {member.name: _member(side, member) for member in side.members if member.presence == "here"}

    def ranks(order: NamedRanks) -> list[Content]:
        return [joined((members[name] for name in rank), "  +  ") for rank in order]

    rows = [muted("▲"), *ranks(side.order)]
    if len(side.groups) > 1:
        rows = [
            row for group in side.groups for row in (*wrap(_whereabouts(side, group), size.width), *ranks(group.order))
        ]
        if len(rows) > size.height:
            rows = [joined([bold(", ".join(group.members)), _whereabouts(side, group)]) for group in side.groups]
    stock = joined(line(muted(f"{supply.name} "), status.stock(supply)) for supply in side.supplies)
    won = (rewards.coins, f"{rewards.unit} carried"), (rewards.xp, "XP"), (rewards.banked, f"{rewards.unit} banked")
    spoils = joined(line((f"{amount:,}", "$flame"), muted(f" {what}")) for amount, what in won if amount)
    return [centred(row, size.width) for row in (*rows, BLANK, *wrap(stock, size.width), *wrap(spoils, size.width))]


def heading(view: PlayersView, size: Size) -> list[Content]:
    side = view.side
    if size.height < 3:
        return [line((time_of(side.now), "$flame bold"))]
    if side.outdoors:
        title, where = side.outdoors.region, side.outdoors.place
    else:
        title = capitalised(dungeon_title(side, side.dungeon or ""))
        where = place_title(side, side.dungeon, side.room) if side.room else ""
    words = [
        line((title, "$flame bold")),
        joined([name_day(side.dating, side.now), time_of(side.now), bold(where)]),
        joined(line(f"{timer.label} ", (roughly(timer.ends - side.elapsed), "$cold bold")) for timer in side.timers),
    ]
    clock = [line("  ", row, "   ") for row in large(time_of(side.now), "$flame bold")]
    if side.calamity is None:
        return beside(clock, words)
    name = muted(f"{side.calamity_name.lower()} ")
    label = [fit(row, name.cell_length) for row in (BLANK, name, BLANK)]
    room = size.width - 23 - name.cell_length - 3 * len(str(side.calamity))
    return beside(clock, [fit(row, room) for row in words], label, large(str(side.calamity), "$danger bold"))


def known_map(view: PlayersView, size: Size) -> list[Content]:
    side, room = view.side, room_of(view.side)
    if side.outdoors and not side.outdoors.on_the_map:
        return [*padded([], size.height // 2), centred(bold(side.outdoors.place), size.width)]
    if side.dungeon is None:
        return lines_of(hex_map.draw(side.hexes, side.dungeons.values(), side.hex, side.trail, size))
    if room is None:
        return []
    ways = joined(
        line(way.direction, muted("" if way.kind == "open" else f" ({way.kind})")) for way in exits_here(side)
    )
    exits = wrap(ways, size.width, muted("exits  "))[:2] if ways else []
    area = size.width, size.height - len(exits)
    return lines_of(around(players_map(side, side.dungeon), room.key, area)) + exits


def _told(logged: LogLine, width: int) -> list[Content]:
    entry = logged.entry
    time = line((f"{time_of(entry.at)} ", "$faint"))
    if markup.of_event(entry.event):
        rows = rendered(logged.text, width - time.cell_length)
        return hanging([row.stylize_before(style_of(entry)) for row in rows] or [BLANK], time)
    group = "" if isinstance(entry.event, Dark) else entry.group  # That one names its own.
    return wrap(line(muted(f"{group}: ") if group else "", (logged.text, style_of(entry))), width, time)


def told(view: PlayersView, size: Size) -> list[Content]:
    room, (width, height) = room_of(view.side), size
    text = [*rendered(room.description, width), BLANK][: height * 2 // 3] if room and room.description else []
    news = [logged for logged in view.told if isinstance(logged.entry.event, _NEWS)][-height:]
    dated = [(name_day(view.side.dating, each.entry.at), row) for each in news for row in _told(each, width)]
    # The newest rows that fit, with each day's name above its own.
    shown: list[Content] = []
    for day, of_day in groupby(reversed(dated), key=lambda pair: pair[0]):
        rows = [row for _, row in of_day][: max(0, height - len(text) - len(shown) - 1)]
        if rows:
            shown[:0] = [muted(day), *reversed(rows)]
    return [*text, *shown]


# By the id that the stylesheet gives each.
PANELS: dict[str, Callable[[PlayersView, Size], list[Content]]] = {
    "heading": heading,
    "light": light,
    "fight": fight,
    "party": party,
    "map": known_map,
    "told": told,
}
