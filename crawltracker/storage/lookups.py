"""What storage needs to know from the layers beside and above it."""

from collections.abc import Callable
from typing import NamedTuple

from crawltracker.rules.ruleset import Ruleset
from crawltracker.storage.entries import Indexer


class Lookups(NamedTuple):
    indexer: Indexer
    built_in_ruleset: Callable[[str], Ruleset]
