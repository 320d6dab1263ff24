"""These subcommands make, list, rename, remove and restore campaigns."""

from argparse import Namespace
from datetime import datetime

from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign
from crawltracker.rules.refusal import Refusal
from crawltracker.settings import paths
from crawltracker.settings.toml_files import DEFAULT_RULES, load_ruleset
from crawltracker.views import status


def run_new(arguments: Namespace) -> None:
    path = library.create(arguments.name, load_ruleset(arguments.rules or DEFAULT_RULES), arguments.seed)
    print(f"Made {paths.campaign_name(path)} in {path}")


def run_list(arguments: Namespace) -> None:
    last = library.last_used()
    for path in dict.fromkeys((*library.campaigns(), *filter(None, [last]))):
        try:
            with Campaign(path, writer=False) as campaign:
                played = campaign.last_played and f" · played {datetime.fromtimestamp(campaign.last_played):%Y-%m-%d}"
                stands = f"{status.whereabouts(campaign.state)}{played or ''}\n    {path}"
        except Refusal as refusal:
            stands = str(refusal)
        print(f"{'*' if path == last else ' '} {paths.campaign_name(path)}: {stands}")
    if last is None:
        print("There is no campaign yet; run crawltracker, or crawltracker new NAME.")


def run_rename(arguments: Namespace) -> None:
    path = library.find(arguments.name or arguments.campaign)
    print(f"{paths.campaign_name(path)} is now {paths.campaign_name(library.rename(path, arguments.to))}.")


def run_remove(arguments: Namespace) -> None:
    path = library.find(arguments.name)
    library.remove(path)
    print(f'Removed {paths.campaign_name(path)}; crawltracker restore "{paths.campaign_name(path)}" brings it back.')


def run_restore(arguments: Namespace) -> None:
    name = arguments.name or arguments.campaign
    if not arguments.list:
        path, backup = library.restore(name, arguments.backup, arguments.to)
        print(f"Restored the backup of {backup.made:%Y-%m-%d %H:%M} as {paths.campaign_name(path)}, in {path}")
        return
    listed = dict([library.backups_of(name)]) if name else library.backed_up()
    for campaign, backups in listed.items():
        print(campaign)
        for number, backup in enumerate(backups, 1):
            print(f"{number:>4}  {backup.made:%Y-%m-%d %H:%M}  {backup.why}".rstrip())
    if not listed:
        print("There is no backup yet.")
