"""What a half-typed command could go on to be."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from crawltracker.language.commands import VERBS, split
from crawltracker.language.grammar import Param, Verb
from crawltracker.session.state import State

_MOST = 60


class Completion(NamedTuple):
    line: str
    label: str
    detail: str = ""


def complete(line: str, state: State) -> list[Completion]:
    line = line.lstrip()
    verbs = (verb for name, verb in VERBS.items() if name.startswith(line.lower()) and verb.applies(state))
    found = [Completion(f"{verb.name} " if verb.params else verb.name, verb.usage, verb.summary) for verb in verbs]
    verb, rest = split(line)
    if verb and (rest or line.endswith(" ")):
        found = [*islice(_values(verb, line, rest, state), _MOST), *found]
    return found


def _values(verb: Verb, line: str, rest: str, state: State) -> Iterator[Completion]:
    def offers(param: Param, begun: str) -> Iterator[Completion]:
        for name in param.kind.starting(begun, state):
            yield Completion(f"{line[: len(line) - len(begun)]}{name} ", name)

    if option := re.search(r"([\w-]{1,20})=([^=]{0,80})$", rest):
        for param in verb.params:
            if param.word == option[1].lower() and param.how == "option":
                yield from offers(param, option[2])
    places = [param for param in verb.params if param.how == "place"]
    starts = [word.start() for word in re.finditer(r"(?<![^\s,+])[^\s,+]", rest)][-5:]
    for start in [*starts, len(rest)] if not rest or rest[-1] in " ,+" else starts:
        listing = rest[:start].rstrip().endswith((",", "+"))
        for param in () if option else places[:1] if not start or listing else places[1:]:
            yield from offers(param, rest[start:])
    last = rest.rpartition(" ")[2]
    if rest or not (places and places[0].required):
        for param in verb.params:
            word = param.word + (" " if param.how == "flag" else "=")
            if param.how != "place" and word.startswith(last.lower()) and word not in rest:
                yield Completion(line[: len(line) - len(last)] + word, word, param.kind.hint)
