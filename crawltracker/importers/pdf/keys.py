"""Rooms that have keys. Keys form a rising run in one style, apart from steps, rows and rumours."""

import math
import re
from collections import defaultdict
from itertools import pairwise, zip_longest

from crawltracker.importers.pdf.marks import Mark, mark_of
from crawltracker.importers.pdf.paragraph import Paragraph
from crawltracker.importers.pdf.places import is_a_place
from crawltracker.importers.tables.drafts import COMMON_DICE, die_in
from crawltracker.importers.text import titles

LISTED = re.compile(
    r"\b(?:rumou?rs?|wandering|random|encounter table|hooks?|legends|events|pre-?gen\w*|characters|questions|steps"
    r"|spells|magic items|changes|change ?log|versions?|footnotes|objectives|timeline|trinkets|names)\b",
    re.I,
)
STATISTICS = re.compile(
    r"(?:tiny|small|medium|large|huge|gargantuan) [\w ()]{3,40}, |\(?(?:AC|HD|HP|Armou?r Class)[:. ]{1,3}\d|\S+ HP\b",
    re.I,
)
_OPEN_RUNS = 6
_SURE = 5  # A run in another style that is worth this much is a key too, as a village's is beside a dungeon's.

type Run = list[Mark]


def keyed_rooms(paragraphs: list[Paragraph]) -> tuple[list[Mark], float]:
    """The keys in the book's order, and how much they look like a dungeon's."""
    marks = [mark for index in range(len(paragraphs)) if (mark := mark_of(paragraphs, index))]
    judged = _judged_by_style(marks, paragraphs)
    if not judged or not any(worth for worth, _ in judged[0]):
        return [], 0
    chosen = _chosen(judged[0], [run for runs in judged[1:] for run in runs])
    rooms = {mark for run in chosen for mark in run}
    listed = {mark for runs in judged for _, run in runs if len(run) > 2 for mark in run if not mark.letter} - rooms
    for run in chosen:
        rooms.update(_strays(run, marks, rooms, listed))
        if sum(bool(mark.name) for mark in run) < 0.6 * len(run):
            for mark in run:
                mark.forget_its_name(paragraphs[mark.index])
    return sorted(rooms, key=lambda mark: mark.index), sum(worth for worth, _ in judged[0])


def _judged_by_style(marks: list[Mark], paragraphs: list[Paragraph]) -> list[list[tuple[float, Run]]]:
    """Give the runs of each style with their worth, the worthiest style first."""
    styles: dict[object, list[Mark]] = defaultdict(list)
    for mark in marks:
        styles[mark.style].append(mark)
    judged = [[(_worth(run, paragraphs), run) for run in _runs(each, paragraphs)] for each in styles.values()]
    judged.sort(key=lambda runs: -sum(worth for worth, _ in runs))
    return judged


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
    usual = sum(len(paragraphs[each.index].text) for each in run[-4:]) / len(run[-4:])
    misfit = 2.0 * min((mark.step_from(last) or 1) - 1, 3) + (mark.shape != last.shape)
    misfit += abs(math.log(len(paragraphs[mark.index].text) / usual)) / 2
    if run is not latest:
        is_a_new_chapter = any(each.is_heading for each in paragraphs[last.index + 1 : latest[0].index])
        is_introduced = paragraphs[latest[0].index - 1].text.endswith(":")
        misfit += 0.3 + 1.5 * is_a_new_chapter - 0.5 * is_introduced
    return misfit


