"""Rooms that have keys. Keys form a rising run in one style.

Chapters, monsters, steps and the rows of rolled tables do too, so each run is judged by how much it looks like rooms.
"""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import chain, pairwise, zip_longest

from crawltracker.importers.pdf.marks import Mark, mark_of
from crawltracker.importers.pdf.paragraph import Paragraph
from crawltracker.importers.pdf.wording import CHAPTER, LISTED, STATISTICS, is_a_place
from crawltracker.importers.tables.drafts import COMMON_DICE, DIE, die_in
from crawltracker.importers.text import titles

_OPEN_RUNS = 6
_SURE = 5  # A run in another style that is worth this much is a key too, as a village's is beside a dungeon's.

type Run = list[Mark]


def keyed_rooms(paragraphs: list[Paragraph]) -> tuple[list[Mark], float]:
    """The keys in the book's order, and how much they look like a dungeon's."""
    marks = [mark for index in range(len(paragraphs)) if (mark := mark_of(paragraphs, index))]
    best, *others = _by_style(marks, paragraphs) or [[]]
    if not _total(best):
        return [], 0
    chosen = _chosen(best, list(chain(*others)))
    rooms = set(chain(*chosen))
    listed = {mark for _, run in chain(best, *others) if len(run) > 2 for mark in run if not mark.letter}
    for run in chosen:
        free = [mark for mark in marks if mark not in rooms and mark not in listed]
        rooms.update(_in_its_gaps(run, free))
        rooms.update(_out_of_order(run[0], free, rooms))
        if _named(run) < 0.6:
            for mark in run:
                mark.forget_its_name()
    return sorted(rooms, key=lambda mark: mark.index), _total(best)


def _by_style(marks: list[Mark], paragraphs: list[Paragraph]) -> list[list[tuple[float, Run]]]:
    """Each style's runs with their worth, the best style first."""
    styles: dict[object, list[Mark]] = defaultdict(list)
    for mark in marks:
        styles[mark.style].append(mark)
    judged = [[(_worth_of(run, paragraphs), run) for run in _runs(each, paragraphs)] for each in styles.values()]
    return sorted(judged, key=_total, reverse=True)


def _total(runs: list[tuple[float, Run]]) -> float:
    return sum(worth for worth, _ in runs)


def _runs(marks: list[Mark], paragraphs: list[Paragraph]) -> list[Run]:
    """Each mark goes on the run that it follows best, since a numbered list may stand inside a room."""
    runs: list[Run] = []
    for mark in marks:
        if runs and len(run := runs[-1]) > 1 and mark.step_from(run[-2]) == 1 and (run[-1].step_from(run[-2]) or 0) > 3:
            runs.insert(-1, [run.pop()])  # The last was a stray number.
        followed = [run for run in runs[-_OPEN_RUNS:] if mark.step_from(run[-1])]
        if followed:
            run = min(followed, key=lambda run: _misfit(mark, run, runs[-1], paragraphs))
            run.append(mark)
            runs.append(runs.pop(runs.index(run, max(len(runs) - _OPEN_RUNS, 0))))
        else:
            runs.append([mark])
    return runs


def _misfit(mark: Mark, run: Run, latest: Run, paragraphs: list[Paragraph]) -> float:
    last = run[-1]
    usual = sum(len(each.paragraph.text) for each in run[-4:]) / len(run[-4:])
    misfit = 2.0 * min((mark.step_from(last) or 1) - 1, 3) + (mark.shape != last.shape)
    misfit += abs(math.log(len(mark.paragraph.text) / usual)) / 2
    if run is not latest:
        is_a_new_chapter = any(each.is_heading for each in paragraphs[last.index + 1 : latest[0].index])
        is_introduced = paragraphs[latest[0].index - 1].text.endswith(":")
        misfit += 0.3 + 1.5 * is_a_new_chapter - 0.5 * is_introduced
    return misfit


