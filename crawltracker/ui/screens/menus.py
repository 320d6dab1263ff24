"""The less common actions, each one key further on, with what it would cost."""

from functools import partial

from crawltracker.rules.text import plural
from crawltracker.session import days
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Span
from crawltracker.ui.screens.form import ask
from crawltracker.ui.screens.picker import Picker, Row


def _asked(desk: Desk, key: str, label: str, verb: str, **typical: str) -> Row:
    """A form comes first, so the time and the risk are seen before the GM commits."""

    def detail() -> str:
        cost = desk.cost(verb, **typical)
        return f"{typical['feet']} ft: {cost}" if cost and "feet" in typical else cost

    return Row(label, partial(ask, desk, verb), detail, key)


def _done(desk: Desk, key: str, label: str, verb: str, **values: str) -> Row:
    return Row(label, partial(desk.do, verb, **values), partial(desk.cost, verb, **values), key)


def _switch(desk: Desk, key: str, label: str, verb: str, on: bool, effect: str) -> Row:
    return Row(
        f"{label}: {'stop' if on else 'start'}",
        partial(desk.do, verb, on="off" if on else "on"),
        Span(effect, "cold" * on),
        key,
    )


def explore(desk: Desk) -> None:
    state, delve = desk.state, desk.state.delve
    asked, done, switch = partial(_asked, desk), partial(_done, desk), partial(_switch, desk)
    if delve.dungeon:
        rows = [
            asked("t", "Search this room for traps", "traps room"),
            asked("h", "Search a hallway for traps", "traps hall", feet="60"),
            asked("w", "Walk a corridor", "walk", feet="120"),
            asked("e", "Explore a chamber", "explore"),
            switch("s", "Stealth", "stealth", delve.stealth, "half speed, half the surprise"),
            switch("d", "Difficult terrain", "difficult", delve.difficult, "half speed"),
            Row("A clever find", partial(_reveal, desk), "reveal a secret, no time", "f"),
            asked("r", "Rest", "rest"),
            asked("z", "Wait", "wait"),
            asked("c", "Quick: creep down a hallway", "creep", feet="200"),
            asked("o", "Quick: check a door", "door"),
            asked("x", "Quick: search the chamber", "search"),
            asked("k", "Make a check", "check"),
            done("p", "Who springs a trap?", "trap"),
        ]
    elif state.stage:
        rows = [
            asked("t", "Travel, with the players' totals", "travel"),
            asked("f", "Forage on this stage", "gather"),
            asked("p", "Change the pace", "pace"),
            asked("n", "Navigate", "navigate"),
            done("e", "Encounter: distance and staging", "encounter"),
            asked("d", "Obstacle: a delay", "delay"),
            asked("o", "Obstacle: exhaustion", "exhaustion"),
            asked("s", "Search", "search"),
            asked("a", "Track", "track"),
            done("l", "Pick up a lost trail", "trail"),
            done("u", "Pass over this stage", "travel", uneventful="yes"),
            asked("r", "Rest", "rest"),
            asked("k", "Make a check", "check"),
        ]
    else:
        tonight = f"{plural(days.tonight(state), 'level')} of exhaustion tonight"
        rows = [
            switch("h", "Hustle", "hustle", state.wilds.hustle, f"twice as far; {tonight}"),
            asked("f", "Forage for the day", "forage"),
            asked("o", "Exhaustion: add or remove", "exhaustion"),
            asked("s", "Pass over uneventful days", "skip"),
            asked("w", "Wander with no destination", "wander"),
            asked("e", "Encounter", "encounter"),
            asked("p", "Place the party in a hex", "hex at"),
            asked("r", "Rest", "rest"),
            asked("z", "Wait", "wait"),
            asked("k", "Make a check", "check"),
        ]
    Picker(desk, "More to do here", lambda text: rows).open()


def _reveal(desk: Desk) -> None:
    from crawltracker.ui.screens.reader import reveal

    reveal(desk, {})


def calamity(desk: Desk) -> None:
    state = desk.state
    on, shared = state.rules.calamity.on, state.calamity.shared
    rows = [
        _done(desk, "k", "Roll the calamity die, for noise", "calamity roll"),
        _asked(desk, "s", "Set or shift the timer", "calamity"),
        _done(desk, "-", "One less", "calamity", value="-1")._replace(stay=True),
        _done(desk, "+", "One more", "calamity", value="+1")._replace(stay=True),
        _done(desk, "o", f"Switch it {'off' if on else 'on'}", f"calamity {'off' if on else 'on'}"),
        _done(
            desk,
            "p",
            "Hide it from the players" if shared else "Show it to the players",
            f"{'un' * shared}share calamity",
        ),
        _asked(desk, "c", "Correct the time to the next check", "correct check"),
        _done(desk, "e", "An encounter now", "encounter"),
        _asked(desk, "h", "Hearing distance", "hear"),
    ]
    Picker(desk, "Calamity and encounters", lambda text: rows).open()
