"""Changing the rules in play. What has happened stays as it happened."""

from crawltracker.rules.ruleset import Ruleset, house_rules
from crawltracker.session.events import Event, Weight
from crawltracker.session.play import Play
from crawltracker.session.records.danger import Calamity, Danger


class RuleChanged(Event, kind="rule", weight=Weight.BOOKKEEPING):
    key: str
    value: str

    def sentence(self) -> str:
        return f"House rule: {self.key} is {self.value}"


class RulesetChosen(Event, kind="ruleset", weight=Weight.BOOKKEEPING):
    name: str
    title: str = ""

    def sentence(self) -> str:
        return f"The rules are now {self.title or self.name}"


def _adopt(play: Play, rules: Ruleset) -> None:
    """A timer that has not been touched follows its new start."""
    old, timer = play.state.rules.calamity, play.state.calamity
    if timer.value == old.start and not (play.state.delve.dungeon and timer.last):
        play.update(Calamity, value=rules.calamity.start)
    if rules.check_die.levels and not play.state.rules.check_die.levels:
        play.update(Danger, counted_from=play.state.clock.elapsed)
    play.adopt(rules)


def set_rule(play: Play, key: str, value: str) -> None:
    """Change one rule, given by its dotted key."""
    _adopt(play, house_rules.overridden(house_rules.as_written(play.state.rules), {key: value}))
    play.log(RuleChanged(key=key.lower(), value=value))


def set_ruleset(play: Play, rules: Ruleset) -> None:
    play.update(Calamity, switched_off=False)
    _adopt(play, rules)
    play.log(RulesetChosen(name=rules.name, title=rules.title))
