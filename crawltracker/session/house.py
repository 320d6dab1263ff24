"""Changing the rules in play. What has happened stays as it happened."""

from crawltracker.rules import house_rules
from crawltracker.rules.ruleset import Ruleset
from crawltracker.session.play import Play


def _adopt(play: Play, rules: Ruleset) -> None:
    """A timer that has not been touched follows its new start."""
    old, timer = play.state.rules.calamity, play.state.calamity
    if timer.value == old.start and not (play.state.delve.dungeon and timer.last):
        play.update("calamity", value=rules.calamity.start)
    play.set(rules=rules)


def set_rule(play: Play, key: str, value: str) -> None:
    _adopt(play, house_rules.overridden(play.state.rules.model_dump(), {key: value}))
    play.log("rule", key=key.lower(), value=value)


def set_ruleset(play: Play, rules: Ruleset) -> None:
    _adopt(play, rules)
    play.log("ruleset", name=rules.name)
