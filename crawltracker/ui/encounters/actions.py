"""Lists the keys and panes for fights, foes and loot."""

from crawltracker.session.encounters import sites
from crawltracker.session.encounters.combat import morale
from crawltracker.session.harm import turning
from crawltracker.session.rewards import experience, treasure
from crawltracker.ui.controller import GameController
from crawltracker.ui.encounters import (
    adding,
    attacking,
    bestiary,
    choosing_foes,
    encounter_menu,
    foe_menu,
    foes_pane,
    loot,
    saving,
    starting,
    striking,
)
from crawltracker.ui.subject import Action, Hint, PaneSpec, Subject, Topic
from crawltracker.ui.widgets.text import Text
from crawltracker.views.encounters import haul_words


def _foes_here(game: GameController) -> bool:
    return sites.in_an_encounter(game.state)


def _foes_up(game: GameController) -> bool:
    return sites.anyone_up(game.state)


def _a_member_may_save(game: GameController) -> bool:
    return bool(saving.members_who_owe(game.state) or saving.the_dying(game.state))


def _shows_rolls_for_foes(game: GameController) -> bool:
    """In a fight, the footer offers attacks and saves once the GM has given any member an AC or hit points."""
    return game.state.fighting and any(each.ac is not None or each.max_hp for each in game.state.party.present)


def _attack_hint(game: GameController) -> Hint | None:
    return Hint(3, "foes attack") if _shows_rolls_for_foes(game) else None


def _save_hint(game: GameController) -> Hint | None:
    if saving.members_who_owe(game.state) or saving.foes_who_owe(game.state):
        return Hint(-2, "save due!")
    if not _foes_up(game):
        return Hint(1, "death save")
    return Hint(4, "saves") if _shows_rolls_for_foes(game) else None


def _fight_hint(game: GameController) -> Hint | None:
    if game.state.fighting:
        return Hint(1, "end fight")
    if _foes_here(game):
        return Hint(1, "fight")
    return Hint(22, "fight") if game.underground else None


def _foes_hint(game: GameController) -> Hint | None:
    """It matters most in a fight or an encounter in which nothing says who the foes are."""
    just_met = game.state.encounter.at == game.state.clock.elapsed
    if _foes_here(game):
        return None
    if just_met or game.state.fighting:
        return Hint(1, "add the foes")
    return Hint(33, "foes") if game.underground else None


def _loot_hint(game: GameController) -> Hint | None:
    if treasure.offered(game.state) and not _foes_here(game):
        return Hint(8, "take the loot")
    return Hint(8, "bank") if _haul_to_bank(game) else None


def _haul_to_bank(game: GameController) -> bool:
    return not game.underground and experience.can_bank(game.state) and not _foes_here(game)


def _lacks_hit_points(game: GameController) -> bool:
    foe = choosing_foes.selected(game)
    return foe is not None and foe.hp is None


def _marks(game: GameController) -> list[Text]:
    rounds = game.state.clock.rounds
    if rounds is not None:
        # With no foes there is only a count of the rounds that are over.
        return [(f" FIGHT round {rounds + 1 if _foes_here(game) else rounds} ", "$caution bold reverse")]
    won = haul_words(game.state) if game.underground else ""
    return [(won, "$good")] if won else []


def _intercept(game: GameController, key: str) -> bool:
    """With foes here, a digit begins a hit and the arrows choose whose stat line shows."""
    if not _foes_here(game):
        return False
    if key in ("up", "down"):
        choosing_foes.step(game, 1 if key == "down" else -1)
    elif len(key) == 1 and key in "123456789":
        striking.Strike(game, key).open()
    else:
        return False
    return True


SUBJECT = Subject(
    Topic.FOES,
    actions={
        "fight": Action("f", "Fight: start or end one", starting.start_or_end, _fight_hint),
        "foes": Action("F", "Add foes: by name or stat line", adding.AddFoes.show, _foes_hint),
        "hit": Action(
            "h",
            "Hit or heal: or give a condition",
            striking.Strike.show,
            lambda game: Hint(3, "hit") if _foes_here(game) and game.state.fighting else None,
            applies=lambda game: (
                _foes_here(game) or game.state.fighting or any(m.max_hp for m in game.state.party.members)
            ),
        ),
        "attack": Action(
            "w", "Foes attack: roll their attacks on a member", attacking.show, _attack_hint, applies=_foes_up
        ),
        "save": Action(
            "y",
            "Saving throws: the foes', or a dying member's",
            saving.show,
            _save_hint,
            applies=lambda game: _foes_up(game) or _a_member_may_save(game),
        ),
        "turn-undead": Action(
            "Y",
            "Turn undead",
            saving.turn_undead,
            lambda game: Hint(5, "turn undead"),
            applies=lambda game: turning.can_be_tried(game.state) and turning.undead_here(game.state),
        ),
        "morale": Action(
            "l",
            "Check morale",
            encounter_menu.check_morale,
            lambda game: Hint(-1, "morale!") if morale.is_due(game.state) else None,
            applies=lambda game: _foes_up(game) and game.state.rules.morale.test != "none",
        ),
        "flee": Action(
            "X",
            "Flee: break off and rush back",
            lambda game: game.do("flee"),
            lambda game: Hint(6, "flee") if _foes_here(game) else None,
            applies=lambda game: game.state.fighting or _foes_here(game),
        ),
        "foe-numbers": Action(
            "=",
            "Foe's numbers: type hit points, AC and attacks",
            foe_menu.ask_for_numbers,
            lambda game: Hint(2, "its numbers") if _lacks_hit_points(game) else None,
            applies=_foes_here,
        ),
        "read-foe": Action("V", "Read the foe: its whole stat block", foe_menu.read, applies=_foes_here),
        "encounter": Action(
            "E",
            "The encounter: reaction, surprise and distance",
            encounter_menu.show,
            lambda game: Hint(7, "more") if _foes_here(game) else None,
        ),
        "loot": Action("$", "Loot: treasure, banking and experience", loot.LootPrompt.show, _loot_hint),
        "bestiary": Action("B", "Bestiary: look up or change a monster", bestiary.BestiaryList.show),
    },
    panes=(
        PaneSpec(foes_pane.FoesPane, "main", 1, _foes_here),
        PaneSpec(loot.HaulPane, "main", 2, _haul_to_bank),
    ),
    links={"foe": foe_menu.clicked},
    marks=_marks,
    intercept=_intercept,
)
