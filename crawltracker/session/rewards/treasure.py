"""The treasure that lies in a room, and which of it the party has taken."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from crawltracker.rules import loot, read_aloud
from crawltracker.rules.dungeon.rooms import Room, Secret
from crawltracker.rules.loot.likeness import find_likeness, same_amounts
from crawltracker.rules.pairing import Pairing, likeness, same_things, telling_words
from crawltracker.rules.record import replace
from crawltracker.session.encounters import sites
from crawltracker.session.play import Play
from crawltracker.session.records.rewards import Source
from crawltracker.session.state import State


class Item(NamedTuple):
    """One find in a room's treasure."""

    text: str
    words: str = ""  # That it was read from.
    secret: int = 0  # The number of the secret that holds it, or 0 if it is in plain view.
    hoard: int = 0  # Finds that were mentioned together have the same number.
    near: str = ""  # The part of those words that names it, if they are many.


def offered(state: State) -> list[str]:
    """What is left of the treasure in this room's text and its found secrets, unless it is marked as looted."""
    return [", ".join(item.text for item in hoard) for _, hoard in groupby(_left(state), lambda item: item.hoard)]


def offered_finds(state: State) -> list[loot.Mention]:
    """Each find that is on offer, with the words that it was read from."""
    return [loot.Mention(item.text, item.near or item.words) for item in _left(state)]


def _left(state: State) -> list[Item]:
    room = state.room
    visit = state.visit(state.delve.dungeon, room.key) if room else None
    if not room or not visit or "looted" in visit.marks:
        return []
    items = items_in(state, room, [secret for secret in room.secrets if secret.number in visit.found])
    taken = _which_are(sites.site_at(state).taken, items)
    return [item for place, item in enumerate(items) if place not in taken]


def items_in(state: State, room: Room, secrets: Iterable[Secret]) -> list[Item]:
    """The treasure in a room's text and in these of its secrets."""
    rates = state.rules.coins.rates
    hoards = [(0, mention) for mention in loot.mentions(_text_without_secrets(room), rates)]
    hoards += [(secret.number, mention) for secret in secrets for mention in _held_by(state, secret)]
    return [
        Item(text, mention.words, secret, hoard, mention.near)
        for hoard, (secret, mention) in enumerate(hoards)
        for text in loot.loot_items(mention.item)
    ]


def _held_by(state: State, secret: Secret) -> list[loot.Mention]:
    # An imported secret's mechanism may hold its text over again.
    told = secret.mechanism if secret.text in secret.mechanism else f"{secret.text}\n{secret.mechanism}"
    told = read_aloud.without_comments(told)
    if secret.loot:
        return [loot.Mention(read_aloud.without_comments(secret.loot), " ".join(told.split()))]
    return loot.mentions(told, state.rules.coins.rates)


def _which_are(taken: Sequence[str], items: Sequence[Item]) -> dict[int, int]:
    """For a place in `items`, its place in `taken`. An older version may have read the same find in other words."""
    return same_things(
        [item.text for item in items], taken, lambda one, other: find_likeness(one, other) * same_amounts(one, other)
    )


def follow_rewording(play: Play, place: str, old: Room, new: Room, found: Container[int]) -> set[int]:
    """Keep what was taken from a room as taken, now that the room has changed.

    `found` are the numbers of its found secrets. This returns the numbers of the secrets that hold something taken.
    """
    state, site = play.state, sites.site_at(play.state, place)
    if not site.taken:
        return set()
    before, after = (
        items_in(state, room, sorted(room.secrets, key=lambda secret: secret.number not in found))
        for room in (old, new)
    )
    pairing = Pairing(after, before)
    pairing.by(lambda item: (item.text, item.words, item.secret), in_order=True)
    pairing.by(lambda item: (item.text, item.secret), in_order=True)
    pairing.by_likeness(_item_likeness)
    taken = _which_are(site.taken, before)
    still = [(site.taken[taken[was]], after[now]) for now, was in pairing.pairs.items() if was in taken]
    sites.put_site(play, replace(site, taken=tuple(item.text for _, item in still)), place)
    renamed = {
        Source(site=place, item=text): Source(site=place, item=item.text) for text, item in still if text != item.text
    }
    for find in state.loot.values():
        if find.source in renamed:
            play.put(str(find.number), replace(find, source=renamed[find.source]))
    return {item.secret for _, item in still if item.secret}


def _item_likeness(new: Item, old: Item) -> float:
    """Treasure may move into or out of a secret, but what another secret holds is other treasure."""
    if new.secret and old.secret and new.secret != old.secret:
        return 0
    score, in_one_place = find_likeness(new.text, old.text), likeness(new.words, old.words)
    is_other_coin = not telling_words(new.text) and not same_amounts(new.text, old.text)
    if is_other_coin and not new.secret and telling_words(new.words) and not in_one_place:
        return 0
    return score and score + in_one_place


@lru_cache(maxsize=8)  # The footer asks what is on offer after every key.
def _text_without_secrets(room: Room) -> str:
    """An imported room's text may repeat its secrets, and their treasure is offered only once they are found."""
    text = read_aloud.without_comments("\n".join((room.description, *room.features)))
    hidden = [_words(part) for secret in room.secrets for part in (secret.text, secret.mechanism) if part]
    if not hidden:
        return text

    def is_secret(words: str) -> bool:
        return any(words in each or (each in words and any(map(str.isdigit, each))) for each in hidden)

    return "\n".join(sentence for sentence in re.split(r"(?<=[.!?])\s|\n", text) if not is_secret(_words(sentence)))


def _words(text: str) -> str:
    """For comparing whole words, whatever their case and marks."""
    words = re.findall(r"\d+|[^\W\d_]+", re.sub(r"(?<=\d),(?=\d)", "", text.casefold()))
    return f" {' '.join(words)} "


def take(play: Play, typed: list[str]) -> dict[int, Source]:
    """Each typed item takes one offered item that it repeats, whole or as the players see it.

    This returns where those came from, by their index in `typed`.
    """
    left = [item.text for item in _left(play.state)]
    sources: dict[int, Source] = {}
    for wording in (_words, lambda item: _words(loot.without_secrets(item) or item)):
        waiting: dict[str, list[int]] = {}
        for index, item in enumerate(typed):
            if index not in sources:
                waiting.setdefault(wording(item), []).append(index)
        untaken = []
        for item in left:
            if indexes := waiting.get(wording(item)):
                sources[indexes.pop(0)] = Source(site=sites.key_here(play.state), item=item)
            else:
                untaken.append(item)
        left = untaken
    site = sites.site_at(play.state)
    sites.put_site(play, replace(site, taken=(*site.taken, *(source.item for source in sources.values()))))
    return sources


def put_back(play: Play, source: Source) -> None:
    """Its room offers it again."""
    site = sites.site_at(play.state, source.site)
    taken = Counter(site.taken) - Counter([source.item])
    sites.put_site(play, replace(site, taken=tuple(taken.elements())), source.site)
