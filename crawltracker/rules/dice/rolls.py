"""A parsed roll of dice, and throwing it. The caller supplies each face, so nothing here is random."""

from collections.abc import Callable
from typing import NamedTuple

# A real die never comes near this. It ends a roll whose faces are supplied by something that always gives the top one.
MOST_EXPLOSIONS = 100


class Term(NamedTuple):
    """Dice of one kind within a roll, such as `4d6kh3`."""

    number: int
    sides: int
    sign: int = 1
    keep: int = 0  # So many of the highest count, or of the lowest if negative. With 0 they all do.
    explodes: bool = False  # The top face is rolled again and added.
    digits: int = 1  # A d66 is two d6, read as tens and units.
    fudge: bool = False  # Rolled as a d3 and read as −1, 0 or +1.

    @property
    def values(self) -> list[int] | range:
        """What one die can be worth, each as likely as the next, before any explosion."""
        if self.fudge:
            return range(-1, 2)
        faces = range(1, self.sides + 1)
        values: list[int] | range = faces
        for _ in range(self.digits - 1):
            values = [value * 10 + face for value in values for face in faces]
        return values

    @property
    def ends(self) -> list[int]:
        """The least and the most that it adds, before any explosion."""
        counted = self.sign * (abs(self.keep) or self.number)
        return sorted((counted * self.values[0], counted * self.values[-1]))

    def throw(self, die: Callable[[int], int]) -> tuple[int, list[int]]:
        """Give what these dice add, and their faces. Every die is rolled before any explodes, as at the table."""
        faces = [die(self.sides) for _ in range(self.number * self.digits)]
        if self.fudge:
            faces = [face - 2 for face in faces]
        values = list(faces)
        if self.digits > 1:
            values = [int("".join(map(str, faces[at : at + self.digits]))) for at in range(0, len(faces), self.digits)]
        for index in range(self.number if self.explodes else 0):
            face = values[index]
            for _ in range(MOST_EXPLOSIONS):
                if face != self.sides:
                    break
                face = die(self.sides)
                faces.append(face)
                values[index] += face
        if self.keep:
            values = sorted(values, reverse=self.keep > 0)[: abs(self.keep)]
        return self.sign * sum(values), faces


class Target(NamedTuple):
    """The totals that succeed. An end that is None is open."""

    least: int | None = None
    most: int | None = None

    def met_by(self, total: int) -> bool:
        return (self.least is None or total >= self.least) and (self.most is None or total <= self.most)


class Roll(NamedTuple):
    """A roll whose total is (dice + bonus) × times + after. `text` is its notation, without the label."""

    text: str
    dice: tuple[Term, ...]
    bonus: int = 0
    times: int = 1
    after: int = 0
    target: Target | None = None
    yes_or_no: bool = False  # An x-in-6, whose total means nothing by itself.
    label: str = ""

    def total(self, pips: int) -> int:
        """Give the roll's total from the sum of its dice."""
        return (pips + self.bonus) * self.times + self.after

    def throw(self, die: Callable[[int], int]) -> tuple[int, list[int]]:
        """Give the total and the faces. `die` takes a number of sides and gives a face."""
        thrown = [term.throw(die) for term in self.dice]
        return self.total(sum(pips for pips, _ in thrown)), [face for _, faces in thrown for face in faces]

    def answer(self, total: int) -> str:
        """Write the result: `14`, or `yes` for an x-in-6, or `14, success` against a target."""
        if self.target is None:
            return str(total)
        if self.yes_or_no:
            return "yes" if self.target.met_by(total) else "no"
        return f"{total}, {'success' if self.target.met_by(total) else 'failure'}"

    @property
    def lowest(self) -> int:
        """The lowest total if no die explodes."""
        return self.total(sum(term.ends[0] for term in self.dice))

    @property
    def highest(self) -> int:
        """The highest total if no die explodes."""
        return self.total(sum(term.ends[1] for term in self.dice))
