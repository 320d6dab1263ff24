"""Showing the players a room's name or text. It is shared as it stands, so later edits give nothing away."""

from collections.abc import Sequence
from typing import Literal

from crawltracker.rules import read_aloud
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.read_aloud.sharing import sentences_of, text_of
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.rules.text import plural
from crawltracker.session.dungeon.rooms import target
from crawltracker.session.events import SharingChanged
from crawltracker.session.play import Play

SharedPart = Literal["name", "text", "all"]

_MOST_LISTED = 6


def share(
    play: Play,
    on: bool,
    part: SharedPart = "name",
    sentences: Sequence[int] = (),
    room: str | None = None,
    dungeon: str | None = None,
) -> None:
    number, shared = target(play, room, dungeon)
    visit, text = play.state.visit(number, shared.key), ""
    if sentences and part != "text":
        raise Refusal("Numbers choose sentences, as in: share room text 1 3. Name another room with room=.")
    if part == "name":
        name = read_aloud.without_comments(shared.name).strip() if on else ""
        visit = replace(visit, name_shared=name, name_hidden=not on)
    else:
        if on:
            text = read_aloud.whole(shared.description) if part == "all" else _chosen_text(shared, sentences)
        if on and not text:
            raise Refusal(f"Room {shared.title} has no text to share.")
        visit = replace(visit, text_shared=text)
    play.put_visit(number, shared.key, visit)
    what = {"name": "the name", "text": "the text", "all": "the whole text"}[part]
    play.log(SharingChanged(what=f"{what} of room {shared.title}", on=on, text=text))


def _chosen_text(room: Room, numbers: Sequence[int]) -> str:
    """The sentences with these numbers, or without any, those that start ticked and are no guess."""
    sentences = sentences_of(room)
    if not sentences:
        return ""
    if numbers and max(numbers) > len(sentences):
        raise Refusal(f"Room {room.title} has {plural(len(sentences), 'sentence')}, so there is no {max(numbers)}.")
    numbers = numbers or [each.number for each in sentences if each.ticked and not each.guessed]
    if not numbers:
        guessed = any(each.guessed for each in sentences)
        cause = "Boxed text in a PDF may be a note to you" if guessed else "Nothing here is surely for the players"
        listed = ", ".join(f"{each.number} {quoted(each.text)}" for each in sentences[:_MOST_LISTED])
        raise Refusal(f"{cause}, so give the sentences' numbers, as in share room text 1 2. They begin: {listed}.")
    return text_of(sentences, set(numbers))
