"""How many monsters a text speaks of. Each rule gives notation that `parse_roll` reads, or "" if it does not fit.

count    = dice | number ["-" number | "(" dice ")"]        2d4, three, 1-6, and 5 (2d4) once it has been rolled
trailing = "(" count ")" | "x" count
"""

from crawltracker.rules.tokens import TIMES, Cursor


def count(cursor: Cursor) -> str:
    first = cursor.peek()
    if first.kind == "dice":
        return cursor.next().text
    if first.kind != "number" or first.value.denominator != 1:
        return ""
    cursor.next()
    if cursor.looks_at("-", "<number>") and cursor.touches() and cursor.peek(1).text.isdecimal():
        cursor.next()
        return _as_dice(*sorted((int(first.value), int(cursor.next().text))))
    cursor.take_all("(", "<dice>", ")")
    return str(first.value)


def leading_count(cursor: Cursor) -> str:
    """A count with a name after it. The number of "1st", "#3", "+1" or "room B2" is none."""
    at = cursor.at
    is_part_of_more = cursor.touches() and (cursor.peek(-1).kind == "word" or cursor.peek(-1).text in tuple(".+/#-"))
    if not is_part_of_more and (roll := count(cursor)):
        cursor.take(*TIMES)
        if cursor.peek().kind and (not cursor.touches() or cursor.peek(-1).text == "×"):
            return roll
    cursor.at = at
    return ""


def trailing_count(cursor: Cursor) -> str:
    at = cursor.at
    bracket, times = cursor.take("("), cursor.take(*TIMES)
    roll = count(cursor) if bracket or times else ""
    if roll and (cursor.take(")") if bracket else not (cursor.touches() and cursor.peek().kind == "word")):
        return roll
    cursor.at = at
    return ""


def _as_dice(low: int, high: int) -> str:
    """Older books write 2d4 as 2-8."""
    if low and high > low and high % low == 0:
        return f"{low}d{high // low}"
    return f"d{high - low + 1}{low - 1:+}"
