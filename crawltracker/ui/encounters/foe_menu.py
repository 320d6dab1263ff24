"""This menu holds the less common things to do to foes, and asks for the numbers that a stat line lacks."""

from functools import partial
from itertools import chain

from crawltracker.session.command import CampaignCommand, Command
from crawltracker.session.encounters import sites
from crawltracker.session.encounters.combat import conditions
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import ask, is_offered
from crawltracker.ui.dialogs.form import Answers, Field, Form
from crawltracker.ui.dialogs.picker import Row, menu
from crawltracker.ui.encounters import choosing_foes
from crawltracker.ui.encounters.bestiary import MonsterPage


def clicked(game: GameController, number: int) -> None:
    """The first click selects a foe, and the second opens its menu."""
    chosen = choosing_foes.selected(game)
    choosing_foes.select(game, number)
    if chosen and chosen.number == number:
        show(game, str(number))


def read(game: GameController) -> None:
    if foe := choosing_foes.selected(game):
        borne = (
            *map(conditions.of_member, game.state.party.present),
            *(each.conditions for each in sites.standing(game.state)),
        )
        MonsterPage(game, sites.kind_of(game.state, foe), dict.fromkeys(chain(*borne))).open()


def show(game: GameController, targets: str) -> None:
    foe = choosing_foes.selected(game)
    if not foe:
        return
    kind = sites.kind_of(game.state, foe)

    def row(key: str, label: str, verb: str) -> Row:
        return Row(label, partial(ask, game, verb, targets=targets), key=key, applies=is_offered(game, verb))

    rows = [
        Row("Read all about it", partial(read, game), key="v"),
        row("h", "Hit", "hit"),
        row("+", "Heal", "heal"),
        row("c", "Give a condition", "condition"),
        row("d", "Defeated: it flees, surrenders or is outwitted", "defeat"),
        row("k", "Dead", "kill"),
        row(
            "b", "It rallies" if foe.broken else "Its morale breaks", "morale steady" if foe.broken else "morale broken"
        ),
        Row("Type its numbers", partial(ask_for_numbers, game), key="="),
        row("p", "Correct its hit points", "foe hp"),
        row("r", "Rename", "foe rename"),
        row("s", "Save to the bestiary", "foe save"),
        row("x", "Remove, for no experience", "foe remove"),
    ]
    if foe.conditions:
        rows.insert(4, Row("End its conditions", partial(game.do, "condition end", targets=targets), key="e"))
    menu(game, f"{kind.name} {targets}" if targets.isdecimal() else f"Foes {targets}", rows)


def ask_for_numbers(game: GameController) -> None:
    foe, rules = choosing_foes.selected(game), game.state.rules
    if not foe:
        return
    kind = sites.kind_of(game.state, foe)
    # Each field is named by its label in a stat line.
    fields = [Field("HP", "Hit points", "15, or 2d8+6", numeric=True)]
    fields.append(
        Field("Armor", "Armor", numeric=True) if rules.foes.armor_soaks else Field("AC", "Armour class", numeric=True)
    )
    fields.append(Field("Att", "Attacks", "bite (d8)" if rules.foes.armor_soaks else "2 × claw +3 (1d6+1)"))
    for name, label, wanted in (
        ("STR", "STR", rules.foes.damage_to_strength),
        ("ML", "Morale", rules.morale.test == "score"),
        ("WIL", "WIL", rules.morale.test == "will"),
        ("Init", "Initiative", rules.initiative.order == "each"),
        ("XP", "Experience", rules.experience.monsters and not kind.challenge),
    ):
        if wanted:
            fields.append(Field(name, label, numeric=True))
    numbers = {
        "HP": kind.hp, "AC": kind.ac, "Armor": kind.armor, "STR": kind.strength, "ML": kind.morale, "WIL": kind.will,
        "Init": kind.initiative, "XP": kind.xp,
    }  # fmt: skip
    known = {name: str(number) for name, number in numbers.items() if number not in (None, "")}

    def set_numbers(answers: Answers) -> Command | CampaignCommand | None:
        stats = ", ".join(f"{name} {typed}" for name, typed in answers.items() if typed not in ("", known.get(name)))
        if not stats:
            return None
        form.then = partial(_select_one_without_hit_points, game)
        return game.command("foe stats", targets=str(foe.number), stats=stats)

    form = Form(game, f"{kind.name}: kept for all of its kind", fields, set_numbers, known)
    form.open()


def _select_one_without_hit_points(game: GameController) -> None:
    if lacking := [each for each in sites.standing(game.state) if each.hp is None]:
        choosing_foes.select(game, lacking[0].number)