def _worth(run: Run, paragraphs: list[Paragraph]) -> float:
    """Rooms stand out, have text, and are named like places."""
    lengths = [_length(mark, following, paragraphs) for mark, following in zip_longest(run, run[1:])]
    places = sum(is_a_place(mark.name or mark.rest[:40]) for mark in run)
    chapters = sum(titles.is_chapter(mark.name) and not is_a_place(mark.name) for mark in run)
    creatures = sum(bool(STATISTICS.match(mark.rest or _below(mark, paragraphs))) for mark in run)
    if (
        len(run) < 2
        or creatures * 2 > len(run) > places * 2
        or sorted(lengths)[len(run) * 2 // 3] < 15
        or chapters * 3 >= len(run)
    ):
        return 0
    if not run[0].worded and _is_a_list(run, paragraphs, places):
        return 0
    steady = sum(mark.step_from(last) == 1 for last, mark in pairwise(run)) / (len(run) - 1)
    worth = 0.3 * len(run) + sum(min(length, 500) for length in lengths) / 500 + places
    return worth * run[0].stress * (1.5 if run[0].worded else 1) * (0.4 + 0.6 * steady)


def _below(mark: Mark, paragraphs: list[Paragraph]) -> str:
    return "".join(each.text for each in paragraphs[mark.index + 1 : mark.index + 2])


def _length(mark: Mark, following: Mark | None, paragraphs: list[Paragraph]) -> int:
    end = following.index if following else mark.index + 2
    return len(mark.rest) + sum(len(each.text) for each in paragraphs[mark.index + 1 : min(end, mark.index + 9)])


def _is_a_list(run: Run, paragraphs: list[Paragraph], places: int) -> bool:
    """True of a table that is rolled on, and of the like, by the words above it."""
    above = paragraphs[max(run[0].index - 4, 0) : run[0].index][::-1]
    nearest = next((index for index, each in enumerate(above) if each.is_heading), 1)
    captions = [
        each.text if len(each.text) < 200 else f"{each.lead} {each.text[-80:]}" for each in above[: nearest + 1]
    ]
    if places * 2 > len(run) and run[0].stress > 1:
        return False
    top = max(run[-1].number, run[-1].part or 0)
    is_tight = run[-1].index - run[0].index < 1.5 * len(run)
    if is_tight and any((die := die_in(caption)) and die.highest == top for caption in captions):
        return True
    headed = [each.text for each in above[: nearest + 1] if each.is_heading or len(each.text) < 60]
    if any(map(titles.announces_rooms, headed)):
        return False
    if any(map(LISTED.search, headed + [each.lead for each in above[:1]])):
        return _is_set_like_a_list(run, top, is_tight, places)
    return False


def _is_set_like_a_list(run: Run, top: int, is_tight: bool, places: int) -> bool:
    is_rolled, is_plain = len(run) < 13 or top in COMMON_DICE, run[0].stress < 1
    return is_rolled and (is_tight or is_plain) and (places * 3 < len(run) or (is_tight and is_plain))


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
    # An author may set some keys otherwise than the rest, as when only some rooms have names.
    for worth, run in others:
        around = _around(run, chosen)
        if worth and len(around) == 1 and (run[0].stress > 1 or not run[0].letter):
            both = sorted(run + around[0], key=lambda mark: mark.index)
            if all(mark.step_from(last) for last, mark in pairwise(both)):
                around[0][:] = both
    return chosen


def _is_like(run: Run, worth: float, best_worth: float, best: Run) -> bool:
    """Whether a further run in the key's style is a further level, and not the monsters or the steps of a puzzle."""
    if not any(is_a_place(mark.name) for mark in run) and _places(best) > 0.5 and not run[0].worded:
        return run[0].number > best[-1].number and not run[0].part
    return run[0].stress > 1 or worth / len(run) > 0.6 * best_worth / len(best)


def _places(run: Run) -> float:
    return sum(is_a_place(mark.name) for mark in run) / len(run)


def _around(run: Run, runs: list[Run]) -> list[Run]:
    return [other for other in runs if run[0].index < other[-1].index and other[0].index < run[-1].index]


def _share_keys(run: Run, others: list[Run]) -> bool:
    return not {mark.key for other in others for mark in other}.isdisjoint(mark.key for mark in run)


def _strays(run: Run, marks: list[Mark], rooms: set[Mark], listed: set[Mark]) -> list[Mark]:
    """Keys that belong to a run though they are set otherwise, or are out of order on the page."""
    found: list[Mark] = []
    free = [mark for mark in marks if mark not in rooms and mark not in listed]
    for last, following in pairwise([None, *run, None]):
        low = last.index if last else run[0].index - 12
        high = following.index if following else run[-1].index + 12
        for mark in (each for each in free if low < each.index < high):
            if _fits(mark, last, following, run[0]):
                found.append(last := mark)
    if run[0].stress > 1:
        keys, top = {mark.key for mark in (*rooms, *found)}, max(mark.number for mark in rooms) + 2
        alike = (mark for mark in free if _is_set_like(mark, run[0]))
        found += [mark for mark in alike if (mark.key not in keys and mark.number <= top) or _is_a_lone_room(mark)]
    return found


def _is_set_like(mark: Mark, first: Mark) -> bool:
    """Tell whether a mark could be a room's key, and is set as the first key of a run is."""
    if (mark.shape == "alone" and not mark.name) or titles.is_chapter(mark.name):
        return False
    is_in_the_same_part = not mark.part or mark.number == first.number
    return is_in_the_same_part and mark.style == first.style and bool(mark.prefix) == bool(first.prefix)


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
