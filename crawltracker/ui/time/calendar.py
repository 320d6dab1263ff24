"""These dialogs choose a calendar, and set today's date, weekday and moons."""

from collections.abc import Sequence
from functools import partial

from crawltracker.rules.calendars import dates
from crawltracker.rules.calendars.moons import PHASES
from crawltracker.rules.calendars.records import Calendar
from crawltracker.session.time.moments import calendar_day, date_at, moons_at, name_day
from crawltracker.settings.toml_files import built_in_calendars, load_calendar
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs import prompt
from crawltracker.ui.dialogs.picker import EditableList, Row, digit_key, menu, numbered


class Almanac(EditableList):
    """This list sets today's date, weekday and moons. It stays open, since a new calendar needs several of them."""

    title = "Calendar"
    verb = "change"

    def listing(self, text: str) -> Sequence[Row]:
        game, dating, now = self.game, self.game.state.dating, self.game.state.clock.now
        calendar, today = dating.calendar, date_at(dating, now)
        until = Row("A timer until a day…", partial(prompt.show, game, "timer until "), "ends at 08:00", "t")
        if calendar is None or today is None:
            return [Row("Choose a calendar…", partial(_choose, game), name_day(dating, now), "c", stay=True), until]
        date = dates.name_day(calendar, calendar_day(dating, now))
        rows = [Row("Today's date", partial(prompt.show, game, "date "), date, "d", stay=True)]
        if calendar.weeks_restart:  # The date fixes the weekday.
            rows[0] = rows[0]._replace(detail=f"{today.weekday or ''} {date}".strip())
        elif calendar.weekdays:
            unknown = "not set" if calendar.first_weekday is None else "outside the week"
            rows.append(Row("Weekday", partial(_weekdays, game, calendar), today.weekday or unknown, "w", stay=True))
        phases = {phase.moon: f"{phase.glyph} {phase.name}" for phase in moons_at(dating, now)}
        for index, moon in enumerate(calendar.moons):
            key, phase = "m" if len(calendar.moons) == 1 else digit_key(index), phases.get(moon.name, "not set")
            rows.append(Row(moon.name, partial(_phases, game, moon.name), phase, key, stay=True))
        return [*rows, until, Row("Another calendar…", partial(_choose, game), calendar.name, "c", stay=True)]


def _weekdays(game: GameController, calendar: Calendar) -> None:
    menu(game, "Today is", numbered(Row(day, partial(game.do, "weekday", name=day)) for day in calendar.weekdays))


def _phases(game: GameController, moon: str) -> None:
    rows = [
        Row(f"{glyph} {phase}", partial(game.do, "moon", phase=phase, moon=moon)) for phase, glyph in PHASES.items()
    ]
    menu(game, f"{moon}: its phase today", numbered(rows))


def _some_months(name: str) -> str:
    return ", ".join(month.name for month in load_calendar(name).months[:4]) + "…"


def _choose(game: GameController) -> None:
    def adopt(name: str) -> None:
        game.do("calendar", name=name)
        if not game.dialog:
            Almanac.show(game)

    rows = numbered(
        Row(name.capitalize(), partial(adopt, name), partial(_some_months, name)) for name in built_in_calendars()
    )
    rows.append(Row("A file of your own…", partial(prompt.show, game, "calendar "), key="f"))
    if game.state.dating.calendar:
        rows.append(Row("None: number the days", partial(game.do, "calendar off"), key="n"))
    menu(game, "Name the days by which calendar?", rows)


def show(game: GameController) -> None:
    if game.state.dating.calendar:
        Almanac.show(game)
    else:
        _choose(game)
