"""Switching, making, renaming, removing and restoring campaigns."""

from functools import partial
from pathlib import Path

from crawltracker.campaign import shelf
from crawltracker.campaign.campaign import Campaign
from crawltracker.rules.refusal import Refusal
from crawltracker.settings import paths
from crawltracker.settings.toml_files import DEFAULT_RULES, built_in_rulesets, load_ruleset
from crawltracker.ui.desk import Desk
from crawltracker.ui.keymap import greet
from crawltracker.ui.screens.form import Field, Form
from crawltracker.ui.screens.picker import Picker, Row
from crawltracker.ui.screens.screen import Keys
from crawltracker.views import status


def _switch(desk: Desk, path: Path) -> None:
    old = desk.campaign
    if path.resolve() != old.path:
        desk.sit_at(Campaign(path))
        greet(desk)
        old.close()
        old.back_up(at_once=True)


def _new(desk: Desk) -> None:
    def send(form: Form) -> None:
        name, rules = map(form.value, form.fields)
        _switch(desk, shelf.create(name, load_ruleset(rules or DEFAULT_RULES)))

    fields = [
        Field("name", "Name", required=True),
        Field("rules", "Rules", "or a file; revolver if empty", built_in_rulesets()),
    ]
    Form(desk, "A new campaign", fields, {}, send).open()


def _rename(desk: Desk, path: Path, picker: Picker) -> None:
    def send(form: Form) -> None:
        name, open_here = form.value(form.field), path.resolve() == desk.campaign.path
        renamed = path
        if open_here:
            desk.campaign.close()
        try:
            renamed = shelf.rename(path, name)
        finally:
            if open_here:
                desk.campaign = Campaign(renamed)
        form.close()
        picker.forget()

    Form(desk, f"Rename {paths.campaign_name(path)}", [Field("name", "New name", required=True)], {}, send).open()


def _remove(desk: Desk, path: Path, picker: Picker) -> None:
    if path.resolve() == desk.campaign.path:
        raise Refusal("That campaign is open; switch to another first.")
    shelf.remove(path)
    picker.forget()
    desk.say(f"Removed {paths.campaign_name(path)}; b brings it back")


def _backups(desk: Desk) -> None:
    def restore(name: str, number: int) -> None:
        _switch(desk, shelf.restore(name, number)[0])

    rows = [
        Row(name, partial(restore, name, number), f"{backup.made:%Y-%m-%d %H:%M} {backup.why}")
        for name, backups in shelf.backed_up().items()
        for number, backup in enumerate(backups, 1)
    ]
    Picker(desk, "Restore a backup, under a new name", lambda text: rows, empty="There is no backup yet.").open()


def _stands(path: Path) -> str:
    try:
        with Campaign(path, writer=False) as campaign:
            return status.whereabouts(campaign.state)
    except Refusal:
        return "cannot be opened"


def show(desk: Desk) -> None:
    def row(path: Path) -> Row:
        keys: Keys = {
            "r": ("rename", partial(_rename, desk, path, picker)),
            "x": ("remove", partial(_remove, desk, path, picker)),
        }
        here = path.resolve() == desk.campaign.path
        return Row(
            paths.campaign_name(path), partial(_switch, desk, path), "open now" if here else _stands(path), keys=keys
        )

    keys: Keys = {"a": ("new", partial(_new, desk)), "b": ("backups", partial(_backups, desk))}
    picker = Picker(
        desk, "Campaigns", lambda text: list(map(row, shelf.campaigns())), keys=keys, empty="None yet; a makes one."
    )
    picker.verb = "open"
    picker.open()