def _chosen(best: list[tuple[float, Run]], others: list[tuple[float, Run]]) -> list[Run]:
    """The runs of the best style, and sure ones of any other, but none that stands inside a room."""
    best = sorted(best, key=lambda each: -each[0])
    chosen = [best[0][1]]
    likely = [run for worth, run in best[1:] if worth and _is_like(run, worth, *best[0])]
    others = sorted(others, key=lambda each: -each[0])
    sure = [run for worth, run in others if worth > _SURE and run[0].stress > 1 and _places(run) >= 1 / 3]
    for run in likely + sure:
        around = _around(run, chosen)
        if not around or (run[0].style == chosen[0][0].style and not _share_keys(run, around)):
            chosen.append(run)
    for worth, run in others:
        if worth:
            _weave_in(run, _around(run, chosen))
    return chosen


def _weave_in(run: Run, around: list[Run]) -> None:
    """An author may set some keys otherwise than the rest, as when only some rooms have names."""
    if len(around) == 1 and (run[0].stress > 1 or not run[0].letter):
        both = sorted(run + around[0], key=lambda mark: mark.index)
        if all(mark.step_from(last) for last, mark in pairwise(both)):
            around[0][:] = both


def _is_like(run: Run, worth: float, best_worth: float, best: Run) -> bool:
    """Whether a further run in the key's style is a further level, and not the monsters or the steps of a puzzle."""
    if not any(is_a_place(mark.name) for mark in run) and _places(best) > 0.5 and not run[0].worded:
        return run[0].number > best[-1].number and not run[0].part
    is_named_alike = _named(run) > 0.5 * _named(best) - 0.1
    return run[0].stress > 1 or (is_named_alike and worth / len(run) > 0.6 * best_worth / len(best))


def _named(run: Run) -> float:
    return sum(bool(mark.name) for mark in run) / len(run)


def _places(run: Run) -> float:
    return sum(is_a_place(mark.name) for mark in run) / len(run)


def _around(run: Run, runs: list[Run]) -> list[Run]:
    return [other for other in runs if run[0].index < other[-1].index and other[0].index < run[-1].index]


def _share_keys(run: Run, others: list[Run]) -> bool:
    return not {mark.key for other in others for mark in other}.isdisjoint(mark.key for mark in run)


def _in_its_gaps(run: Run, free: list[Mark]) -> list[Mark]:
    """Keys that belong to a run though they are set otherwise."""
    found: list[Mark] = []
    indexes = [mark.index for mark in free]
    for last, following in pairwise([None, *run, None]):
        low = last.index if last else run[0].index - 12
        high = following.index if following else run[-1].index + 12
        for mark in free[bisect_right(indexes, low) : bisect_left(indexes, high)]:
            if _fits(mark, last, following, run[0]):
                found.append(last := mark)
    return found


def _out_of_order(first: Mark, free: list[Mark], rooms: set[Mark]) -> list[Mark]:
    """Keys in a run's own style that stand apart from it, as they may around a map."""
    alike = [mark for mark in free if first.stress > 1 and _is_alike(mark, first)]
    keys, top = {mark.key for mark in rooms}, max(mark.number for mark in rooms) + 2
    return [mark for mark in alike if (mark.key not in keys and mark.number <= top) or _is_a_lone_room(mark)]


def _is_alike(mark: Mark, first: Mark) -> bool:
    is_in_its_series = bool(mark.prefix) == bool(first.prefix) and (not mark.part or mark.number == first.number)
    is_only_a_number = mark.shape == "alone" and not mark.name
    return mark.style == first.style and is_in_its_series and not is_only_a_number and not titles.is_chapter(mark.name)


def _is_a_lone_room(mark: Mark) -> bool:
    """True of a level's only room, and of one whose key was misprinted."""
    return mark.shape == "heading" and (mark.worded or is_a_place(mark.name))


def _fits(mark: Mark, last: Mark | None, following: Mark | None, first: Mark) -> bool:
    is_next = not last or mark.step_from(last) == 1
    is_before = not following or bool(following.step_from(mark))
    if last and following:
        return is_next and is_before and (mark.stress > 1 or (not mark.letter and bool(mark.shape)))
    is_adjacent = is_next and (not following or following.step_from(mark) == 1)
    return is_adjacent and mark.stress >= first.stress * 0.7 and (bool(mark.name) or mark.style == first.style)


