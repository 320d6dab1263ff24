"""Running a stage: weather, navigation, the days on the road, and its challenges."""

from dataclasses import replace
from typing import Any

from crawltracker.rules import movement, travel
from crawltracker.rules.durations import HOUR, Duration, day_of
from crawltracker.rules.refusal import Refusal
from crawltracker.session import encounters, hexes, rolls, stages, supplies
from crawltracker.session.play import Play
from crawltracker.session.records import Run, Stage, Step


def _stage(play: Play) -> Stage:
    play.outside()
    if play.state.stage is None:
        raise Refusal("No stage is planned; add one first, such as: stage 24 forest.")
    return play.state.stage


def _road(play: Play) -> dict[str, Any] | None:
    """The facts of the next leg, if a stage is unfinished."""
    return next((step.facts for step in play.state.clock.unfinished if "stage" in step.facts), None)


def _set_out(play: Play, stage: Stage, uneventful: bool) -> Stage:
    def roll(sides: int, label: str) -> int:
        return play.roll(sides, label, follows=sides == 4)

    pace, seconds, held_by = stages.reckon(play.state, stage)
    weather = stage.weather or ("" if uneventful else travel.weather(play.state.rules.weather, roll))
    facts = {"miles": stage.miles, "terrain": stage.terrain, "to": stage.to, "asked": stage.pace, "held_by": held_by}
    play.log("set_out", **facts, pace=pace, seconds=seconds, weather=weather)
    detour = _navigate(play, stage) if stage.off_path and not uneventful else 0
    return replace(stage, weather=weather, run=Run(pace=pace, seconds=seconds, detour=detour))


def _navigate(play: Play, stage: Stage) -> int:
    here = {member.name for member in play.state.party.adventurers}
    navigator = rolls.best(play, "survival", stage.navigator if stage.navigator in here else None)
    helped = stage.helper in here - {navigator.name}
    result = rolls.make_check(play, navigator, "survival", stages.terrain_of(play.state, stage).navigate, helped)
    detour = 0 if result["passed"] else 10 * play.roll(6, "How far astray", follows=True)
    play.log("lost" if detour else "navigated", **result, detour=detour)
    return detour


def _legs(play: Play, stage: Stage, uneventful: bool) -> list[Step]:
    """A march to each challenge, which lies at its mile or else evenly along the way, and one to the end."""
    assert stage.run
    pace, seconds, _ = stages.reckon(play.state, stage)
    run = replace(stage.run, pace=pace, seconds=seconds, travelled=seconds - stages.seconds_left(play.state, stage))
    stages.keep(play, replace(stage, run=run))
    stops: list[tuple[int, dict[str, Any]]] = []
    for index, challenge in enumerate(stage.challenges):
        share = (index + 1) / (len(stage.challenges) + 1) if challenge.mile is None else challenge.mile / stage.miles
        if not challenge.met and not uneventful:
            at = min(max(round(share * run.seconds), run.travelled), run.seconds)
            stops.append((at, {"then": "challenge", "challenge": index}))
    legs, reached = [], run.travelled
    road = {"stage": stage.number, "hours": stage.hours, "uneventful": uneventful}
    for at, facts in [*sorted(stops, key=lambda stop: stop[0]), (run.seconds, {"then": "stage"})]:
        legs.append(Step(kind="march", seconds=at - reached, action="journey", facts=facts | road))
        reached = at
    return legs


def run_stage(play: Play, uneventful: bool = False, totals: list[tuple[str, int]] | None = None) -> None:
    stage = _stage(play)
    play.totals = list(totals or ())
    if _road(play):
        play.update("clock", unfinished=())  # The same road is taken up again, so nothing is dropped.
    play.undertake("journey", *_legs(play, stage if stage.run else _set_out(play, stage, uneventful), uneventful))


def replan(play: Play) -> None:
    """What remains of a stage follows each change to it, to the party or to the rules."""
    road, stage = _road(play), play.state.stage
    if road and stage and stage.number == road["stage"]:
        holdups = (step for step in play.state.clock.unfinished if "stage" not in step.facts)
        play.update("clock", unfinished=(*holdups, *_legs(play, stage, road["uneventful"])))
    elif road:
        play.drop_unfinished()


def wander(play: Play, miles: float, terrain: str | None = None) -> None:
    """With no destination, each hex or square is a stage, rolled at random if the GM names no terrain."""
    play.outside()
    if play.state.stage:
        raise Refusal("A stage is still planned; travel it or remove it first.")
    lands = [name for name, row in play.state.rules.terrain.items() if row.top_pace != "vehicle"]
    open_air = [name for name in lands if name not in ("underdark", "urban")] or lands
    stages.add(play, miles=miles, terrain=terrain or open_air[play.draw(len(open_air)) - 1])
    run_stage(play)


