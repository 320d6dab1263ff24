"""The treasure that lies in a room, and which of it the party has taken."""

import re
from collections import Counter

from crawltracker.rules import loot, read_aloud
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.record import replace
from crawltracker.session.encounters import sites
from crawltracker.session.play import Play
from crawltracker.session.records.rewards import Source
from crawltracker.session.state import State


def offered(state: State) -> list[str]:
    """What is left of the treasure in this room's text and its found secrets, unless it is marked as looted."""
    hoards = [mention.item for mention in _mentioned(state)]
    return _less(hoards, Counter(sites.site_at(state).taken)) if hoards else []


def offered_finds(state: State) -> list[loot.Mention]:
    """Each find that is on offer, with the words that it was read from."""
    words = {item: mention.words for mention in _mentioned(state) for item in loot.loot_items(mention.item)}
    return [loot.Mention(item, words.get(item, "")) for hoard in offered(state) for item in loot.loot_items(hoard)]


def _mentioned(state: State) -> list[loot.Mention]:
    room = state.room
    visit = state.visit(state.delve.dungeon, room.key) if room else None
    if not room or not visit or "looted" in visit.marks:
        return []
    rates = state.rules.coins.rates
    found = loot.mentions(_text_without_secrets(room), rates)
    for secret in (secret for secret in room.secrets if secret.number in visit.found):
        # An imported secret's mechanism may hold its text over again.
        told = secret.mechanism if secret.text in secret.mechanism else f"{secret.text}\n{secret.mechanism}"
        told = read_aloud.without_comments(told)
        if secret.loot:
            found.append(loot.Mention(read_aloud.without_comments(secret.loot), " ".join(told.split())))
        else:
            found += loot.mentions(told, rates)
    return found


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


def _less(hoards: list[str], taken: Counter[str]) -> list[str]:
    left = []
    for hoard in hoards:
        items = []
        for item in loot.loot_items(hoard):
            if taken[item]:
                taken[item] -= 1
            else:
                items.append(item)
        if items:
            left.append(", ".join(items))
    return left


def take(play: Play, typed: list[str]) -> dict[int, Source]:
    """Each typed item takes one offered item that it repeats, whole or as the players see it.

    This returns where those came from, by their index in `typed`.
    """
    left = [item for hoard in offered(play.state) for item in loot.loot_items(hoard)]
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
