"""Ways to play in a test: on the state machine alone, or on a saved campaign."""

import pytest

from crawltracker.language.commands import VERBS, parse
from crawltracker.rules.refusal import Refusal
from crawltracker.session import machine
from crawltracker.session.dice import Dice, GivenDice, Luck
from crawltracker.session.state import State
from crawltracker.settings.toml_files import load_ruleset
from crawltracker.views.status import status

# After these, the example of nearly every verb can be played.
PREPARED = (
    "party add Ada; party add Bo; party add Cy; party away Cy; order save; supply torches 9; timer 9h Bless;"
    " tables add Vermin results=Rats | Bats; note First; point 1010 A well; stage 24 forest; stage 9 hill;"
    " challenge 1 other Toll; enter Barrow; light Ada d20; light Bo d20; move Hall; move Crypt; drop Bo; feature Dust;"
    " secret Lever; mark cleared; describe Cold.; exit Cell kind=locked"
)


def lines(script):
    return [line.strip() for line in script.split(";") if line.strip()]


class Game:
    def __init__(self, script="", rules="revolver", seed=1):
        self.state = State(rules=load_ruleset(rules), luck=Luck(seed=seed))
        self.log = []
        self.do(script)

    def do(self, script, dice=None):
        """Play commands parted by semicolons, all or nothing, and give the sentences that they logged."""
        source, state, entries = Dice() if dice is None else GivenDice(dice), self.state, []
        for line in lines(script):
            state, _, logged = machine.run(state, parse(line, state), source)
            entries += logged
        if dice is not None:
            source.require_spent()
        self.state = state
        self.log += entries
        return "\n".join(entry.event.sentence() for entry in entries)

    def refusal(self, script, dice=None):
        with pytest.raises(Refusal) as refused:
            self.do(script, dice)
        return str(refused.value)

    def takes(self, script, dice=None):
        before = self.state.clock.elapsed
        self.do(script, dice)
        return self.state.clock.elapsed - before

    def __getitem__(self, path):
        value = status(self.state)
        for part in path.split("."):
            value = value[int(part) if isinstance(value, list) else part]
        return value

    @property
    def kinds(self):
        return [entry.event.kind for entry in self.log]


def new_campaign(script="", name="Test", rules="revolver", seed=1):
    from crawltracker.campaign import library
    from crawltracker.campaign.campaign import Campaign

    return play(Campaign(library.create(name, load_ruleset(rules), seed)), script)


def play(campaign, script):
    with campaign.together():
        for line in lines(script):
            campaign.perform(parse(line, campaign.state))
    return campaign


# What random play draws from: every example, and more of what passes time.
COMMANDS = [verb.example for verb in VERBS.values() if not isinstance(verb.act, str)] + 3 * lines(
    "turn; continue; move; move Hall; rush 2; investigate; wait 2h; light Bo; light Ada 25m; enter Barrow; leave;"
    " travel; hex s difficult; stage 30 swamp off-path hours=10; calamity 2; fight start; fight round; timer 7m Gas;"
    " party add Bo; rule encounters.on true; rule calamity.repeat_rolls_lights true; room remove 2; supply rations d6;"
    " supply food 3; split Bo; group; party back Cy; split Cy"
)
