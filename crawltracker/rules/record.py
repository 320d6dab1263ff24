"""The base of everything that is saved."""

from typing import Any, Self

from pydantic import BaseModel


class Record(BaseModel, frozen=True, extra="forbid", defer_build=True):
    """Immutable and validated. Validators are built on first use, which keeps launch short."""

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)
