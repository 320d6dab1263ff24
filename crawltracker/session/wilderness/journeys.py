"""Running a stage: weather, navigation, the days on the road, and its challenges."""

from typing import Self

from msgspec.structs import asdict

from crawltracker.rules.durations import HOUR, Duration, day_of
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, ambiguous
from crawltracker.rules.wilderness import travel
from crawltracker.session import supplies
from crawltracker.session.encounters import meeting
from crawltracker.session.party import checks
from crawltracker.session.party.pace import terrain_of, travel_time
from crawltracker.session.play import Play
from crawltracker.session.records.party import Member
from crawltracker.session.records.time import Clock
from crawltracker.session.records.wilderness import Run, Stage, Wilds
from crawltracker.session.state import State
from crawltracker.session.steps import Step, drop_unfinished, unfinished_steps
from crawltracker.session.wilderness import events, hexes, stages
from crawltracker.session.wilderness.days import March, remind_to_track


class Leg(March, kind="leg"):
    """The part of a stage that leads to one of its challenges or, with none, to its end."""

    on_a_journey = True

    stage: int
    challenge: int | None = None
    uneventful: bool = False

    def begin(self, play: Play) -> Self:
        meeting.on_leaving(play)
        return self

    def advanced(self, play: Play, seconds: int) -> None:
        stage = stages.numbered(play.state, self.stage)
        assert stage.run
        stages.keep(play, replace(stage, run=replace(stage.run, travelled=stage.run.travelled + seconds)))

    def finish(self, play: Play) -> None:
        stage = stages.numbered(play.state, self.stage)
        if self.challenge is None:
            _arrive(play, stage)
        else:
            _meet_challenge(play, stage, self.challenge)

    def can_be_resumed(self, state: State) -> bool:
        return any(stage.number == self.stage for stage in state.stages)


class Delay(Step, kind="delay"):
    pass


def _stage(play: Play) -> Stage:
    play.outside()
    if play.state.stage is None:
        raise Refusal("No stage is planned; add one first, such as: stage 24 forest.")
    return play.state.stage


def next_leg(state: State) -> Leg | None:
    """Give the next leg of the stage that was interrupted, if one was."""
    return next((step for step in unfinished_steps(state) if isinstance(step, Leg)), None)


def _holdups(state: State) -> tuple[Step, ...]:
    return tuple(step for step in unfinished_steps(state) if not isinstance(step, Leg))


def _set_out(play: Play, stage: Stage, uneventful: bool) -> Stage:
    def roll(sides: int, label: str) -> int:
        return play.roll(sides, label, follows=sides == 4)

    pace, seconds, _ = travel_time(play.state, stage)
    weather = stage.weather or ("" if uneventful else travel.weather(play.state.rules.weather, roll))
    play.log(replace(stages.described(play.state, stage, events.SetOut), weather=weather))
    if any(each.done for each in play.state.stages):
        remind_to_track(play, "the change of country")
    stage = replace(stage, weather=weather, run=Run(pace=pace, seconds=seconds))
    return _navigate(play, stage, stage.navigator, stage.helper) if stage.off_path and not uneventful else stage


def _navigate(play: Play, stage: Stage, navigator: int | None, helper: int | None) -> Stage:
    """A failure lengthens the whole stage, and not only what remains of it."""
    assert stage.run
    here = {member.id: member for member in play.state.party.adventurers}
    member = here.get(navigator or 0) or checks.best(play, "survival")
    edge = 1 if helper in here and helper != member.id else 0
    result = checks.make(play, member, "survival", terrain_of(play.state, stage).navigate, edge)
    if result.passed:
        play.log(events.Navigated(**asdict(result)))
        return stage
    detour = 10 * play.roll(6, "How far astray", follows=True)
    run = replace(stage.run, detour=stage.run.detour + detour)
    seconds = travel_time(play.state, replace(stage, run=run)).seconds
    play.log(events.Lost(**asdict(result), detour=detour, now_takes=travel.road_time(seconds, stage.hours)))
    return replace(stage, run=replace(run, seconds=seconds))


def _legs(play: Play, stage: Stage, uneventful: bool) -> list[Step]:
    """A march to each challenge, which lies at its mile or else evenly along the way, and one to the end."""
    assert stage.run
    pace, seconds, _ = travel_time(play.state, stage)
    run = replace(stage.run, pace=pace, seconds=seconds, travelled=seconds - stages.seconds_left(play.state, stage))
    stages.keep(play, replace(stage, run=run))
    stops: list[tuple[int, int | None]] = []
    for index, challenge in enumerate(stage.challenges):
        share = (index + 1) / (len(stage.challenges) + 1) if challenge.mile is None else challenge.mile / stage.miles
        if not challenge.met and not uneventful:
            stops.append((min(max(round(share * run.seconds), run.travelled), run.seconds), index))
    riding = bool(stage.vehicle)
    road = Leg(seconds=0, action="journey", stage=stage.number, hours=stage.hours, riding=riding, uneventful=uneventful)
    legs: list[Step] = []
    reached = run.travelled
    for at, stop in [*sorted(stops), (run.seconds, None)]:
        legs.append(replace(road, seconds=at - reached, challenge=stop))
        reached = at
    return legs


