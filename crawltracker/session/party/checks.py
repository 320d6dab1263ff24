"""Members' checks against a score. A total that the player rolled can stand in for the dice."""

from msgspec.structs import asdict

from crawltracker.rules.dungeon import movement
from crawltracker.rules.refusal import Refusal
from crawltracker.session.party import exhaustion
from crawltracker.session.party.events import CheckResult, Tested
from crawltracker.session.party.pace import pace_edge
from crawltracker.session.play import Play
from crawltracker.session.records.party import ABILITIES, BONUSES, STATS, Member
from crawltracker.session.state import State

EDGES = {"advantage": 1, "disadvantage": -1}


# Where checks use modifiers, a skill that has none of its own takes its ability's.
_SKILLS = {
    "athletics": "strength", "acrobatics": "dexterity", "stealth": "dexterity", "sleight of hand": "dexterity",
    "initiative": "dexterity", "arcana": "intelligence", "history": "intelligence", "investigation": "intelligence",
    "nature": "intelligence", "religion": "intelligence", "animal handling": "wisdom", "insight": "wisdom",
    "medicine": "wisdom", "perception": "wisdom", "survival": "wisdom", "deception": "charisma",
    "intimidation": "charisma", "performance": "charisma", "persuasion": "charisma",
}  # fmt: skip


def scores_of(state: State) -> tuple[str, ...]:
    """What a check can be made with, in this game."""
    return (*ABILITIES, *sorted(_SKILLS)) if state.rules.members.modifiers else (*STATS, *BONUSES)


def modifier(state: State, member: Member, score: str) -> int:
    if state.rules.members.modifiers and score not in member.scores:
        score = _SKILLS.get(score, score)
    return member.score(score)


def bonus(state: State, member: Member, score: str) -> int:
    """What a member adds to a d20, after any exhaustion. A passive score is not rolled, and is not lowered."""
    return modifier(state, member, score) - exhaustion.penalty(state, member)


def take_total(play: Play, total: int | None) -> None:
    """Have the next check use what the player rolled, if that was given."""
    play.totals = [] if total is None else [("", total)]


def _typed_total(play: Play, member: Member, label: str) -> int | None:
    for index, (name, _) in enumerate(play.totals):
        if name in ("", member.name):
            return play.totals.pop(index)[1]
    return play.dice.total(play.state.clock.elapsed, label)


def make(play: Play, member: Member, score: str, dc: int | None, *edges: int, penalty: int = 0) -> CheckResult:
    """Roll one member's check. A stat is rolled under, and a bonus is added to meet the DC.

    Any advantage among `edges` cancels any disadvantage.
    """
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
            total = (max(faces) if edge > 0 else min(faces)) + bonus(play.state, member, score)
    if under:
        dc = member.score(score) - penalty
        passed: bool | None = total <= dc
    else:
        total -= penalty
        passed = None if dc is None else total >= dc
    return CheckResult(who=member.name, score=score, total=total, dc=dc, passed=passed, edge=edge)


def best(play: Play, score: str, who: str | None = None) -> Member:
    """Give the member who is named, or else the one who is best at this score."""
    return max(play.chosen([who] if who else None), key=lambda member: bonus(play.state, member, score))


def check(
    play: Play,
    score: str,
    who: list[str] | None = None,
    dc: int | None = None,
    edge: str = "",
    searching: bool = False,
    totals: list[tuple[str, int]] | None = None,
) -> None:
    """Roll and log a check for those named, or for everyone present."""
    if dc is not None and score in STATS:
        raise Refusal(f"{score.capitalize()} is rolled under the member's own score, so it takes no DC.")
    play.totals = list(totals or ())
    searching |= any(step.action == "search" for step in play.state.clock.unfinished)
    hampered = searching and play.state.delve.stealth and score in ("stealth", "perception")
    penalty = movement.STEALTH_PENALTY if hampered else 0
    for member in play.chosen(who):
        play.log(Tested(**asdict(make(play, member, score, dc, EDGES.get(edge, 0), penalty=penalty))))