def _meet_challenge(play: Play, step: Step) -> None:
    stage, index = stages.numbered(play.state, step.facts["stage"]), step.facts["challenge"]
    challenge, row = stage.challenges[index], stages.terrain_of(play.state, stage)
    met = (*stage.challenges[:index], replace(challenge, met=True), *stage.challenges[index + 1 :])
    stages.keep(play, replace(stage, challenges=met))
    if challenge.kind == "encounter":
        encounters.meet(play, stage.terrain, challenge.text)
    else:
        dcs = {"search": row.search, "tracking": row.search, "foraging": row.forage, "navigation": row.navigate}
        play.interrupt("challenge", challenge=challenge.kind, text=challenge.text, dc=dcs.get(challenge.kind))


def _finish(play: Play, step: Step) -> None:
    stage = stages.numbered(play.state, step.facts["stage"])
    assert stage.run
    play.log("stage_done", miles=stage.miles, to=stage.to)
    stages.keep(play, replace(stage, run=replace(stage.run, done=True)))
    if stage.to and (name := hexes.called(play.state, stage.to)):
        hexes.stand_in(play, name, ())


def navigate(play: Play, who: str | None = None, helper: str | None = None, total: int | None = None) -> None:
    """A check on the way. A failure lengthens the whole stage, and not only what remains of it."""
    stage = _stage(play)
    if stage.run is None:
        raise Refusal("The stage has not begun; mark it off-path, and travel makes the check.")
    play.totals = [] if total is None else [("", total)]
    named = replace(stage, navigator=play.present(who).name if who else stage.navigator, helper=helper or stage.helper)
    if detour := _navigate(play, named):
        longer = replace(stage, run=replace(stage.run, detour=stage.run.detour + detour))
        assert longer.run
        stages.keep(play, replace(stage, run=replace(longer.run, seconds=stages.reckon(play.state, longer).seconds)))


def gather(play: Play, who: list[str] | None = None, totals: list[tuple[str, int]] | None = None) -> None:
    """Foraging on the way: once a stage, or once a day where stages are shorter than that."""
    stage, today = _stage(play), day_of(play.state.clock.now)
    short = stages.reckon(play.state, stage).seconds < stage.hours * HOUR
    members = play.chosen(who)
    spent = [each.name for each in members if each.name in stage.foragers or (short and each.foraged == today)]
    if spent and (who or len(spent) == len(members)):
        raise Refusal(f"{spent[0]} has foraged already {'today' if short else 'on this stage'}.")
    play.totals = list(totals or ())
    days, foragers = stages.days_of(play.state, stage), [member for member in members if member.name not in spent]
    for member in foragers:
        result = rolls.make_check(play, member, "survival", stages.terrain_of(play.state, stage).forage)
        for name in (supplies.FOOD, supplies.WATER) if result["passed"] else ():
            face = play.roll(6, f"{member.name}'s {name}", players=True, follows=True)
            result[name] = max(0, face + member.score("wisdom")) * days
            if play.state.supply(name):
                supplies.add(play, name, result[name])
        play.update_member(member.name, foraged=today)
        play.log("gathered", **result)
    stages.keep(play, replace(stage, foragers=(*stage.foragers, *(member.name for member in foragers))))


def seek(
    play: Play, score: str, who: str | None, edge: str, dc: int | None, total: int | None, penalty: int = 0
) -> None:
    """Searching and tracking start from the terrain's Search DC."""
    stage = play.state.stage
    if dc is None and stage and not play.state.delve.dungeon:
        dc = stages.terrain_of(play.state, stage).search
    play.totals = [] if total is None else [("", total)]
    result = rolls.make_check(play, rolls.best(play, score, who), score, dc, rolls.EDGES.get(edge, 0), penalty=penalty)
    play.log("tracked" if score == "survival" else "tested", **result)


def track(
    play: Play,
    who: str | None = None,
    edge: str = "",
    obvious: bool = False,
    dc: int | None = None,
    total: int | None = None,
) -> None:
    if obvious:
        play.log("obvious_tracks")
    else:
        seek(play, "survival", who, edge, dc, total)


def find_trail(play: Play, ground: str | None = None) -> None:
    state = play.state
    below = state.delve.dungeon or (state.stage and state.stage.terrain == "underdark")
    _hold_up(play, movement.LOST_TRAIL[ground or ("caves" if below else "open")], "picking up the trail")


def delay(play: Play, time: Duration, cause: str = "") -> None:
    _hold_up(play, play.seconds(time), cause)


def _hold_up(play: Play, seconds: int, cause: str) -> None:
    """This settles a challenge, so like a fight it keeps the journey."""
    play.log("delayed", seconds=seconds, cause=cause)
    play.undertake("delay", Step(kind="wait", seconds=seconds), keep=bool(_road(play)))


ENDS = {"challenge": _meet_challenge, "stage": _finish}
