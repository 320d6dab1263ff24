"""What was odd or skipped, gathered by kind so that a messy file still gives a short summary."""

from crawltracker.rules.refusal import either, quoted
from crawltracker.rules.text import one_line

_EXAMPLES = 4
_SENTENCES = 12


class ImportReport:
    """Collects what was odd in an import, with one sentence and a few examples for each kind of oddity."""

    def __init__(self) -> None:
        self._cases: dict[str, dict[str, None]] = {}

    def add(self, oddity: str, case: str = "") -> None:
        """`oddity` is a sentence without its full stop; `case` names one place where it is true."""
        cases = self._cases.setdefault(oddity, {})
        if case:
            cases[quoted(one_line(case[:200]))] = None

    def guessed_encoding(self, encoding: str) -> None:
        self.add(f"The text was read as {encoding}, so if letters look wrong, save it as UTF-8")

    def sentences(self) -> tuple[str, ...]:
        said = [_sentence(oddity, list(cases)) for oddity, cases in self._cases.items()]
        if len(said) > _SENTENCES:
            said[_SENTENCES - 1 :] = ["; ".join(sentence[:-1] for sentence in said[_SENTENCES - 1 :]) + "."]
        return tuple(said)


def _sentence(oddity: str, cases: list[str]) -> str:
    if len(cases) > _EXAMPLES + 1:
        cases[_EXAMPLES:] = [f"{len(cases) - _EXAMPLES:,} more"]
    return f"{oddity}: {either(cases, 'and')}." if cases else f"{oddity}."
