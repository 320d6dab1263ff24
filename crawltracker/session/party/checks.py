"""Members' checks, for which a player's own total can stand."""

from msgspec.structs import asdict

from crawltracker.rules.dungeon import movement
from crawltracker.session.party.events import CheckResult, Tested
from crawltracker.session.party.pace import pace_edge
from crawltracker.session.play import Play
from crawltracker.session.records.party import STATS, Member

EDGES = {"advantage": 1, "disadvantage": -1}


def take_total(play: Play, total: int | None) -> None:
    """Have the next check use what the player rolled, if that was given."""
    play.totals = [] if total is None else [("", total)]


def _typed_total(play: Play, member: Member, label: str) -> int | None:
    for index, (name, _) in enumerate(play.totals):
        if name in ("", member.name):
            return play.totals.pop(index)[1]
    return play.dice.total(play.state.clock.elapsed, label)


def make(play: Play, member: Member, score: str, dc: int | None, *edges: int, penalty: int = 0) -> CheckResult:
    """A stat is rolled under; a bonus is added to meet the DC. Any advantage cancels any disadvantage."""
    label = f"{member.name}'s {score.capitalize()}"
    under = score in STATS
    if not play.state.delve.dungeon and not under:
        edges = (*edges, pace_edge(play.state, score))
    edge = max((0, *edges)) + min((0, *edges))
    total = _typed_total(play, member, label)
    if total is None:
        faces = [play.roll(20, label, players=True, check=True) for _ in range(2 if edge else 1)]
        if under:
            total = min(faces) if edge > 0 else max(faces)
        else:
            total = (max(faces) if edge > 0 else min(faces)) + member.score(score)
    if under:
        dc = member.score(score) - penalty
        passed: bool | None = total <= dc
    else:
        total -= penalty
        passed = None if dc is None else total >= dc
    return CheckResult(who=member.name, score=score, total=total, dc=dc, passed=passed, edge=edge)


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
    penalty = movement.STEALTH_PENALTY if hampered else 0
    for member in play.chosen(who):
        play.log(Tested(**asdict(make(play, member, score, dc, EDGES.get(edge, 0), penalty=penalty))))
