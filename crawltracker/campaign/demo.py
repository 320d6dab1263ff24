"""A throwaway campaign in mid-delve."""

from pathlib import Path

from crawltracker.campaign import imports, library
from crawltracker.campaign.campaign import Campaign
from crawltracker.language.commands import parse
from crawltracker.rules.record import replace
from crawltracker.session.dice import GivenDice
from crawltracker.settings.toml_files import DEFAULT_RULES, load_ruleset

_DATA = Path(__file__).parent.parent / "data"


def open_demo(folder: Path) -> Campaign:
    """Each line of the script is a command, and after a `;` the faces of its dice."""
    path = folder / "Demo.crawl"
    library.create_at(path, load_ruleset(DEFAULT_RULES), seed=7)
    campaign = Campaign(path, throwaway=True)
    with campaign.together():
        campaign.perform(imports.importing(replace(imports.Request(_DATA / "demo.md").prep(), origin="")))
        for line in (_DATA / "demo.txt").read_text("utf-8").splitlines():
            command, _, faces = line.partition(";")
            campaign.perform(parse(command, campaign.state), GivenDice(map(int, faces.split())))
    return campaign
