"""Completing a half-typed command."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from crawltracker.language import features
from crawltracker.language.commands import VERBS, split
from crawltracker.language.grammar import Param, Verb
from crawltracker.session.state import State

_MOST = 60


class Completion(NamedTuple):
    """One way to go on. `line` is the whole line as it would then be."""

    line: str
    label: str
    detail: str = ""


def complete(line: str, state: State) -> list[Completion]:
    """Give the values, options and verbs that could continue the line."""
    line = line.lstrip()
    found = [
        Completion(f"{name} " if verb.params else name, verb.usage_in(state), verb.summary)
        for verb in VERBS.values()
        if (name := verb.spelling(state)).startswith(line.lower()) and features.offers(state, "commands", verb.name)
    ]
    verb, rest = split(line)
    if verb and (rest or line.endswith(" ")):
        found = [*islice(_values(verb, line, rest, state), _MOST), *found]
    return found


def _values(verb: Verb, line: str, rest: str, state: State) -> Iterator[Completion]:
    for param, begun in _being_typed(verb, rest):
        for name in features.choices(state, param.kind_name, param.kind.starting(begun, state)):
            yield Completion(f"{line.removesuffix(begun)}{name} ", name)
    first = next((param for param in verb.params if param.how == "place"), None)
    if rest or not (first and first.required):
        last = rest.rpartition(" ")[2]
        for param in verb.offered_params(state):
            word = param.word + (" " if param.how == "flag" else "=")
            if param.how != "place" and word.startswith(last.lower()) and word not in rest:
                yield Completion(line.removesuffix(last) + word, word, param.kind.hint)


def _being_typed(verb: Verb, rest: str) -> Iterator[tuple[Param, str]]:
    """Give each parameter that the end of the line could be the start of, with that start."""
    if option := re.search(r"([\w-]{1,20})=([^=]{0,80})$", rest):
        yield from (
            (each, option[2]) for each in verb.params if each.how == "option" and each.word == option[1].lower()
        )
        return
    places = [param for param in verb.params if param.how == "place"]
    starts = [word.start() for word in re.finditer(r"(?<![^\s,+])[^\s,+]", rest)][-5:]
    if not rest or rest[-1] in " ,+":
        starts.append(len(rest))
    for start in starts:
        is_first = not start or rest[:start].rstrip().endswith((",", "+"))
        for param in places[:1] if is_first else places[1:]:
            yield param, rest[start:]