def run_stage(play: Play, uneventful: bool = False, totals: list[tuple[str, int]] | None = None) -> None:
    """Set out on the next stage, or go on with it. An `uneventful` one has no weather, navigation or challenges."""
    stage = _stage(play)
    if len(places := hexes.called(play.state, stage.to)) > 1:
        raise ambiguous(stage.to, [f"hex {name}" for name in places], "give the stage that number as its to=")
    play.totals = list(totals or ())
    state = play.state
    first = [step for step in _holdups(state) if step.is_owed(state) or next_leg(state)]
    play.update(Clock, unfinished=tuple(step for step in _holdups(state) if step not in first))
    legs = _legs(play, stage if stage.run else _set_out(play, stage, uneventful), uneventful)
    play.undertake("journey", *first, *legs)


def replan(play: Play) -> None:
    """Work out the rest of an interrupted stage again, after a change to it, to the party or to the rules."""
    leg, stage = next_leg(play.state), play.state.stage
    if leg and stage and stage.number == leg.stage:
        play.update(Clock, unfinished=(*_holdups(play.state), *_legs(play, stage, leg.uneventful)))
    elif leg:
        drop_unfinished(play)


def wander(play: Play, miles: float, terrain: str | None = None) -> None:
    """Plan and travel one stage with no destination. Its terrain is random unless the GM names one."""
    play.outside()
    if play.state.stage:
        raise Refusal("A stage is still planned; travel it or remove it first.")
    lands = [name for name, row in play.state.rules.terrain.items() if row.top_pace != "vehicle"]
    open_air = [name for name in lands if name not in ("underdark", "urban")] or lands
    stages.add(play, miles=miles, terrain=terrain or open_air[play.draw(len(open_air)) - 1])
    run_stage(play)


def _meet_challenge(play: Play, stage: Stage, index: int) -> None:
    challenge, row = stage.challenges[index], terrain_of(play.state, stage)
    met = (*stage.challenges[:index], replace(challenge, met=True), *stage.challenges[index + 1 :])
    stages.keep(play, replace(stage, challenges=met))
    if challenge.kind == "encounter":
        meeting.meet(play, stage.terrain, challenge.text, challenge.staging)
    else:
        dcs = {"search": row.search, "tracking": row.search, "foraging": row.forage, "navigation": row.navigate}
        play.interrupt(events.ChallengeMet(challenge=challenge.kind, text=challenge.text, dc=dcs.get(challenge.kind)))


def _arrive(play: Play, stage: Stage) -> None:
    assert stage.run
    play.log(events.StageDone(miles=stage.miles, to=stage.to, dungeon=play.state.find_dungeon(stage.to) or ""))
    stages.keep(play, replace(stage, run=replace(stage.run, done=True)))
    if len(places := hexes.called(play.state, stage.to)) == 1:
        hexes.stand_in(play, places[0], ())
        meeting.on_arriving(play)
    else:
        # The players see this name, and may not know a dungeon's.
        named = stage.to and not play.state.find_dungeon(stage.to)
        play.update(Wilds, beyond=stage.to if named else "Journey's end", trail=())


def navigate(play: Play, who: str | None = None, helper: str | None = None, total: int | None = None) -> None:
    """Make a navigation check in the middle of a stage."""
    stage = _stage(play)
    if stage.run is None:
        raise Refusal("The stage has not begun; mark it off-path, and travel makes the check.")
    checks.take_total(play, total)
    navigator = play.present(who).id if who else stage.navigator
    stages.keep(play, _navigate(play, stage, navigator, play.present(helper).id if helper else stage.helper))


def gather(play: Play, who: list[str] | None = None, totals: list[tuple[str, int]] | None = None) -> None:
    """Forage on the way. A member may do so once a stage, or once a day where stages are shorter than that."""
    stage, today = _stage(play), day_of(play.state.clock.now)
    short = travel_time(play.state, stage).seconds < stage.hours * HOUR
    members = play.chosen(who)
    spent = [each for each in members if each.id in stage.foragers or (short and each.foraged == today)]
    if spent and (who or len(spent) == len(members)):
        raise Refusal(f"{spent[0].name} has foraged already {'today' if short else 'on this stage'}.")
    play.totals = list(totals or ())
    foragers = [member for member in members if member not in spent]
    for member in foragers:
        _forage(play, stage, member)
    stages.keep(play, replace(stage, foragers=(*stage.foragers, *(member.id for member in foragers))))


def _forage(play: Play, stage: Stage, member: Member) -> None:
    result = checks.make(play, member, "survival", terrain_of(play.state, stage).forage)
    food = water = 0
    if result.passed:
        faces = [play.roll(6, f"{member.name}'s {name}", players=True, follows=True) for name in ("food", "water")]
        food, water = (max(0, face + member.score("wisdom")) * stages.days_of(play.state, stage) for face in faces)
    if food and (play.state.supply(supplies.FOOD) or play.state.supply(supplies.RATIONS)):
        supplies.add(play, supplies.FOOD, food)
    if play.state.supply(supplies.WATER):
        supplies.add(play, supplies.WATER, water)
    play.put_member(replace(member, foraged=day_of(play.state.clock.now)))
    play.log(events.Gathered(**asdict(result), food=food, water=water))


def delay(play: Play, time: Duration, cause: str = "") -> None:
    """Lose time to an obstacle. The journey stays unfinished meanwhile, as it does during a fight."""
    seconds = play.seconds(time)
    play.log(events.Delayed(seconds=seconds, cause=cause))
    play.undertake("delay", Delay(seconds=seconds), keep=bool(next_leg(play.state)))
