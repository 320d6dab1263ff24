"""The campaign list switches, makes, renames, removes and restores campaigns."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign
from crawltracker.rules.refusal import Refusal
from crawltracker.settings import paths
from crawltracker.settings.toml_files import DEFAULT_RULES, built_in_rulesets, load_ruleset
from crawltracker.ui.dialogs.dialog import Keys, removing
from crawltracker.ui.dialogs.form import Answers, Field, Form
from crawltracker.ui.dialogs.picker import Picker, Row, menu
from crawltracker.ui.general.welcome import greet
from crawltracker.ui.real_time import WallClock
from crawltracker.ui.web.server import WebServer
from crawltracker.views import status


class CampaignList(Picker):
    title = "Campaigns"
    verb = "open"
    empty = "None yet; a makes one."

    def _is_open(self, path: Path) -> bool:
        return path.resolve() == self.game.campaign.path

    def listing(self, text: str) -> Sequence[Row]:
        return list(map(self._row, library.campaigns()))

    def _row(self, path: Path) -> Row:
        keys: Keys = {"r": ("rename", partial(self._rename, path)), **removing("remove", partial(self._delete, path))}
        detail = "open now" if self._is_open(path) else partial(_whereabouts, path)
        return Row(paths.campaign_name(path), partial(self._switch, path), detail, keys=keys)

    def keys(self) -> Keys:
        return super().keys() | {"a": ("new", self._create), "b": ("backups", self._list_backups)}

    def _switch(self, path: Path) -> None:
        old = self.game.campaign
        if not self._is_open(path):
            self.game.service(WallClock).save_before_leaving()
            self.game.switch_to(Campaign(path))
            self.game.service(WebServer).stop()  # The players' address belongs to one campaign.
            greet(self.game)
            self.game.warning = old.finish()

    def _create(self) -> None:
        def create(answers: Answers) -> None:
            self._switch(library.create(answers["name"], load_ruleset(answers["rules"] or usual)))

        usual = self.game.state.rules.name if self.game.state.rules.name in built_in_rulesets() else DEFAULT_RULES
        fields = [
            Field("name", "Name", required=True),
            Field("rules", "Rules", f"or a file; {usual} if empty", built_in_rulesets()),
        ]
        Form(self.game, "A new campaign", fields, create).open()

    def _rename(self, path: Path) -> None:
        def rename(answers: Answers) -> None:
            file, is_open = path, self._is_open(path)
            if is_open:
                self.game.warning = self.game.campaign.finish()
                file = self.game.campaign.path  # Play may just have been rescued to another file.
            try:
                file = library.rename(file, answers["name"])
            finally:
                if is_open:
                    self.game.campaign = Campaign(file)
            self.relist()

        fields = [Field("name", "New name", required=True)]
        Form(self.game, f"Rename {paths.campaign_name(path)}", fields, rename).open()

    def _delete(self, path: Path) -> None:
        if self._is_open(path):
            raise Refusal("That campaign is open; switch to another first.")
        library.remove(path)
        self.relist()
        self.game.say(f"Removed {paths.campaign_name(path)}; b brings it back")

    def _list_backups(self) -> None:
        def restore(name: str, number: int) -> None:
            self._switch(library.restore(name, number)[0])

        # A campaign that was removed is the likeliest to be wanted, and of those the latest.
        present = set(map(paths.campaign_name, library.campaigns()))
        latest_first = sorted(library.backed_up().items(), key=lambda pair: pair[1][0].made, reverse=True)
        rows = [
            Row(name, partial(restore, name, number), f"{backup.made:%Y-%m-%d %H:%M} {backup.why}")
            for name, backups in sorted(latest_first, key=lambda pair: pair[0] in present)
            for number, backup in enumerate(backups, 1)
        ]
        menu(self.game, "Restore a backup, under a new name", rows, empty="There is no backup yet.")


def _whereabouts(path: Path) -> str:
    try:
        with Campaign(path, writer=False) as campaign:
            return status.whereabouts(campaign.state)
    except Refusal:
        return "cannot be opened"
