"""Checking that JSON has the shape that its generator gives it."""

import json
import re
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from crawltracker.rules import limits
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.rules.text import clean, one_line

Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
_NULL_IS_EMPTY = BeforeValidator(lambda value: "" if value is None else value)
Text = Annotated[str, _NULL_IS_EMPTY, AfterValidator(clean)]
Line = Annotated[str, _NULL_IS_EMPTY, AfterValidator(one_line)]

# Each costs far more memory than the few bytes that it takes in a file.
_MOST_CONTAINERS, _MOST_STRINGS = 400_000, 2_000_000
_BLANKS = re.compile(r"\s*")


class Shape(BaseModel, coerce_numbers_to_str=True, defer_build=True):
    """The base of what we expect in a generator's JSON. Fields that are not declared are ignored."""


def json_values(text: str) -> list[object]:
    """Parse the file's JSON into a list of values, since a Foundry pack has one on each line."""
    limits.at_most(_MOST_CONTAINERS, text.count("{") + text.count("["), "objects and lists in JSON")
    limits.at_most(_MOST_STRINGS, text.count('"') // 2, "names and texts in JSON")
    decoder, values, position = json.JSONDecoder(strict=False), [], 0
    try:
        while (blanks := _BLANKS.match(text, position)) and blanks.end() < len(text):
            value, position = decoder.raw_decode(text, blanks.end())
            values += value if isinstance(value, list) else [value]
    except json.JSONDecodeError as error:
        raise Refusal(f"Its JSON is broken at line {error.lineno}, column {error.colno}.") from None
    except RecursionError:
        raise Refusal("Its JSON is nested too deeply.") from None
    except ValueError:
        raise Refusal("Its JSON holds a number that is too long.") from None
    return values


def shaped[S: Shape](shape: type[S], value: object, form: str) -> S:
    """Check a value against its shape, or refuse it with the place that is wrong. `form` names the format."""
    try:
        return shape.model_validate(value)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        where = one_line(".".join(map(str, fault["loc"]))[:200])
        cause = "is missing" if fault["type"] == "missing" else "has a value that does not belong there"
        raise Refusal(f"It looks like {form}, but {quoted(where)} {cause}.") from None
