"""The players' view as the JSON that the page draws. It is given their view alone, so it can hold no secret."""

from collections.abc import Mapping

from crawltracker.rules.durations import day_of, roughly, time_of
from crawltracker.rules.text import capitalised
from crawltracker.session.danger.events import CalamityStruck
from crawltracker.session.encounters.events import Met
from crawltracker.session.records.lights import Light
from crawltracker.session.time.moments import name_day
from crawltracker.views import markup, status
from crawltracker.views.log import LogLine, dungeon_title, night_title, place_title
from crawltracker.views.players import Shared
from crawltracker.views.players.encounters import fight_data
from crawltracker.views.players.exits import exits_here
from crawltracker.views.players.story import Page, flame_strength, holder_of, room_of
from crawltracker.web.map_data import Json, map_data


def present(side: Shared, story: Page, nights: Mapping[int, int]) -> Json:
    """`nights` numbers the game nights by when each began."""
    alarms = (line.entry for line in reversed(story.lines) if line.entry.elapsed == side.elapsed)
    return {
        "day": day_of(side.now),
        "date": name_day(side.dating, side.now),
        "time": time_of(side.now),
        **_place(side),
        "dark": side.dark,
        "alarm": next((each.event.headline for each in alarms if isinstance(each.event, CalamityStruck | Met)), ""),
        "danger": None if side.calamity is None else {"name": side.calamity_name, "value": side.calamity},
        "timers": [{"label": timer.label, "left": roughly(timer.ends - side.elapsed)} for timer in side.timers],
        "lights": [_light(side, light) for light in sorted(side.lights, key=lambda each: not each.lit)],
        "party": _party(side),
        "groups": _groups(side),
        "supplies": status.supplies_data(side.supplies),
        "fight": fight_data(side.fight),
        "rewards": side.rewards._asdict(),
        "map": map_data(side),
        **page(side, story, nights),
    }


def page(side: Shared, story: Page, nights: Mapping[int, int]) -> Json:
    return {"log": [_line(side, line, nights[line.night]) for line in story.lines], "earlier": story.earlier}


def _line(side: Shared, line: LogLine, night: int) -> Json:
    entry, blocks = line.entry, markup.of_event(line.entry.event)
    return {
        "night": f"Game night {night} · {night_title(line.night)}",
        "day": day_of(entry.at),
        "date": name_day(side.dating, entry.at),
        "time": time_of(entry.at),
        "group": entry.group,
        "kind": entry.event.kind,
        "tone": entry.event.weight.name.lower(),
        "text": line.text,
        **({"markup": blocks} if blocks else {}),
    }


def _place(side: Shared) -> Json:
    if outdoors := side.outdoors:
        points = side.hexes[side.hex].points if outdoors.on_the_map and side.hex in side.hexes else ()
        text = [block for point in points for block in markup.parsed(point.text)]
        heading = {"setting": outdoors.setting, "region": outdoors.region, "place": outdoors.place}
        return heading | {"exits": [], "text": text}
    room = room_of(side)
    return {
        "setting": "dungeon",
        "region": capitalised(dungeon_title(side, side.dungeon or "")),
        "place": (room.name or room.heading) if room else "At the entrance",
        "exits": [way._asdict() for way in exits_here(side)],
        "text": markup.parsed(room.description) if room else [],
    }


def _party(side: Shared) -> list[Json]:
    members = [member for member in side.members if member.presence == "here"]
    return [
        data
        | side.plights[member.name]._asdict()
        | {"temp_hp": member.temp_hp, "saves": member.dying and [member.dying.successes, member.dying.failures]}
        for data, member in zip(status.party_data(members), members, strict=True)
    ]


def _light(side: Shared, light: Light) -> Json:
    left = light.left(side.elapsed)
    return {
        "kind": light.kind,
        "holder": holder_of(side, light),
        "lit": light.lit,
        "fuel": roughly(left) if left else status.fuel(light, side.elapsed),
        "strength": round(flame_strength(light, side.elapsed), 2),
    }


def _groups(side: Shared) -> list[Json]:
    if len(side.groups) < 2:
        return [{"order": side.order, "room": side.room, "place": "", "dark": side.dark, "acting": True}]
    return [
        {
            "order": group.order,
            "room": group.room,
            "place": place_title(side, side.dungeon, group.room),
            "dark": group.dark,
            "acting": group.present,
        }
        for group in side.groups
    ]
