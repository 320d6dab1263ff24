"""A table reads only its own game's words, wherever it looks, until it asks for everything."""

import re
from fnmatch import fnmatchcase

import pytest

from crawltracker.language import features
from crawltracker.language.commands import VERBS, parse
from crawltracker.language.completion import complete
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.ruleset import house_rules
from crawltracker.settings.toml_files import built_in_rulesets
from crawltracker.ui.dialogs.command_form import CommandForm
from crawltracker.ui.dialogs.picker import Picker
from crawltracker.ui.general.phrases import PHRASES, STAND_INS
from crawltracker.ui.keymap import ACTIONS
from crawltracker.views.rules_in_force import rules_in_force
from tests.game import Game, new_campaign
from tests.ui.driving import DELVING, evening, sit

REVOLVERS = {"revolver", "revolver-major"}
BX = {"bx", "underclock", "tension", "hazard"}
# Each word, and the only games in which it may be read.
WORDS = {
    "calamit": {"revolver", "tension"},
    "brawn|agility|grit": REVOLVERS,
    "hustl": REVOLVERS,
    "usage d": {*REVOLVERS, "hazard"},
    "morale": set(built_in_rulesets()) - {"5e"},
    "loyalty": BX,
    "turn undead|turns undead": REVOLVERS | BX,
    "treasure type": BX,
    "death save|temporary hit": {"5e", "shadowdark"},
    "darkvision|charisma": {"5e", "shadowdark"},
    "perception": {*REVOLVERS, "5e", "shadowdark"},
    "critical damage": {"cairn", "mausritter"},
    "real-time torch|level of danger": {"shadowdark"},
}
PARTY = "party add Ada hp=6; party add Dee hireling"
PLACES = {
    "a room": f"{PARTY}; enter Barrow; light Ada; move Hall; supply rations 3",
    "a fight": f"{PARTY}; enter Barrow; light Ada; move Hall; foe 2 skeletons; fight start",
    "a hex": f"{PARTY}; hex at 1010",
}


def _foreign(rules):
    return re.compile("|".join(words for words, games in WORDS.items() if rules not in games), re.IGNORECASE)


def _whole_text(dialog):
    """Every line of a dialog, however long it is."""
    dialog.full, dialog.stops_short = True, False
    return "\n".join([str(dialog.title), *(each.plain for each in (*dialog.draw(400, 999).lines, *dialog.hints()))])


def _read_after(game, keys):
    """Press keys from the main screen, and give what they show. Whatever they did is undone."""
    before = game.campaign.actions
    game.notice = None
    try:
        for key in keys:
            game.app._press(key)
    except Refusal as refusal:
        game.refuse(refusal)
    dialog = game.dialog
    text = _whole_text(dialog) if dialog else ""
    rows = [row.key for row in dialog.rows if row.key] if isinstance(dialog, Picker) else []
    game.dialogs.clear()
    if game.campaign.actions > before:
        said = game.notice.text.plain if game.notice else ""
        game.do("undo")
        return text + said, rows
    return text + (game.notice.text.plain if game.notice else ""), rows


def _all_that_can_be_read(game):
    """The dialog of every key and of each of its rows, the help's pages, and every form and completion offered."""
    found = {}
    for name in ACTIONS.keys() - {"quit", "browser", "trace", "import", "campaigns", "undo", "redo", "real-time"}:
        for key in game.keys[name][:1]:
            found[key], rows = _read_after(game, [key])
            found |= {f"{key} {row}": _read_after(game, [key, row])[0] for row in rows}
    found |= {keys: _read_after(game, keys)[0] for keys in ("?r", "?c")}
    game.app._press("p")
    game.app._press("enter")
    found["a member's form"] = _read_after(game, [])[0]
    for name, verb in VERBS.items():
        if features.offers(game.state, "commands", name):
            if verb.offered_params(game.state) and name not in ("back", "out"):
                form = CommandForm(game, name, {}, {})
                found[f"the form of {name}"] = " ".join(
                    (_whole_text(form), *(str(each.offers) for each in form.fields))
                )
            if name != "rule":  # A rule's key is the same in every game, as in its file.
                typed = verb.spelling(game.state)
                found[f":{name}"] = " ".join(each.label for each in complete(f"{typed} ", game.state))
    del found["the form of rule"]
    return found


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("rules", built_in_rulesets())
def test_no_other_games_words_can_be_read(rules, place):
    foreign = _foreign(rules)

    async def play(gm):
        read = _all_that_can_be_read(gm.game) | {"the screen": gm.text}
        assert len(read) > 200
        lines = ((where, line.strip()) for where, text in read.items() for line in text.split("\n"))
        assert [(where, word[0], line[:100]) for where, line in lines if (word := foreign.search(line))] == []

    sit(new_campaign(PLACES[place], rules=rules), play)


