"""Commands that read or write other files: import, export and ruleset."""

from crawltracker.campaign import exports, imports
from crawltracker.campaign.campaign import Campaign, Report
from crawltracker.language.grammar import Errand
from crawltracker.session import house
from crawltracker.session.machine import Command
from crawltracker.settings import paths
from crawltracker.settings.toml_files import load_ruleset


def run(campaign: Campaign, errand: Errand) -> Report:
    values = errand.arguments
    if errand.name == "ruleset":
        return campaign.perform(Command(errand.text, house.set_ruleset, {"rules": load_ruleset(values["name"])}))
    if errand.name == "import":
        return campaign.perform(imports.importing(imports.read_prep(values["path"], values.get("as"))))
    path = paths.typed_path(values["path"])
    if errand.name == "export key":
        text = exports.dungeon_key(campaign, values.get("dungeon"))
    else:
        form = values.get("format") or exports.format_of(path)
        text = exports.exported(campaign, form, values.get("players", False), values.get("last", False))
    exports.require_replaceable(path)
    campaign.once_saved(lambda: exports.write(path, text))
    return Report([], f"Written to {path.absolute()}")
