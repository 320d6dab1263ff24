"""These keys roll saving throws, for foes and for a dying member, and turn undead."""

import re
from functools import partial

from crawltracker.language import features
from crawltracker.rules.monsters import fighting
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import capitalised
from crawltracker.session.command import CampaignCommand, Command
from crawltracker.session.encounters import sites
from crawltracker.session.encounters.combat import conditions
from crawltracker.session.harm import dying, saves
from crawltracker.session.harm.events import SaveDue
from crawltracker.session.records.encounters import SAVE_DUE, STABLE, Foe
from crawltracker.session.records.party import Member
from crawltracker.session.state import State
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.picker import Row, choose_one, menu
from crawltracker.ui.encounters import choosing_foes
from crawltracker.ui.encounters.typed_line import OneLine
from crawltracker.ui.party.order_pane import number_key
from crawltracker.ui.widgets.text import Text, joined, muted


def members_who_owe(state: State) -> list[Member]:
    return [member for member in state.party.present if SAVE_DUE in conditions.of_member(member)]


def foes_who_owe(state: State) -> list[Foe]:
    if state.rules.wounds.at_zero != "strength":
        return []
    return [foe for foe in sites.standing(state) if SAVE_DUE in foe.conditions]


def the_dying(state: State) -> list[Member]:
    return [member for member in state.party.present if dying.is_dying(state, member)]


def _play_the_save(game: GameController, command: Command | CampaignCommand) -> None:
    """Play a save that was due, and take down the banner that asked for it."""
    asking = [entry for entry in game.alarms if isinstance(entry.event, SaveDue)]

    def answered() -> None:
        game.alarms = [entry for entry in game.alarms if entry not in asking]

    game.play(command, then=answered)


class _DeathSave(OneLine):
    sends = "make the save"
    placeholder = "the face of their d20, or nothing to roll it here"

    def __init__(self, game: GameController, member: Member) -> None:
        super().__init__(game)
        self._member, self._is_for_strength = member, game.state.rules.wounds.at_zero == "strength"
        self.title = f"{member.name}: {'STR save against critical damage' if self._is_for_strength else 'death save'}"

    def preview(self) -> Text:
        if self._is_for_strength:
            return muted(f"{self._member.strength} or under saves")
        return muted(dying.tally(self._member.dying) if self._member.dying else "a 20 restores 1 hit point")

    def send(self) -> None:
        command = self.game.command("death", who=self._member.name, total=self.text)
        self.close()
        _play_the_save(self.game, command)

    def _make_stable(self) -> None:
        self.close()
        _play_the_save(self.game, self.game.command("condition", targets=self._member.name, condition=STABLE))

    def keys(self) -> Keys:
        return super().keys() | ({} if self._is_for_strength else {"s": ("made stable", self._make_stable)})


class _Stakes(OneLine):
    """Asks for the DC, in games that have one, and the damage."""

    sends = "roll"

    def __init__(self, game: GameController, foes: list[Foe], kind: str) -> None:
        super().__init__(game)
        self._foes, self._kind = foes, kind
        self._needs_a_dc = game.state.rules.saves.test == "dc"
        self.title = f"{saves.title(kind)}: {sites.called(sites.site_at(game.state), foes)}"
        self.placeholder = "the DC, then any damage: 15 28, or 15 8d6" if self._needs_a_dc else "any damage: 21, or 6d6"

    def command(self) -> Command | CampaignCommand:
        text, values = self.text, {}
        if edge := re.search(r"\b(dis)?adv\w*", text, re.I):
            text, values["edge"] = text.replace(edge[0], "").strip(), "disadvantage" if edge[1] else "advantage"
        if self._needs_a_dc:
            values["dc"], _, text = text.partition(" ")
        targets = choosing_foes.numbers(self._foes)
        return self.game.command("save", targets=targets, kind=self._kind, damage=text, **values)

    def preview(self) -> Text:
        advice = "A success takes half."
        if features.offers(self.game.state, "fields", "save:edge"):
            advice += " Add adv or disadv for advantage or disadvantage."
        said = (self.command().text, "$flame") if self.text else muted(advice)
        return joined((choosing_foes.their_conditions(self._foes), said))

    def send(self) -> None:
        command = self.command()
        self.close()
        self.game.play(command, then=partial(choosing_foes.tell_it_all, self.game))


def _choose_the_save(game: GameController, foes: list[Foe]) -> None:
    rules, taken, rows = game.state.rules.saves, set[str](), []
    theirs = fighting.saves_of(sites.kind_of(game.state, foes[0]), rules.kinds)
    for kind in rules.kinds:
        number = format(theirs[kind], "+" if rules.test == "dc" else "") if kind in theirs else ""
        label = kind.upper() if len(kind) == 3 else capitalised(kind)
        rows.append(Row(label, _Stakes(game, foes, kind).open, number, choosing_foes.free_letter(kind, taken)))
    menu(game, "Which save?", rows)


def show(game: GameController) -> None:
    """A save that is due comes first. Otherwise it asks who saves."""
    state = game.state
    if owing := members_who_owe(state):
        _DeathSave(game, owing[0]).open()
    elif foes := foes_who_owe(state):
        _play_the_save(game, game.command("save", targets=choosing_foes.numbers(foes), kind="str"))
    else:
        rows = choosing_foes.foe_rows(game, partial(_choose_the_save, game)) if sites.standing(state) else []
        rows += [Row(f"{each.name}: death save", _DeathSave(game, each).open) for each in the_dying(state)]
        choose_one(game, "Who saves?", rows)


class _Level(OneLine):
    sends = "turn undead"

    def __init__(self, game: GameController, who: str) -> None:
        super().__init__(game)
        self._who, self.title = who, f"{who}'s level"

    def preview(self) -> Text:
        return muted("It is kept for next time.")

    def send(self) -> None:
        if not self.text:
            raise Refusal(f"Type {self._who}'s level, such as 1.")
        self.game.do("party set", who=self._who, level=self.text)
        self.close()
        self.game.play(self.game.command("turn undead", who=self._who), extend=True)


def turn_undead(game: GameController) -> None:
    rows = [
        Row(member.name, _Level(game, member.name).open, key=number_key(member))
        if member.level is None
        else Row(
            member.name, partial(game.do, "turn undead", who=member.name), f"level {member.level}", number_key(member)
        )
        for member in game.state.party.adventurers
    ]
    menu(game, "Who turns undead?", rows)