@pytest.mark.parametrize("rules", ["bx", "5e", "cairn", "underclock"])
def test_examples_and_refusals_are_in_the_games_own_words(rules):
    state = new_campaign(f"{PLACES['a fight']}; tables add Vermin results=Rats", rules=rules).state
    said, lines = [], ["cal", "hust", "share", "tables use Vermin for x"]
    for verb in VERBS.values():
        if features.offers(state, "commands", verb.name):
            said.append(verb.example_in(state))
            lines += [verb.spelling(state), f"{verb.example_in(state)} zz 1"]
    for line in lines:
        try:
            said.append(parse(line, state).text)
        except Refusal as refusal:
            said.append(str(refusal))
    assert [text for text in said if _foreign(rules).search(text)] == []
    for name in ("save", "initiative"):
        if rules != "cairn" or name == "save":
            assert parse(VERBS[name].example_in(state), state).arguments


@evening(None)
async def test_the_demo_says_how_to_learn_its_words_and_to_change_its_game(gm):
    assert "? then r explains its words" in gm.text
    assert "A check is a roll for danger" in await gm.type("?r")
    await gm.type("⎋;game⏎↓⏎")
    assert gm.state.rules.title == "B/X"
    read = gm.text + await gm.type("T")
    assert not re.search("calamit|DC|notice", read, re.IGNORECASE)


def test_every_name_in_the_table_of_features_is_real():
    state = Game().state
    params = [(verb, param) for verb in VERBS.values() for param in verb.params]
    real = {
        "keys": ACTIONS,
        "commands": VERBS,
        "fields": [f"{verb.name}:{param.argument}" for verb, param in params],
        "choices": [f"{param.kind_name}:{word}" for _, param in params for word in param.kind.offer(state)],
        "rules": house_rules.values(state.rules),
        "topics": rules_in_force(state.rules),
    }
    named = [
        (sort, pattern) for each in features.FEATURES for sort in real for pattern in features.patterns(each, sort)
    ]
    assert [pattern for sort, pattern in named if not any(fnmatchcase(name, pattern) for name in real[sort])] == []
    assert {*PHRASES, *STAND_INS} <= {*ACTIONS, *(f":{name}" for name in VERBS)}


@evening(DELVING, rules="bx")
async def test_everything_is_shown_on_request_and_every_command_still_works(gm):
    assert "Nothing in this game" in await gm.type(";hustle")
    assert ":hustle" in await gm.type(["ctrl+o"])
    assert "Brawn" not in await gm.type("⎋p⏎")
    await gm.type(["ctrl+o"])
    assert "Brawn" in [field.label for field in gm.game.dialog.fields]
    assert "calamity.start" in await gm.type([*"⎋⎋,calamity", "ctrl+o"])
    await gm.type("⎋:party set Ada brawn=14⏎")
    assert "Brawn" in await gm.type("p⏎")
    assert ":hustle" in await gm.type("⎋⎋,everything⏎⎋;hustle")


@pytest.mark.parametrize(("rules", "most"), [("revolver", 12), ("bx", 10), ("5e", 16), ("cairn", 8)])
def test_a_members_form_is_short(rules, most):
    async def play(gm):
        await gm.type("p⏎")
        assert len(gm.game.dialog.fields) <= most

    sit(new_campaign(DELVING, rules=rules), play)


@pytest.mark.parametrize(
    ("command", "first_use"),
    [("forage", "hex at 1010"), ("pace", "stage 12 forest"), ("moon", "calendar harptos"), ("regroup", "split Bo")],
)
def test_a_part_is_offered_once_it_is_used(command, first_use):
    campaign = new_campaign(
        "party add Ada; party add Bo; enter Barrow; move Hall" + ("" if "split" in first_use else "; leave")
    )
    assert not features.offers(campaign.state, "commands", command)
    campaign.perform(parse(first_use, campaign.state))
    assert features.offers(campaign.state, "commands", command)
    campaign.close()


