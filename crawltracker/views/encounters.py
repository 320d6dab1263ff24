"""Foes and rewards, for `status`."""

from typing import Any

from crawltracker.session.state import State


def status_data(state: State) -> dict[str, Any]:
    return {"bestiary": len(state.bestiary)}


def status_lines(state: State) -> dict[str, str]:
    return {}
