"""The one table of commands, which the prompt, the palette, the help, `do` and the reference page all read."""

from crawltracker.language import features
from crawltracker.language.grammar import Verb
from crawltracker.language.verbs import campaign, danger, dungeon, encounters, fights, party, time, wilderness
from crawltracker.rules import limits
from crawltracker.rules.refusal import Refusal, quoted, unknown
from crawltracker.rules.text import clean
from crawltracker.session.command import CampaignCommand, Command
from crawltracker.session.state import State

BY_HEADING: dict[str, list[Verb]] = (
    time.BY_HEADING
    | danger.BY_HEADING
    | encounters.BY_HEADING
    | fights.BY_HEADING
    | party.BY_HEADING
    | dungeon.BY_HEADING
    | wilderness.BY_HEADING
    | campaign.BY_HEADING
)
VERBS = {verb.name: verb for verbs in BY_HEADING.values() for verb in verbs}


def split(line: str) -> tuple[Verb | None, str]:
    """Give the longest verb that the line begins with, and the rest of the line.

    "countdown" is another spelling of "calamity", for games that have no calamities.
    """
    for length in (3, 2, 1):
        words = line.split(maxsplit=length)
        if verb := VERBS.get(" ".join(words[:length]).lower().replace("countdown", "calamity")):
            return verb, "".join(words[length:])
    return None, line


def parse(line: str, state: State) -> Command | CampaignCommand:
    """Turn a typed line into a command, or refuse it. Nothing is played yet."""
    verb, rest = split(line)
    if verb is None:
        verb, rest = split(clean(line))
    if verb is None:
        raise _no_such_command(clean(line), state)
    limits.at_most(limits.TEXT, len(rest), "characters in a text")
    return verb.read(clean(rest), state)


def _no_such_command(line: str, state: State) -> Refusal:
    if not line:
        return Refusal("The command is empty.")
    first, *others = line.split()[:2]
    names = [verb.spelling(state) for verb in VERBS.values() if features.is_of_this_game(state, verb.name)]
    family = [name for name in names if name.startswith(f"{first.lower()} ")]
    if family and not others:
        return Refusal(f"{quoted(first)} needs another word: {', '.join(name.partition(' ')[2] for name in family)}.")
    if family:
        return unknown("command", f"{first} {others[0]}", family)
    return unknown("command", first, {name.partition(" ")[0] for name in names})
