"""Regular expressions that are compiled on first use, so that a launch pays for none that it does not need."""

import re
from typing import Any, cast


class _Deferred:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        value = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, value)
        return value


def deferred(source: str, flags: int = 0) -> re.Pattern[str]:
    return cast(re.Pattern[str], _Deferred(source, flags))
