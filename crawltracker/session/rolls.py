"""Dice on request, and checks, for which a player's own total can stand."""

from typing import Any

from crawltracker.rules import movement
from crawltracker.rules.dice import Roll
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.session import stages
from crawltracker.session.play import Play
from crawltracker.session.records import STATS, DiceMode, Member

EDGES = {"advantage": 1, "disadvantage": -1}


def roll(play: Play, dice: Roll) -> None:
    if not dice.dice:
        raise Refusal(f"{quoted(dice.text)} has no dice in it; write it like d20 or 2d6+1.")
    total, faces = play.throw(dice, dice.text)
    play.log("rolled", dice=dice.text, faces=faces, total=total)


def set_mode(play: Play, mode: DiceMode) -> None:
    play.update("luck", mode=mode)
    play.log("dice_mode", mode=mode)


def _typed_total(play: Play, member: Member, label: str) -> int | None:
    for index, (name, _) in enumerate(play.totals):
        if name in ("", member.name):
            return play.totals.pop(index)[1]
    return play.dice.total(play.state.clock.elapsed, label)


def make_check(play: Play, member: Member, score: str, dc: int | None, *edges: int, penalty: int = 0) -> dict[str, Any]:
    """A stat is rolled under; a bonus is added to meet the DC. Any advantage cancels any disadvantage."""
    label = f"{member.name}'s {score.capitalize()}"
    under = score in STATS
    if not play.state.delve.dungeon and not under:
        edges = (*edges, stages.pace_edge(play.state, score))
    edge = (1 in edges) - (-1 in edges)
    total = _typed_total(play, member, label)
    if total is None:
        faces = [play.roll(20, label, players=True, check=True) for _ in range(1 + abs(edge))]
        total = max(faces) if (edge > 0) != under else min(faces)
        total += 0 if under else member.score(score)
    total -= penalty
    dc = member.score(score) if under else dc
    passed = None if dc is None else total <= dc if under else total >= dc
    return {"who": member.name, "score": score, "total": total, "dc": dc, "passed": passed, "edge": edge}


def best(play: Play, score: str, who: str | None = None) -> Member:
    return max(play.chosen([who] if who else None), key=lambda member: member.score(score))


def check(
    play: Play,
    score: str,
    who: list[str] | None = None,
    dc: int | None = None,
    edge: str = "",
    searching: bool = False,
    totals: list[tuple[str, int]] | None = None,
) -> None:
    play.totals = list(totals or ())
    searching |= any(step.action == "search" for step in play.state.clock.unfinished)
    hampered = searching and play.state.delve.stealth and score in ("stealth", "perception")
    for member in play.chosen(who):
        result = make_check(play, member, score, dc, EDGES.get(edge, 0), penalty=movement.STEALTH_PENALTY * hampered)
        play.log("tested", **result)
