"""The banner: what stopped the clock, or what could not be saved. It blocks no key."""

from crawltracker.language.sentences import ALARMS, sentence
from crawltracker.rules.durations import roughly, time_of
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, fit, line, spread, toned, wrap
from crawltracker.views import status

_MOST = 3


def lines(desk: Desk, width: int) -> list[Line]:
    if not desk.trouble and not desk.alarms:
        return []
    inner, alarms = width - 4, desk.alarms[-_MOST:]
    rows = wrap(desk.trouble, inner, Span("▲ ", "bold")) if desk.trouble else []
    for entry in alarms:
        headline = ALARMS[entry.kind]
        text = sentence(entry).removeprefix(headline).removeprefix(":").strip()
        age = desk.state.clock.elapsed - entry.elapsed
        when = f"{roughly(age)} ago" if age else time_of(entry.at)
        rows += wrap(text, inner, Span(f"▲ {headline.upper()} {when}  ", "bold"))[: 4 - len(alarms)]
    left = status.unfinished(desk.state)
    earlier = f"{len(desk.alarms) - _MOST} more in the log" if len(desk.alarms) > _MOST else ""
    onward = f"{left}: {desk.key('turn')} goes on" if left and desk.state.clock.rounds is None else left or earlier
    rows.append(spread(Span(f"  {onward}", "bold"), "" if desk.screen else "enter dismisses", inner))
    grave = desk.trouble or any(entry.kind in ("calamity", "encounter", "dark") for entry in alarms)
    tone = f"{'danger' if grave else 'flame'} reverse"
    return [toned(fit(line("  ", row), width), tone, ("action", "dismiss")) for row in rows]
