"""The key for foes' attacks asks which foes attack, and then which member."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from crawltracker.language import features
from crawltracker.rules.text import capitalised
from crawltracker.session.encounters import sites
from crawltracker.session.harm import attacks, dying
from crawltracker.session.play import somebody
from crawltracker.session.records.encounters import CRITICAL, Foe
from crawltracker.session.records.party import Member
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.form import Field, Form
from crawltracker.ui.dialogs.picker import Picker, Row, menu
from crawltracker.ui.encounters import choosing_foes
from crawltracker.ui.party.order_pane import hit_points, number_key
from crawltracker.ui.widgets.text import Text, joined, padded, wrap
from crawltracker.views import fighters

# A foe with one of these conditions is left out when its whole kind attacks.
_HELPLESS = ("asleep", "sleep", "held", "paraly", "stunned", "unconscious", "petrified", "incapacitated", CRITICAL)


def _can_fight(foe: Foe) -> bool:
    return not foe.broken and not any(condition.casefold().startswith(_HELPLESS) for condition in foe.conditions)


class _Target(Picker):
    verb = "attack"

    def __init__(self, game: GameController, foes: list[Foe]) -> None:
        site, rules = sites.site_at(game.state), game.state.rules
        super().__init__(game, f"{capitalised(sites.called(site, foes))}: against whom?")
        self._foes, self._edge, self._armour = foes, "", fighters.armour_name(rules)
        self._attacks = attacks.attacks_of(site.kinds[foes[0].kind], rules)
        self._usual = [attack for attack in self._attacks if attack.routine == self._attacks[0].routine]
        is_one_kind = len({foe.kind for foe in foes}) == 1
        # Tab goes round these: the usual attacks, and then each by itself.
        self._choices = [self._usual, *([each] for each in self._attacks if is_one_kind and [each] != self._usual)]
        self._choice = 0

    def _send(self, who: str) -> None:
        values = {"edge": self._edge, "with": self._choices[self._choice][0].name if self._choice else ""}
        given = {name: value for name, value in values.items() if value}
        command = self.game.command("attack", targets=choosing_foes.numbers(self._foes), who=who, **given)
        self.game.play(command, then=partial(choosing_foes.tell_it_all, self.game))

    def _ask_for_armour(self, member: Member) -> None:
        fields, who = [Field("ac", self._armour, required=True)], member.name
        Form(self.game, who, fields, lambda answers: self.game.command("party set", who=who, **answers)).open()

    def _detail(self, member: Member) -> Text:
        rules, chosen = self.game.state.rules, self._choices[self._choice]
        needed = fighters.needs(chosen[0], member, rules) if chosen else None
        armour = self._armour
        ac = f"no {armour}: = gives it" if member.ac is None else f"{armour} {member.ac}"
        return joined((hit_points(member), ac, f"hit on {needed}+" if needed else "", member.condition))

    def listing(self, text: str) -> Sequence[Row]:
        party, rows = self.game.state.party, []
        for member in party.in_order():
            keys: Keys = {"=": (f"set {self._armour}", partial(self._ask_for_armour, member))}
            rows.append(
                Row(member.name, partial(self._send, member.name), self._detail(member), number_key(member), keys)
            )
        able = [
            [name for name in rank if not dying.is_down(self.game.state, party.named(name))]
            for rank in party.marching()
        ]
        front, everyone = next(filter(None, able), []), [name for rank in able for name in rank]
        if len(self._foes) > 1 and 1 < len(front) < len(everyone):
            rows.append(Row("Spread over the front rank", partial(self._send, ", ".join(front)), key="f"))
        if len(self._foes) > 1 and len(everyone) > 1:
            rows.append(Row("Spread over everyone", partial(self._send, ", ".join(everyone)), key="e"))
        return rows

    def above(self, width: int) -> list[Content]:
        words = fighters.routine_words(self._choices[self._choice], self.game.state.rules)
        facts = (words, "$flame"), choosing_foes.their_conditions(self._foes), (self._edge, "$caution bold")
        return padded(wrap(joined(facts), width, "  "), 1)

    def _toggle(self, edge: str) -> None:
        self._edge = "" if self._edge == edge else edge

    def _next_attack(self) -> None:
        self._choice = (self._choice + 1) % len(self._choices)
        self.relist()

    def keys(self) -> Keys:
        better, worse = ("enhanced", "impaired") if self.game.state.rules.foes.armor_soaks else ("advantage", "disadv.")
        if not features.offers(self.game.state, "fields", "attack:edge"):
            better = worse = ""
        return super().keys() | {
            "tab": ("other attack" if len(self._choices) > 1 else "", self._next_attack),
            "a": (better, partial(self._toggle, "advantage")),
            "d": (worse, partial(self._toggle, "disadvantage")),
        }


def show(game: GameController) -> None:
    somebody(game.state.party.present)
    menu(game, "Who attacks?", choosing_foes.foe_rows(game, lambda foes: _Target(game, foes).open(), _can_fight))