@evening(DELVING, rules="underclock")
async def test_a_countdown_that_brings_no_calamity_is_typed_as_a_countdown(gm):
    await gm.type(":countdown 7⏎")
    assert gm.state.calamity.value == 7


FINDS = {
    "bx": {
        "secret door": "Reveal a secret",
        "turn undead": "A cleric turns undead",
        "short rest": "Rest or wait",
        "dex save": "Roll foes' saving throws",
        "save vs poison": "Roll foes' saving throws",
        "save vs breath": "Roll foes' saving throws, with half damage for a success: breath",
        "search for traps": "Investigate",
        "wandering monsters": "Have an encounter",
        "kick the door": "Force a",
        "light torch": "Torches",
        "hire retainer": "Add a member",
        "morale": "Check the foes' morale",
        "invstg": "Investigate",
        "$": "Loot",
        "secrt door": "Reveal a secret",
        "kill the ogre": "Kill foes",
        "add goblins": "Add foes",
        "fighter takes 5 damage": "Deal damage",
        "roll 3d6": "Roll 3d6",
    },
    "5e": {
        "dex save": "Roll foes' saving throws, with half damage for a success: dex",
        "dexterity saving throw": "Make a member's check or save: dexterity",
        "stealth check": "Make a member's check or save: stealth",
        "turn undead": "Roll foes' saving throws",
        "long rest": "Rest or wait",
        "death save": "Roll a badly hurt",
        "find traps": "Search a room for traps",
        "roll initiative": "Fight",
        "prone": "Give a condition",
        "level up": "Change a member's",
    },
}


@pytest.mark.parametrize("rules", FINDS)
def test_the_palette_finds_things_by_a_gms_words(rules):
    async def play(gm):
        await gm.type(";")
        first = {}
        for words, label in FINDS[rules].items():
            first[words] = "".join(row.label for row in gm.game.dialog.listing(words)[:1])[: len(label)]
        assert first == FINDS[rules]

    sit(new_campaign(DELVING, rules=rules), play)


@evening(f"{DELVING}; foe 2 goblins", rules="5e")
async def test_a_save_that_was_named_in_the_palette_is_not_asked_for_again(gm):
    await gm.type(";dex save⏎all⇥⇥12⏎⏎")
    assert not gm.game.dialog
    assert "DC 12" in gm.text


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("rules", ["revolver", "bx", "shadowdark"])
def test_the_help_is_one_screen_of_what_can_be_done_now(rules, place):
    async def play(gm):
        text = await gm.type("?")
        assert "more" not in gm.rows[2] and "…" not in text
        for name, action in ACTIONS.items():
            if gm.game.keys[name]:
                listed = f"{gm.game.key(name)} {action.described(gm.game).partition(':')[0]}" in text
                assert listed == bool(action.is_offered(name, gm.game) and action.timely(gm.game)), name
        assert ("Flee" in text) == (place == "a fight")

    sit(new_campaign(PLACES[place], rules=rules), play, (80, 24))


@pytest.mark.parametrize(
    ("script", "hints"),
    [
        ("party add Ada; enter Barrow", ["I import", "f fight"]),
        (DELVING, ["f fight", "Z rest", "t torch"]),
        (f"{DELVING}; describe Urns.", ["f fight", "Z rest", "t torch", "D doors"]),
        (f"{DELVING}; exit Vault direction=e kind=stuck", ["D doors", "f fight"]),
        (f"{DELVING}; fight start", ["f end fight", "F add the foes"]),
        (f"{DELVING}; tables add Vermin results=Rats; encounter", ["T tables", "f fight"]),
        (f"{DELVING}; party set Ada hp=5 ac=5; foe 3 skeletons; fight start", ["f end fight", "h hit"]),
    ],
)
def test_the_smallest_footer_shows_what_matters_now(script, hints):
    async def play(gm):
        assert all(each in gm.rows[-1] for each in (*hints, "? help")), gm.rows[-1]

    sit(new_campaign(script, rules="bx"), play, (80, 24))
