"""What a Watabou note says is hidden, or locked."""

import re
from collections.abc import Iterable

from crawltracker.rules.dungeon.rooms import Secret
from crawltracker.rules.text import clean, one_line

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_PLACE = r"(?:in|inside|under|beneath|behind|among|within)\b"
_HIDDEN = r"(?:hidden|concealed|secreted|stashed)"
# In lower case only, since "the Hidden Palace" is a name.
_IS_HIDDEN = re.compile(rf"\b{_HIDDEN}\b|^(?:Hidden|Concealed)\b|\b(?:hides|hiding) {_PLACE}")
_HIDES = re.compile(rf"(?<!\bof)(?:,? (?:that|which))?,? (?:hides|conceals|hiding|concealing) (?!{_PLACE}|and\b)")
_LIES_IN = re.compile(rf" (?:(?:is|are|lies|lie) )?{_HIDDEN} {_PLACE}")
_ASIDE = re.compile(r"[,;(.!]| - | — ")
# "A weird, warm dagger, which hums": the first comma parts adjectives, and the second starts an aside.
_EFFECT = re.compile(r"[;(]|,? (?:that|which|but)\b|, (?=\w+s |\w+ (?:to|by|with)\b(?! touch))")
_DOOR = re.compile(r"\b(?:doors?|gates?)\b", re.I)
_LOCK = re.compile(r"\b(?:key-?holes?|locks?|locked|padlock(?:s|ed)?)\b", re.I)


def seen_and_hidden(notes: Iterable[str]) -> tuple[str, tuple[Secret, ...]]:
    """A room's description, and its secrets. A finder learns what and where it is, but not what the note adds."""
    paragraphs, secrets = [], []
    for note in notes:
        seen = []
        for sentence in _SENTENCE_END.split(note):
            if sign := _HIDES.search(sentence):
                seen.append(f"{sentence[: sign.start()]}.")
                thing = _EFFECT.split(sentence[sign.end() :].rstrip("."))[0]
                secrets.append(_secret(sentence, thing, thing))
            elif sign := _IS_HIDDEN.search(sentence):
                lies = _LIES_IN.search(sentence)
                thing = sentence[: lies.start()].rstrip(",") if lies else ""
                secrets.append(_secret(sentence, _before_aside(sentence, sign.end()), thing))
            else:
                seen.append(sentence)
        paragraphs.append(note if seen == _SENTENCE_END.split(note) else " ".join(seen))
    return clean("\n\n".join(filter(None, paragraphs))), tuple(secrets)


def _before_aside(text: str, start: int) -> str:
    aside = _ASIDE.search(text, start)
    return text[: aside.start()] if aside else text


def _secret(sentence: str, name: str, loot: str) -> Secret:
    name = one_line(name)
    says_more = one_line(sentence).rstrip(".") != name
    return Secret(
        text=name[:1].upper() + name[1:] or "Something hidden",
        mechanism=one_line(sentence) if says_more else "",
        loot=one_line(loot),
    )


def tell_of_a_lock(beside: list[str], elsewhere: list[str]) -> bool:
    """Whether the special door is locked, by the notes next to it or, if they do not mention it, by the others."""
    for notes in (beside, elsewhere):
        about_it = [sentence for note in notes for sentence in _SENTENCE_END.split(note) if _DOOR.search(sentence)]
        if about_it:
            return any(map(_LOCK.search, about_it))
    return False
