"""Commands that read or write other files: import, export, ruleset and calendar."""

from collections.abc import Mapping
from typing import Any

from crawltracker.campaign import exports, imports
from crawltracker.campaign.campaign import Campaign, Report
from crawltracker.rules.refusal import Refusal
from crawltracker.session import house_rules
from crawltracker.session.command import CampaignCommand, Command
from crawltracker.session.time import calendar
from crawltracker.settings import paths
from crawltracker.settings.toml_files import load_calendar, load_ruleset


def run(campaign: Campaign, command: CampaignCommand) -> Report:
    values = command.arguments
    if command.name == "ruleset":
        return campaign.perform(Command(command.text, house_rules.set_ruleset, {"rules": load_ruleset(values["name"])}))
    if command.name == "calendar":
        return campaign.perform(Command(command.text, calendar.choose, {"calendar": load_calendar(values["name"])}))
    if command.name == "import":
        return campaign.perform(imports.importing(imports.read_prep(values["path"], values.get("as"))))
    return _export(campaign, values, key=command.name == "export key")


def _export(campaign: Campaign, values: Mapping[str, Any], key: bool) -> Report:
    path = paths.typed_path(values["path"])
    request = exports.Request(
        format=values.get("format") or exports.format_of(path),
        players=values.get("players", False),
        last=values.get("last", False),
        dungeon=values.get("dungeon"),
    )
    exports.require_replaceable(path, request.players)
    text = exports.text_of(campaign, request, key)
    if campaign.pending_exports.setdefault(path.resolve(), request.players) != request.players:
        raise Refusal(f"{path} cannot be both your export and the players'; choose another name for one.")

    def write() -> None:
        campaign.pending_exports.pop(path.resolve(), None)
        exports.write(path, text, request.players)

    campaign.once_saved(write)
    return Report([], f"Written{' for the players' if request.players else ''} to {path.absolute()}")
