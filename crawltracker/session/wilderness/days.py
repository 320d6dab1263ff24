"""The day on the road: marching, pushing on and camping. Food, rest and hustling are settled each day at 08:00."""

from typing import Self

from crawltracker.rules.durations import DAY, HOUR, spoken, until_morning
from crawltracker.rules.record import replace
from crawltracker.rules.wilderness import travel
from crawltracker.session import supplies
from crawltracker.session.party import checks, exhaustion, resting
from crawltracker.session.play import Play
from crawltracker.session.records.time import Clock
from crawltracker.session.records.wilderness import Wilds
from crawltracker.session.state import State
from crawltracker.session.steps import Step, Stretch
from crawltracker.session.wilderness.events import Camps, GoesWithout, Pushed, TrackAgain


class Camp(Step, kind="camp"):
    """A camp, which lasts until the next morning and then for its `seconds` more."""

    restful = True

    sleeps = True
    until: int | None = None

    def starting_at(self, now: int) -> Self:
        """Its end is fixed when it is made, so that a fight at dawn does not cost another day."""
        return replace(self, until=self.until or now + until_morning(now) + self.seconds)

    def begin(self, play: Play) -> Self:
        play.log(Camps(days=self.seconds // DAY + 1))
        return super().begin(play)

    def stretch(self, now: int, wilds: Wilds) -> Stretch:
        return Stretch((self.until or now) - now, "camping")


class March(Step):
    """Travel for so many hours a day, with a camp between the days. Only a very long day goes on past midnight."""

    outdoors = True

    hours: int = travel.DAY_HOURS
    riding: bool = False

    def stretch(self, now: int, wilds: Wilds) -> Stretch:
        left_today = self.hours * HOUR - wilds.travelled
        until_night = until_morning(now) - min(travel.NIGHT, DAY - self.hours * HOUR)
        if self.seconds and (left_today <= 0 or until_night <= 0):
            return Stretch(until_morning(now), "camping")
        seconds = min(self.seconds, left_today, until_night)
        if self.riding:
            return Stretch(seconds, "riding")
        to_next_save = max(travel.TRAVEL_DAY + HOUR - wilds.walked, HOUR - wilds.walked % HOUR)
        return Stretch(min(seconds, to_next_save), "walking")


def camp(play: Play, days: int = 1) -> None:
    """Camp until the next 08:00, or for so many days."""
    clock = play.state.clock
    to_its_morning = until_morning(clock.now - clock.behind) + (days - 1) * DAY
    if to_its_morning <= clock.behind:  # Another group of a split party has been through this night already.
        play.log(Camps(days=days))
        play.update(Clock, behind=clock.behind - to_its_morning)
        _sleep(play, to_its_morning, hungry=[])
    else:
        play.undertake("camp", Camp(seconds=to_its_morning - clock.behind - until_morning(clock.now)))


def _sleep(play: Play, seconds: int, hungry: list[str]) -> None:
    """A night in camp is a long rest for the group that camped, if the rules say so and it was long enough."""
    rules, campers = play.state.rules, play.state.party.present
    if rules.rest.camp_is_long and seconds >= rules.times.long_rest:
        resting.long_rest(play, campers, hungry)
    elif rules.rest.camp_is_long and rules.rest.long_heals != "none" and seconds:
        why = f"the camp lasted {spoken(seconds)}, and a long rest takes {spoken(rules.times.long_rest)}"
        resting.say_who_is_not_healed(play, campers, why)


def after(wilds: Wilds, stretch: Stretch) -> Wilds:
    """Give the day's tally of travel and camping once this stretch has passed."""
    if stretch.doing == "acting":
        return wilds
    if stretch.doing == "camping":
        return replace(wilds, camped=wilds.camped + stretch.seconds)
    wilds = replace(wilds, in_town=False)
    ridden = wilds.ridden + stretch.seconds if stretch.doing == "riding" else wilds.ridden
    return replace(wilds, travelled=wilds.travelled + stretch.seconds, ridden=ridden)


def next_day(wilds: Wilds) -> Wilds:
    """Give the tally as it starts the next day."""
    hustle_days = wilds.hustle_days + 1 if wilds.hustled else 0
    return replace(wilds, travelled=0, ridden=0, camped=0, hustled=False, eaten=False, hustle_days=hustle_days)


def account_for(play: Play, stretch: Stretch) -> None:
    """Add a stretch to the day's tally. Each hour on foot past the usual day ends with a Constitution save."""
    play.set(wilds=after(play.state.wilds, stretch))
    walked = play.state.wilds.walked
    if stretch.doing == "walking" and walked > travel.TRAVEL_DAY and walked % HOUR == 0:
        hour, members = walked // HOUR, play.state.party.everyone
        dc = travel.push_dc(hour)
        saves = tuple(checks.make(play, member, "constitution", dc) for member in members)
        failed = [member for member, save in zip(members, saves, strict=True) if not save.passed]
        exhaustion.change(play, failed, 1, Pushed(hour=hour, dc=dc, saves=saves))


def tonight(state: State) -> int:
    """Give the levels of exhaustion that hustling will cost at the end of this day."""
    return state.wilds.hustle_days + 1


def daily_needs(state: State) -> dict[str, float]:
    """Give the pounds of food, and as many gallons of water, that each member needs in a day."""
    return {member.name: travel.DAILY_NEED[member.size] for member in state.party.everyone}


def due(state: State) -> int:
    """Give the seconds until the day is next settled."""
    return until_morning(state.clock.now)


def remind_to_track(play: Play, after: str) -> None:
    """A party that follows tracks has stopped, or is in new country. The GM is reminded once for each check."""
    if play.state.wilds.tracking:
        play.update(Wilds, tracking=False)
        play.log(TrackAgain(after=after))


def _notice_shortages(play: Play, step: Step, without: dict[str, list[str]]) -> None:
    """The first day without food, and the first without water, each stop a journey."""
    known = play.state.wilds.lacking
    lacking = tuple(supply for supply, who in without.items() if who and (step.on_a_journey or supply in known))
    for supply in lacking:
        if supply not in known:
            play.interrupt(GoesWithout(supply=supply, who=tuple(without[supply])))
    if lacking != known:
        play.update(Wilds, lacking=lacking)


def eat_early(play: Play) -> list[str]:
    """Eat the day's food now, and not at 08:00. Give the names of those who go without."""
    play.update(Wilds, eaten=True)
    return supplies.feed(play, {member.name: travel.DAILY_NEED[member.size] for member in play.state.party.present})


def _eat_and_drink(play: Play, step: Step) -> list[str]:
    """Give the names of those who go hungry."""
    state, needs = play.state, daily_needs(play.state)
    hungry = [] if state.wilds.eaten else supplies.feed(play, needs)
    thirsty = supplies.consume(play, supplies.WATER, needs) if state.supply(supplies.WATER) else []
    _notice_shortages(play, step, {supplies.FOOD: hungry, supplies.WATER: thirsty})
    return hungry


def settle(play: Play, step: Step) -> None:
    """End the day: eat and drink, take the night's rest, and pay for hustling."""
    state = play.state
    hungry = [] if step.provided_for else _eat_and_drink(play, step)
    if state.wilds.camped:
        remind_to_track(play, "the night")
    if step.provided_for:
        resting.long_rest(play, state.party.everyone, hungry)
    else:
        _sleep(play, state.wilds.camped, hungry)
    if state.wilds.hustled and state.party.everyone:
        exhaustion.gain(play, play.state.party.everyone, tonight(state), hustle=True)
    if (tomorrow := next_day(play.state.wilds)) != play.state.wilds:
        play.set(wilds=tomorrow)