def _worth_of(run: Run, paragraphs: list[Paragraph]) -> float:
    """Rooms stand out, have text, and are named like places. Anything else is worth nothing."""
    lengths = sorted(_length(mark, following, paragraphs) for mark, following in zip_longest(run, run[1:]))
    places = sum(is_a_place(mark.name or mark.rest[:40]) for mark in run)
    if len(run) < 2 or lengths[len(run) * 2 // 3] < 15 or _are_chapters_or_monsters(run, paragraphs, places):
        return 0
    if _are_rows(run, paragraphs, lengths[len(run) // 2]):
        return 0
    if _is_a_list(run, paragraphs, places, is_brief=lengths[len(run) // 2] < 130):
        return 0
    steady = sum(mark.step_from(last) == 1 for last, mark in pairwise(run)) / (len(run) - 1)
    worth = 0.3 * len(run) + sum(min(length, 500) for length in lengths) / 500 + places
    return worth * run[0].stress * (1.5 if run[0].worded else 1) * (0.4 + 0.6 * steady)


def _are_chapters_or_monsters(run: Run, paragraphs: list[Paragraph], places: int) -> bool:
    names = [mark.name for mark in run if not is_a_place(mark.name)]
    chapters = sum(bool(titles.is_chapter(name) or titles.is_a_cast(name) or CHAPTER.match(name)) for name in names)
    creatures = sum(bool(STATISTICS.match(mark.rest or _below(mark, paragraphs))) for mark in run)
    return chapters * 3 >= len(run) or creatures * 2 > len(run) > places * 2


def _are_rows(run: Run, paragraphs: list[Paragraph], usual_length: int) -> bool:
    """A key may be set as a table, but then its rows are long, and no die heads their numbers."""
    if sum(len(mark.paragraph.cells) > 1 for mark in run) * 2 < len(run):
        return False
    return usual_length < 45 or bool(DIE.match(paragraphs[run[0].index - 1].text))


def _below(mark: Mark, paragraphs: list[Paragraph]) -> str:
    return "".join(each.text for each in paragraphs[mark.index + 1 : mark.index + 2])


def _length(mark: Mark, following: Mark | None, paragraphs: list[Paragraph]) -> int:
    end = following.index if following else mark.index + 2
    return len(mark.rest) + sum(len(each.text) for each in paragraphs[mark.index + 1 : min(end, mark.index + 9)])


def _is_a_list(run: Run, paragraphs: list[Paragraph], places: int, is_brief: bool) -> bool:
    """True of a table that is rolled on, and of the like, by the words above it."""
    is_plain = run[0].stress < 1
    if run[0].worded or (places * 2 > len(run) and not is_plain):
        return False
    above = _above(run[0], paragraphs)
    top = max(run[-1].number, run[-1].part or 0)
    is_tight = run[-1].index - run[0].index < 1.5 * len(run)
    if is_tight and top in map(_highest_face, above):
        return True
    if not _announces_a_list(above) or not (top in COMMON_DICE or is_brief or len(run) < 6):
        return False
    return (is_tight and is_plain) or ((is_tight or is_plain) and places * 3 < len(run))


def _above(mark: Mark, paragraphs: list[Paragraph]) -> list[Paragraph]:
    """The few paragraphs that lead up to it, from the nearest back to a heading."""
    above = paragraphs[max(mark.index - 4, 0) : mark.index][::-1]
    return above[: next((index for index, each in enumerate(above) if each.is_heading), 1) + 1]


def _highest_face(caption: Paragraph) -> float | None:
    die = die_in(caption.text if len(caption.text) < 200 else f"{caption.lead} {caption.text[-80:]}")
    return die.highest if die else None


def _announces_a_list(above: list[Paragraph]) -> bool:
    headings = [each.text for each in above if each.is_heading or len(each.text) < 60]
    leads = [each.lead for each in above[:1]]
    return any(map(LISTED.search, headings + leads)) and not any(map(titles.announces_rooms, headings))
