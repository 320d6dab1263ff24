"""The encounter's menu rolls a part of the encounter again, or overrules it. Morale also has a key of its own."""

from functools import partial

from crawltracker.rules.ruleset.fights import band_words
from crawltracker.session.encounters import initiative, sites
from crawltracker.session.encounters.combat import morale
from crawltracker.session.encounters.events import MoraleChecked, roster_words, surprise_words
from crawltracker.session.encounters.first_sight import SURPRISED, who_is_surprised
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import ask, asking_row, doing_row, is_offered
from crawltracker.ui.dialogs.picker import Row, menu
from crawltracker.ui.encounters import adding, choosing_foes, foe_menu
from crawltracker.ui.party import splitting


def _reaction(game: GameController) -> None:
    doing = partial(doing_row, game)
    rows = [doing("r", "Roll it", "reaction")]
    rows += [doing(str(plus), f"Roll at +{plus}", "reaction", ruling=f"+{plus}") for plus in (1, 2)]
    rows.append(asking_row(game, "m", "Roll with another modifier", "reaction"))
    rows += [
        doing("", word.capitalize(), "reaction", ruling=word) for word in band_words(game.state.rules.reaction.results)
    ]
    menu(game, "Reaction", rows)


def _surprise(game: GameController) -> None:
    rows = [doing_row(game, "s", "Roll it", "surprise")] if game.state.rules.check_die.surprise else []
    for who, sides in SURPRISED.items():
        rows.append(doing_row(game, who[0], surprise_words(sides).capitalize(), "surprise", who=who))
    menu(game, "Surprise", rows)


def _initiative(game: GameController) -> None:
    state = game.state
    if turns := initiative.live_order(state):
        names = [(initiative.name_of(state, turn), turn.total) for turn in turns]
        rows = [
            Row(who, partial(ask, game, "initiative", {"total": total}, who=who), str(total)) for who, total in names
        ]
    else:
        rows = [doing_row(game, who[0], f"The {who} first", "initiative", who=who) for who in ("party", "foes")]
    menu(game, "Initiative", rows)


def _fight_rows(game: GameController) -> list[Row]:
    state, rows = game.state, []
    if not state.fighting:
        return [asking_row(game, "w", "Record a whole fight, won", "fight")]
    if sites.standing(state):
        rows.append(Row("Change the initiative…", partial(_initiative, game), key="i"))
    if state.encounter.order:
        rows.append(doing_row(game, "n", "Skip to the next round", "fight round"))
    return rows


def _foe_rows(game: GameController) -> list[Row]:
    state, foe, doing = game.state, choosing_foes.selected(game), partial(doing_row, game)
    if not foe:
        return [doing("e", "An encounter now", "encounter")]
    rows = [
        Row(f"Foe {foe.number}: read, rename, save, remove…", partial(foe_menu.show, game, str(foe.number)), key="o"),
        doing("b", "Their morale breaks", "morale broken"),
        doing("a", "All are defeated: they flee, surrender or are outwitted", "defeat", targets="all"),
        doing("x", "Remove them all, for no experience", "foe clear"),
    ]
    if all(each.named for each in sites.foes_at(state)):
        rows.append(doing("p", "Hide their names from the players", "unshare foes"))
    else:
        rows.append(doing("p", "Show the players their names", "share foes"))
    if state.groups:
        rows.append(Row("Hand them to another group", partial(splitting.hand_over, game), key="g"))
    return rows


def show(game: GameController) -> None:
    state, encounter = game.state, game.state.encounter
    sides = who_is_surprised(state)
    surprised = "" if sides is None else surprise_words(sides)
    rows = [
        Row("Reaction…", partial(_reaction, game), encounter.reaction, "r"),
        Row("Surprise…", partial(_surprise, game), surprised, "s"),
        Row("Distance: roll it, or type it", partial(ask, game, "distance"), encounter.distance, "d"),
        asking_row(game, "h", "How far off they are heard", "hear"),
        Row("Check morale", partial(check_morale, game), key="m", applies=is_offered(game, "morale")),
    ]
    rows += [*_fight_rows(game), *_foe_rows(game), Row("Add foes", partial(adding.AddFoes.show, game), key="f")]
    if game.underground:
        rows.append(asking_row(game, "k", "Put foes in another room", "foe"))
    menu(game, "The encounter", rows)


def check_morale(game: GameController) -> None:
    game.play(game.command("morale"), then=partial(_ask_about_those_with_no_score, game))


def _ask_about_those_with_no_score(game: GameController) -> None:
    events = (logged.entry.event for logged in game.campaign.log.of_last_action())
    checked = next((event for event in events if isinstance(event, MoraleChecked) and event.unknown), None)
    if checked is None:
        return
    foes = morale.without_a_score(game.state)
    targets = ",".join(str(foe.number) for foe in foes)

    def type_a_score() -> None:
        choosing_foes.select(game, foes[0].number)
        foe_menu.ask_for_numbers(game)

    rows = [
        Row("They hold", partial(game.do, "morale steady", targets=targets), key="h"),
        Row("They break", partial(game.do, "morale broken", targets=targets), key="b"),
        Row("Type their numbers, for next time", type_a_score, key="="),
    ]
    menu(game, f"Morale {checked.total}, and no score for {roster_words(checked.unknown)}", rows)
