"""Reading a command by its verb's usage line.

In a usage line `WHO` is a value of that kind, `to:WHO` names its argument, `[WHO]` is optional, `[safe]` is a flag,
`[speed=SPEED]` is an option, and a plain word after the verb's own, such as `to`, leads the next value.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from itertools import takewhile
from typing import Any, Literal, NamedTuple

from crawltracker.language import features
from crawltracker.language import options as typed_options
from crawltracker.language.kinds import KINDS, UNSET, Kind
from crawltracker.rules.refusal import Definite, Refusal, quoted, unknown
from crawltracker.rules.ruleset import Ruleset
from crawltracker.session.command import CampaignCommand, Command
from crawltracker.session.state import State

# No name before another value is longer, and it bounds the search for where one ends.
_LONGEST_NAME = 16
_NAMES = ("NEWCOMER", "ROOM", "NAME", "DUNGEON")
_ARTICLES = {"a", "an", "the"}
# Keys add these of their own accord, so a GM would not know them in "Undone: move Crypt".
_UNSPOKEN = ("on_mark", "new")


class Param(NamedTuple):
    """One parameter of a verb: a value known by its place, a `word=value` option, or a flag."""

    argument: str
    kind_name: str
    how: Literal["place", "option", "flag"]
    required: bool = False
    lead: str = ""

    @property
    def kind(self) -> Kind:
        return KINDS[self.kind_name]

    @property
    def word(self) -> str:
        return self.argument.replace("_", "-")

    @property
    def usage(self) -> str:
        written = self.typed("yes" if self.how == "flag" else self.kind_name)
        return written if self.required else f"[{written}]"

    def typed(self, text: str) -> str:
        """Write this parameter and its value as they would be typed."""
        if self.how == "flag":
            return self.word if text == "yes" else ""
        return f"{self.word}={text}" if self.how == "option" else f"{self.lead} {text}".strip()


class Verb:
    """One command of the language: its usage line, the function that it calls, a summary and an example."""

    def __init__(
        self,
        usage: str,
        act: Callable[..., None] | str,
        summary: str,
        example: str = "",
        example_by_game: Callable[[Ruleset], str] | None = None,
        **fixed: Any,
    ) -> None:
        """The `fixed` arguments go to `act` beside the typed ones."""
        self._tokens = usage.split()
        self.name = " ".join(
            takewhile(lambda token: token.replace("-", "").isalpha() and token.islower(), self._tokens)
        )
        self.act, self.summary, self.fixed = act, summary, fixed
        self.example = f"{self.name} {example}".strip()
        self._example_by_game = example_by_game or (lambda rules: example)

    def spelling(self, state: State) -> str:
        """Give its name in the game's words. Where there are no calamities, the countdown has a plainer name."""
        return self.name if features.has_calamities(state) else self.name.replace("calamity", "countdown")

    def offered_params(self, state: State) -> list[Param]:
        return [param for param in self.params if features.offers(state, "fields", f"{self.name}:{param.argument}")]

    def usage_in(self, state: State) -> str:
        """Give its usage line in the game's words, with only the parameters that are offered."""
        return " ".join((self.spelling(state), *(param.usage for param in self.offered_params(state))))

    def example_in(self, state: State) -> str:
        return f"{self.spelling(state)} {self._example_by_game(state.rules)}".strip()

    @cached_property
    def usage(self) -> str:
        return " ".join((self.name, *(param.usage for param in self.params)))

    @cached_property
    def params(self) -> list[Param]:
        params, lead = [], ""
        for token in self._tokens[len(self.name.split()) :]:
            inner, required = token.strip("[]"), not token.startswith("[")
            if "=" in inner:
                key, _, kind = inner.partition("=")
                params.append(Param(key.replace("-", "_"), kind, "option"))
            elif inner.islower() and required:
                lead = inner
            elif inner.islower():
                params.append(Param(inner.replace("-", "_"), "YES", "flag"))
            else:
                argument, kind = (inner.lower(), inner) if inner in KINDS else inner.split(":", 1)
                params.append(Param(argument, kind, "place", required, lead))
                lead = ""
        return params

    def _built(self, text: str, arguments: dict[str, Any]) -> Command | CampaignCommand:
        if isinstance(self.act, str):
            return CampaignCommand(text, self.act, self.fixed | arguments)
        return Command(text, self.act, self.fixed | arguments)

    def filled(self, values: Mapping[str, str], state: State) -> Command | CampaignCommand:
        """Build the command from a text for each argument, as a key or a form gives them."""
        arguments: dict[str, Any] = {}
        for param in self.params:
            text = values.get(param.argument, "").strip()
            if param.kind_name == "PATH":
                typed_options.refuse_dashes(text, ())
            value = _read(param, text, state) if param.argument in values else UNSET
            if param.required and (value is UNSET or not text):
                raise self._missing(param, state)
            if value is not UNSET:
                arguments[param.argument] = value
        worded = (param for param in self.params if values.get(param.argument) and param.argument not in _UNSPOKEN)
        typed = (param.typed(values[param.argument]) for param in worded)
        return self._built(" ".join(" ".join((self.spelling(state), *typed)).split()), arguments)

    def read(self, rest: str, state: State) -> Command | CampaignCommand:
        """Build the command from what was typed after the verb."""
        options = {param.word: param for param in self.params if param.how != "place"}
        pieces = self._pieces(rest, options)
        arguments: dict[str, Any] = {}
        first = next((param for param in self.params if param.how == "place"), None)
        head = self._without_flags(pieces[0], first, arguments)
        for key, text in zip(pieces[1::2], pieces[2::2], strict=True):
            param = options[key.lower()]
            if (value := _read(param, "".join(self._without_flags(text, param, arguments)).strip(), state)) is UNSET:
                raise Refusal(f"{quoted(key + '=')} needs a value.")
            arguments[param.argument] = value
        places = [param for param in self.params if param.how == "place" and param.argument not in arguments]
        mistakes: list[tuple[tuple[int, ...], Refusal]] = []
        placed = self._place(places, head, 0, state, mistakes)
        if placed is None:
            raise self._near_flag(head) or max(mistakes, key=lambda mistake: mistake[0])[1]
        return self._built(f"{self.spelling(state)} {rest}".strip(), arguments | placed)

    def _pieces(self, rest: str, options: dict[str, Param]) -> list[str]:
        """The text before the first option, and then each option's word and value."""
        takes_a_name = any(param.how == "place" and param.kind_name in _NAMES for param in self.params)
        if not options:
            # A rule's value may hold anything, and a list of members has its own refusal.
            if takes_a_name and not any(param.kind_name in ("RULE", "NEWCOMER") for param in self.params):
                typed_options.refuse_settings(rest, options)
            return [rest]
        switches = [word for word, param in options.items() if param.kind_name == "YES"]
        rest = typed_options.plainly(rest, switches, options)
        takes_a_path = any(param.kind_name == "PATH" for param in self.params)
        if takes_a_path and switches:  # In `export recap.md players`, the last word is no part of the name.
            rest = re.sub(
                rf"(?<=\s)({'|'.join(switches)})(?=$|\s+(?:{'|'.join(options)})\b)", r"\1=yes", rest, flags=re.I
            )
        pieces = re.split(rf"(?:^|\s+)({'|'.join(options)})=", rest, flags=re.IGNORECASE | re.ASCII)
        for word, text in zip(["", *pieces[1::2]], pieces[::2], strict=True):
            typed_options.refuse_near_misses(text, options)
            if not word:
                typed_options.refuse_lost_equals(text, options)
            if takes_a_path:
                typed_options.refuse_dashes(text, options)
        if takes_a_path and switches:
            typed_options.refuse_words_after_a_file(pieces[0], options)
        if takes_a_name:
            typed_options.refuse_settings(pieces[0], options)
        return pieces

    @cached_property
    def _flags(self) -> dict[str, tuple[str, Any]]:
        flags: dict[str, tuple[str, Any]] = {p.word: (p.argument, True) for p in self.params if p.how == "flag"}
        optional = (param for param in self.params if param.how == "place" and not param.required)
        return flags | {word: (param.argument, word) for param in optional for word in param.kind.words}

    def _without_flags(self, text: str, first: Param | None, arguments: dict[str, Any]) -> list[str]:
        """The words of a text that begins with `first`, less the flags at either end.

        In free text a word is no flag if it has a capital, as in `to=Old Road`, or ends a phrase such as "on the road".
        """
        words = re.findall(r"\S+\s*", text)
        names = first is not None and first.kind_name in (*_NAMES, "TEXT")
        if first and first.kind_name == "TEXT" and _ARTICLES & set(text.split()[-3:]):
            return words
        needed = first is not None and (first.required or first.how != "place")
        for end in (-1,) if needed else (-1, 0):
            while len(words) > needed:
                flag = self._flags.get(words[end].strip() if names else words[end].strip().lower())
                if not flag or flag[0] in arguments:
                    break
                arguments[flag[0]] = flag[1]
                words.pop(end)
        return words

    def _place(
        self,
        params: list[Param],
        words: list[str],
        at: int,
        state: State,
        mistakes: list[tuple[tuple[int, ...], Refusal]],
    ) -> dict[str, Any] | None:
        """Share the words among the values, longest first. The mistake that got furthest is the one to report."""
        if not params:
            if at < len(words):
                extra = quoted("".join(words[at:]))
                mistakes.append(((at, -1), Refusal(f"{extra} is more than this takes; write: {self.usage_in(state)}.")))
            return {} if at == len(words) else None
        param, later = params[0], params[1:]
        led = not param.lead or (at < len(words) and words[at].strip().lower() == param.lead)
        start = at + 1 if param.lead else at
        sooner = range(min(len(words), start + _LONGEST_NAME), start, -1) if later else ()
        ends = dict.fromkeys((len(words), *sooner))
        for end in (end for end in ends if led and end > start):
            text = "".join(words[start:end]).strip()
            try:
                value = param.kind.read(text, state)
            except Definite:
                raise
            except Refusal as refusal:
                fits = self._place(later, words, end, state, []) is not None
                likely = param.kind.numeric == any(map(str.isdigit, text))
                mistakes.append(((start, fits, likely, -end), refusal))
                continue
            if (rest := self._place(later, words, end, state, mistakes)) is not None:
                return {param.argument: value} | rest
        if not param.required:
            return self._place(later, words, at, state, mistakes)
        # A free name can swallow every word, so a missing value is a weaker clue than a wrong one.
        mistakes.append(((at - 1 if start >= len(words) else at, -1), self._missing(param, state)))
        return None

    def _missing(self, param: Param, state: State) -> Refusal:
        like = f", as in {quoted(self.example_in(state))}" if self.example != self.name else ""
        return Refusal(f"{quoted(self.spelling(state))} needs {f'{param.lead} {param.kind_name}'.strip()}{like}.")

    def _near_flag(self, words: list[str]) -> Refusal | None:
        """A misspelt option or flag explains a failure better than the value that it was taken for."""

        options = [param.word for param in self.params if param.how == "option"]
        if options and (odd := next((word for word in words if "=" in word), None)):
            return unknown("setting", odd.partition("=")[0], options)
        with suppress(IndexError):
            last = words[-1].strip()[:60]
            near = get_close_matches(last.lower(), self._flags, n=1, cutoff=0.7)[0]
            if near != last.lower():
                return Refusal(f"{quoted(last)} is not understood here; did you mean {quoted(near)}?")
        return None


def _read(param: Param, text: str, state: State) -> Any:
    return param.kind.read(text, state) if text else param.kind.blank
