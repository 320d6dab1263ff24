"""The Danger pane takes the shape of the game's mechanism: a number, the faces of a die, or a pool of dice."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.content import Content

from crawltracker.rules.durations import roughly
from crawltracker.rules.odds import percent
from crawltracker.rules.ruleset.danger import TROUBLE, CalamityRules, CheckDieRules, Outcome
from crawltracker.rules.text import plural
from crawltracker.session.danger import check_die, pool, schedule
from crawltracker.session.danger.countdown import COUNTDOWN
from crawltracker.session.danger.mechanism import Checks, Mechanism
from crawltracker.session.lights import lights
from crawltracker.session.state import State
from crawltracker.ui.pane import Pane, PaneContent
from crawltracker.ui.widgets.text import Text, bar, beside, bold, fit, flowed, hint, joined, large, line, muted, wrap
from crawltracker.views import danger

_COLOURS: dict[Outcome, str] = {
    "encounter": "$danger",
    "calamity": "$danger",
    "omen": "$caution",
    "lights": "$flame",
    "reminder": "$cold",
}
_TRIGGERS = {"level": "a new level", "linger": "lingering", "investigate": "a search", "noise": "noise"}
_DIE_WIDTH = 5
_ALL_BUT_SURE = 0.95  # Later odds would say nothing new.
_LONGEST_MEANING = 18


class _Odds(NamedTuple):
    """A row of odds, such as "within", "30 min" and a chance."""

    lead: str
    when: str
    chance: float


class DangerPane(Pane):
    TITLE = "Danger"
    ACTION = "calamity"
    GIVES_WAY = True

    def action_for_all(self) -> str:
        """Its key opens a menu, which shows none of what is cut off."""
        return ""

    def _checks_ahead(self) -> int:
        """How many checks to give the odds for."""
        height = self.app.size.height
        if height >= 44:
            return 6
        return 3 if height >= 30 else 2

    def draw(self, width: int) -> PaneContent:
        state = self.game.state
        mechanisms = schedule.in_play(state)
        if not mechanisms:
            off = line(muted("Off. "), hint(self.game.key("calamity"), "switches it on"))
            return PaneContent([off], title=state.rules.calamity.name)
        main, *others = mechanisms
        shapes: dict[Mechanism, Callable[[int], PaneContent]] = {
            COUNTDOWN: self._countdown,
            check_die.CHECK_DIE: self._check_die,
            pool.POOL: self._pool,
        }
        if state.fighting:  # Nothing is rolled until the fight is over.
            return PaneContent([_in_a_line(state, main)], title=main.rules(state).name)
        content = shapes[main](width)
        beside_it = [row for other in others for row in _beside_the_main_one(state, other, width)]
        lines, brief = [*content.lines, *beside_it], [*(content.brief or content.lines), *beside_it]
        loud = state.delve.dungeon and schedule.set_off_by(state, "noise")
        tag = content.tag if line(content.tag) or not loud else hint(self.game.key("noise"), "noise")
        return content._replace(lines=lines, brief=brief, title=main.rules(state).name, tag=tag, keeps=2)

    def _coming_checks(self, mechanism: Mechanism) -> tuple[_Odds, ...]:
        state, rows = self.game.state, []
        for nth, chance in enumerate(danger.danger_odds(state)[: self._checks_ahead()], 1):
            seconds = danger.time_to_check(state, mechanism, nth)
            rows.append(
                _Odds("within" if nth == 1 else "", roughly(seconds) if seconds else plural(nth, "check"), chance)
            )
            if chance > _ALL_BUT_SURE:
                break
        return tuple(rows) if mechanism.rules(state).brings_trouble or any(row.chance for row in rows) else ()

    def _tally(self) -> Text:
        timer = self.game.state.calamity
        if timer.shared:
            return muted("shared")
        return muted(f"{timer.fired} so far" if timer.fired else "")

    def _countdown(self, width: int) -> PaneContent:
        state = self.game.state
        colour = _colour(danger.calamity_odds(state)[0])
        standing, lines = _count(state.rules.calamity, state.calamity.value, state.calamity.last, colour, width)
        odds = _odds_lines(self._coming_checks(COUNTDOWN), width)
        return PaneContent(lines + odds, self._tally(), alarm=colour == "$danger", brief=[standing, *odds[:1]])

    def _check_die(self, width: int) -> PaneContent:
        state, die = self.game.state, check_die.CHECK_DIE
        rules, last = state.rules.check_die, state.danger.face
        dice: list[Content] = []
        if rules.die * _DIE_WIDTH <= width:
            faces = range(1, rules.die + 1)
            dice = _dice(tuple((str(face), _face_colour(rules, face), face == last) for face in faces))
        lines = flowed(_meanings(rules, last), width, "  ")
        if "time" not in rules.triggers:
            lines += wrap(muted(f"on {_triggers(rules.triggers)}"), width)
        if rules.levels:
            lines.append(self._levels())
        odds = self._coming_checks(die)
        if rules.wait_on:
            odds += (_Odds("", "a wait", die.chance(state, TROUBLE, Checks(waits=1))),)
        tag = f"d{rules.die}, last {last}" if last and rules.die * _DIE_WIDTH > width else ""
        in_the_dark = bool(rules.dark_level) and lights.dark(state)
        chances = _odds_lines(odds, width)
        return PaneContent(dice + lines + chances, muted(tag), alarm=in_the_dark, brief=lines + chances[:2])

    def _levels(self) -> Content:
        state = self.game.state
        now, levels = check_die.level(state), state.rules.check_die.levels
        style = "$danger" if levels.get(now) == min(levels.values()) else "$flame"
        names = [(name.replace("_", " "), f"{style} bold" if name == now else "$faint") for name in levels]
        if state.rules.check_die.dark_level and lights.dark(state):
            names = [(now.replace("_", " "), f"{style} bold"), ("in the dark", "$muted")]
        return line(hint(self.game.key("calamity"), ""), joined(names, " "))

    def _pool(self, width: int) -> PaneContent:
        state = self.game.state
        rules, dice = state.rules.pool, pool.dice_in(state)
        colour = "$danger" if dice == rules.size - 1 else _colour(dice / rules.size / 3)
        if rules.size * _DIE_WIDTH <= width:
            held = [("●", colour, False)] * dice
            lines = list(_dice((*held, *((" ", "$faint", False) for _ in range(rules.size - dice)))))
        else:
            lines = [line(("●" * dice, colour), muted("○" * (rules.size - dice)))]
        rolled = [(str(face), "$danger bold" if face in rules.strikes_on else "") for face in state.danger.pool_faces]
        standing = line((str(dice), f"{colour} bold"), muted(f" of {rules.size}"))
        lines += wrap(joined([standing, line(muted("rolled "), joined(rolled, " ")) if rolled else ""]), width)
        to_fill = rules.size - dice
        seconds = danger.time_to_check(state, pool.POOL, to_fill)
        when = roughly(seconds) if seconds else plural(to_fill, "check")
        odds = [_Odds("full in", when, pool.strike_chance(rules, rules.size))]
        if "noise" in rules.triggers:
            odds.append(_Odds("noise", "now", pool.strike_chance(rules, max(dice, 1))))
        return PaneContent(lines + _odds_lines(tuple(odds), width), self._tally(), alarm=colour == "$danger")


@lru_cache(maxsize=8)
def _count(
    rules: CalamityRules, value: int, last: tuple[int, ...], colour: str, width: int
) -> tuple[Content, list[Content]]:
    """Return how the countdown stands: in one line, and in three with large digits."""
    room = max(7, 3 * len(str(value)) + 1)
    standing = line((str(value), f"{colour} bold"), muted(f" of {rules.start}"))
    omen = f"omen at {_spans(rules.omen_at)}" if rules.omen_at else ""
    facts = [
        joined([standing, (omen, "$caution" if value in rules.omen_at else "$muted")]),
        bar(value / max(rules.start, value), width - room, colour),
        muted(f"last roll {' + '.join(map(str, last))}" if last else ""),
    ]
    return facts[0], beside([fit(row, room) for row in large(str(value), f"{colour} bold")], facts)


def _colour(chance: float) -> str:
    if chance >= 0.4:
        return "$danger"
    return "$caution" if chance >= 0.1 else "$flame"


@lru_cache(maxsize=8)
def _odds_lines(rows: tuple[_Odds, ...], width: int) -> list[Content]:
    leads = max((len(row.lead) for row in rows), default=0)
    whens = max([6, *(len(row.when) for row in rows)])
    return [
        line(
            muted(f"{row.lead:<{leads}} {row.when:>{whens}} "),
            bar(row.chance, width - leads - whens - 7, _colour(row.chance)),
            f"{percent(row.chance):>5}",
        )
        for row in rows
    ]


@lru_cache(maxsize=8)
def _dice(dice: tuple[tuple[str, str, bool], ...]) -> list[Content]:
    """A row of dice, each from its face, its colour and whether it is lit up."""
    boxes = [
        [
            line(("╭───╮", colour)),
            line(("│", colour), (f" {face} ", f"{colour} bold reverse" if lit else f"{colour} bold"), ("│", colour)),
            line(("╰───╯", colour)),
        ]
        for face, colour, lit in dice
    ]
    return beside(*boxes)


def _face_colour(rules: CheckDieRules, face: int) -> str:
    outcomes = rules.outcomes(face)
    return _COLOURS[outcomes[-1]] if outcomes else "$muted"


def _meanings(rules: CheckDieRules, last: int | None) -> list[Content]:
    """What the faces mean. A reminder goes by its first words, up to any colon."""
    meanings: dict[tuple[str, str], list[int]] = {}
    for face in range(1, rules.die + 1):
        names = [
            rules.reminders[face].partition(":")[0] if each == "reminder" else each for each in rules.outcomes(face)
        ]
        if names:
            words = " + ".join(name[0].lower() + name[1:] for name in reversed(names) if name)
            meanings.setdefault((words, _face_colour(rules, face)), []).append(face)
    if len(meanings) == 1:  # Alone, "1 encounter" would read as a count.
        (((words, colour), faces),) = meanings.items()
        return [line(muted(f"{words} on "), (_spans(faces), f"{colour} bold"))]
    return [
        line(
            (f"{_spans(faces)} ", f"{colour} bold"),
            line((words, f"{colour} bold" if last in faces else "$muted")).truncate(_LONGEST_MEANING, ellipsis=True),
        )
        for (words, colour), faces in meanings.items()
    ]


def _spans(numbers: Sequence[int]) -> str:
    """Such as "1–3" or "1, 4"."""
    low, high = min(numbers), max(numbers)
    return f"{low}–{high}" if len(set(numbers)) == high - low + 1 > 1 else ", ".join(map(str, sorted(numbers)))


def _triggers(triggers: Sequence[str]) -> str:
    return ", ".join(_TRIGGERS.get(trigger, f"a {trigger}") for trigger in triggers)


def _in_a_line(state: State, mechanism: Mechanism) -> Content:
    """Sum up a mechanism: how it stands or when it is next checked, and the chance of trouble then."""
    seconds = danger.time_to_check(state, mechanism, 1)
    chance = mechanism.chance(state, TROUBLE, Checks(1))
    standing = ""
    if mechanism is pool.POOL:
        standing = f"{pool.dice_in(state)} of {state.rules.pool.size} dice"
    elif mechanism is COUNTDOWN:
        standing = f"{state.calamity.value} of {state.rules.calamity.start}"
    when = muted(f"in {roughly(seconds)}" if seconds else "at the next check")
    outlook = line((percent(chance), _colour(chance)), " ", when) if chance else ""
    return joined([bold(standing), outlook]) or line(muted("next check "), when if seconds else muted("not yet due"))


def _beside_the_main_one(state: State, mechanism: Mechanism, width: int) -> list[Content]:
    return wrap(line(muted(f"{mechanism.rules(state).name}: "), _in_a_line(state, mechanism)), width)
