"""Words the review of an import: its head with the doubts, its overview, and each room's page."""

from typing import TYPE_CHECKING

from textual.content import Content

from crawltracker.rules.dungeon.rooms import DIRECTIONS, Exit, Room
from crawltracker.rules.refusal import either
from crawltracker.rules.text import plural
from crawltracker.session.prep.events import Imported
from crawltracker.ui.widgets.markdown import rendered
from crawltracker.ui.widgets.text import BLANK, bold, flowed, glimpse, joined, line, link, muted, wrap

if TYPE_CHECKING:
    from crawltracker.importers.reading import Draft

OVERVIEW = -1  # The position of the row above the rooms.
_MOST_LINES = 300


def head(draft: Draft, summary: Imported, width: int, most: int) -> list[Content]:
    """What was found and the doubts about it, in at most this many lines."""
    prep = draft.prep
    wanders = prep.dungeon.uses.get("encounters") if prep.dungeon else None
    found = [
        bold(summary.sentence().split("\n")[1]),
        muted(f"wandering: {wanders}") if wanders else ("no wandering table", "$caution" if prep.tables else "$muted"),
        muted(plural(len(prep.monsters), "monster") if prep.monsters else ""),
        muted(f"map on page {either(map(str, prep.map_pages[:6]), 'and')}" if prep.map_pages else ""),
        muted(f"pages {prep.review.pages}" if prep.review.pages else ""),
        muted(plural(len(prep.review.repairs), "repair") if prep.review.repairs else ""),
    ]
    lines = flowed([content for part in found if (content := line(part))], width, " · ")[:2]
    doubts = [link((f"? {doubt.sentence}", "$caution"), "room", doubt.rooms[0]) for doubt in draft.doubts]
    shown = doubts[: max(most - len(lines) - 1, 1)]
    if notes := len(summary.remarks) - len(shown):
        shown.append(link(muted(f"{plural(notes, 'more note' if shown else 'note')} under Overview"), "room", OVERVIEW))
    return [*lines, *shown]


def overview(draft: Draft, summary: Imported, read_key: str, width: int) -> list[Content]:
    """All that the import would say, and then the dungeon's description."""
    first, *rest = summary.sentence().split("\n")
    found = rest[: len(rest) - len(summary.remarks)]
    lines = [bold(first.removeprefix("Imported ")), BLANK]
    for texts, style in ((summary.remarks, "$caution"), (found[:_MOST_LINES], "$good")):
        lines += [row for text in texts for row in wrap((text, style), width, "· ")]
    if dungeon := draft.prep.dungeon:
        sharing = f"Players see no name or text from it until you share it, with {read_key} then s."
        lines += [*wrap(muted(sharing), width, "· "), BLANK, *rendered(dungeon.description[:5000], width)]
    return lines


def room_page(room: Room, width: int) -> list[Content]:
    facts = [f"page {room.page}" if room.page else "", f"level {room.level}" if room.level != 1 else ""]
    lines = [joined([bold(room.heading), *map(muted, facts)])]
    read = {
        "Exits": ", ".join(map(_exit, room.exits)) or "none found",
        "Secrets": ", ".join(secret.text for secret in room.secrets),
        "Foes": "; ".join(glimpse(foe, 60) for foe in room.foes),
    }
    for label, text in read.items():
        lines += wrap((text, "$cold"), width, muted(f"{label}: ")) if text else []
    features = [row for feature in room.features for row in wrap(line(feature), width, muted("• "))]
    return [*lines, BLANK, *rendered(room.description, width), *features]


def _exit(way: Exit) -> str:
    where = f"{DIRECTIONS.get(way.direction, '')} {f'to {way.to}' if way.to else 'out'}".strip()
    kind = "" if way.kind == "open" else f" ({way.kind})"
    return f"{where}{'?' if way.guessed else ''}{kind}"
