"""The players' view as the JSON that the page draws. It is given their view alone, so it can hold no secret."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from crawltracker.rules.dungeon.rooms import DIRECTIONS
from crawltracker.rules.durations import day_of, roughly, time_of
from crawltracker.rules.text import capitalised
from crawltracker.session.danger.events import CalamityStruck
from crawltracker.session.encounters.events import Met
from crawltracker.session.time.moments import name_day
from crawltracker.views import status
from crawltracker.views.log import LogLine, dungeon_title, place_title
from crawltracker.views.players import Shared
from crawltracker.views.players.encounters import fight_data
from crawltracker.views.players.story import Page, flame_strength, holder_of, room_of
from crawltracker.web.map_data import map_data

Json = dict[str, Any]
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def present(side: Shared, story: Page) -> Json:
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
        "lights": _lights(side),
        "party": status.party_data(member for member in side.members if member.presence == "here"),
        "groups": _groups(side),
        "supplies": status.supplies_data(side.supplies),
        "fight": fight_data(side.fight),
        "rewards": side.rewards._asdict(),
        "map": map_data(side),
        **page(side, story),
    }


def page(side: Shared, story: Page) -> Json:
    return {"log": _log(side, story.lines), "earlier": story.earlier}


def _log(side: Shared, lines: Iterable[LogLine]) -> list[Json]:
    return [
        {
            "day": day_of(line.entry.at),
            "date": name_day(side.dating, line.entry.at),
            "time": time_of(line.entry.at),
            "group": line.entry.group,
            "kind": line.entry.event.kind,
            "tone": line.entry.event.weight.name.lower(),
            "text": line.text,
        }
        for line in lines
    ]


def _place(side: Shared) -> Json:
    if side.dungeon is None:
        found = [["p", point.text] for point in side.hexes[side.hex].points] if side.hex in side.hexes else []
        return {"region": "The wilds", "place": f"Hex {side.hex}", "exits": [], "text": found}
    room, region = room_of(side), capitalised(dungeon_title(side, side.dungeon))
    if room is None:
        return {"region": region, "place": "At the entrance", "exits": [], "text": []}
    return {
        "region": region,
        "place": room.name or room.heading,
        "exits": [{"direction": DIRECTIONS.get(way.direction, "a way on"), "kind": way.kind} for way in room.exits],
        "text": _marked_up(room.description),
    }


def _lights(side: Shared) -> list[Json]:
    lights = []
    for light in sorted(side.lights, key=lambda each: not each.lit):
        left = light.left(side.elapsed)
        lights.append(
            {
                "kind": light.kind,
                "holder": holder_of(side, light),
                "lit": light.lit,
                "fuel": roughly(left) if left else status.fuel(light, side.elapsed),
                "strength": round(flame_strength(light, side.elapsed), 2),
            }
        )
    return lights


def _groups(side: Shared) -> list[Json]:
    if len(side.groups) < 2:
        return [{"order": side.order, "place": "", "dark": False, "acting": True}]
    return [
        {
            "order": group.order,
            "place": place_title(side, side.dungeon, group.room),
            "dark": group.dark,
            "acting": group.present,
        }
        for group in side.groups
    ]


@lru_cache(maxsize=4)
def _marked_up(markdown: str) -> list[Any]:
    """Markdown as nested lists, each a tag and its children, so that the page never has to read HTML."""
    return _children(SyntaxTreeNode(_MARKDOWN.parse(markdown)))


def _children(parent: SyntaxTreeNode) -> list[Any]:
    nodes: list[Any] = []
    for node in parent.children:
        if node.type in ("inline", "link", "image"):  # Where a link or a picture leads is left out.
            nodes += _children(node)
        elif node.type in ("text", "softbreak"):
            nodes.append(node.content or " ")
        elif node.children:
            nodes.append([node.tag, *_children(node)])
        else:
            nodes.append([node.tag, node.content])
    return nodes
