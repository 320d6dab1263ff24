import pytest

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.read_aloud import whole
from crawltracker.rules.read_aloud.sharing import sentences_of, text_of
from tests.importers.files import imported, rooms

LABELLED = [
    ("**Trap:** A viper drops from the beam.", "A trap"),
    ("***Pit Trap.*** A viper lies at the bottom.", "A pit trap"),
    ("**Trap:** Pit, with a viper in it.", "A pit trap"),
    ("**Trap:** Water drips on a viper.", "A trap"),
    ("- Trap (DC 12): viper", "A trap"),
    ("### Trap\nA viper.\n\nAnother viper.", "A trap"),
    ("> [!trap] Viper\n> It bites.", "A trap"),
    ("> [!secret]- The viper\n> It is the duke.", "Something hidden"),
    ("**Traps:**\n\n- A viper in the jar", "A trap"),
    ("⚠️ TRAP: a viper", "A trap"),
    ("(Trap) A viper drops.", "A trap"),
    ("[Secret] The viper is the duke.", "Something hidden"),
    ("**If searched:** a viper's skin", "Something hidden"),
    ("**Concealed pit.** A viper lies in it.", "A pit trap"),
    ("A **pit trap** holds a viper.", "A pit trap"),
    ("PIT TRAP 10' deep, with a viper.", "A pit trap"),
    ("A viper guards a SECRET PANEL here.", "A secret panel"),
    ("**Secret:** The viper is the duke.", "Something hidden"),
    ("**Hidden viper compartment:** scales", "Something hidden"),
    ("**Secret compartment.** It holds a viper.", "A secret compartment"),
    ("**Secret door**\n\nThe viper carving opens it.", "A secret door"),
    ("**Hidden treasure:** a jade viper", "Hidden treasure"),
    ("**Treasure (hidden):** a jade viper", "Hidden treasure"),
    ("**Treasure:** a jade viper, hidden in the flue", "Hidden treasure"),
]


def opening(description):
    sentences = sentences_of(Room(key="1", description=description))
    return text_of(sentences, [each.number for each in sentences if each.ticked])


def porch(text):
    return rooms(imported(f"## 1. Porch\nA swept porch.\n\n{text}\n## 2. Den\nRugs."))["1"]


@pytest.mark.parametrize(("text", "name"), LABELLED)
def test_players_learn_only_a_safe_name(text, name):
    room = porch(text)
    (secret,) = room.secrets
    assert (secret.text, secret.trap) == (name, "trap" in name)
    assert "viper" in secret.mechanism.lower()
    assert opening(room.description) == whole(room.description) == "A swept porch."


@pytest.mark.parametrize(
    "text",
    [
        "**Traps:** None",
        "**Secrets:**\n- None",
        "**Traps:** none here",
        "**Traps:** None. The floor is sound.",
        "**Secret Doors:** All in plain sight.",
        "**Hidden treasure:** There is nothing of value.",
        "No traps.",
        "There is NO TRAP, only a TRAP DOOR.",
        "**Treasure:** 20 gp on the table",
        "**Trapdoor:** oak",
        "The miners were trapped here, and keep a secret.",
        "%% **Trap:** an idea for later %%",
        "**Secret door:** it leads to room 2.",
    ],
)
def test_what_is_no_secret(text):
    assert porch(text).secrets == ()


def test_dcs_and_coins_are_read():
    trap, hoard = porch(
        "**Trap.** DC 11 Dexterity save or fall; spot it with DC 14 Perception, disarm it with DC 16.\n"
        "**Hidden treasure:** 1,200 sp and a ring worth 50 gp (DC 13 to find)"
    ).secrets
    assert (trap.dc, trap.mechanism_dc, trap.loot) == (14, 16, "")
    assert (hoard.dc, hoard.loot) == (13, "1,200 sp, [a ring worth] 50 gp [DC 13 to find]")


def test_none_with_an_exception_is_a_secret():
    assert len(porch("**Traps:** None visible; but the lid has a needle.").secrets) == 1


def test_a_list_under_a_plural_label_gives_one_each():
    found = porch("### Secrets\n- A lever\n  - behind the vat\n- A diary").secrets
    assert [secret.mechanism for secret in found] == ["A lever; behind the vat", "A diary"]


@pytest.mark.parametrize(
    "description",
    [
        "Six vats steam.\n\nOne holds a wight.",
        "%% wight %%Six vats steam.<!-- wight\n\nwight -->",
        "Six vats steam. %% a wight\n\nand no end to the comment",
        "Six vats steam. **Trap:** a wight.\nIt bites.",
        "Six vats steam.\n**Monsters:** a wight",
        "Six vats steam.\n- a wight",
        "**Size:** 20 x 30 ft\n\nSix vats steam.",
        "![A wight](wight.png)\n\n### Description\nSix vats steam.",
        "A wight waits here.\n\n> Six vats steam.",
        "A wight waits.\n\n> [!read-aloud]\n> Six vats steam.",
        "A wight waits.\n\n**Read aloud:** Six vats steam.",
        "**Size:** 20 ft\n**Description:** Six vats steam.\n**Foes:** a wight",
        "Six vats steam.\n\n> Wight: AC 5, HD 3",
        "Six vats steam.\n\nA note on the floor reads:\n> I am a wight",
    ],
)
def test_the_opening_is_the_box_or_else_the_first_sentence(description):
    assert opening(description) == "Six vats steam."


def test_the_whole_text_leaves_out_only_what_is_the_gms():
    text = "Vats.\n\n- A ladle\n- GM note: wight\n  - hungry\n- A stool\n\n<details>wight</details>\n\nSteam."
    assert whole(text) == "Vats.\n\n- A ladle\n- A stool\n\nSteam."


def test_comments_hold_no_rooms_and_are_in_no_name():
    found = rooms(imported("## 1. Porch %% wight %%\nSwept.\n%%\n## 2. Cut room\nwight\n%%\n## 3. Den\nRugs."))
    assert [(room.title, whole(room.description)) for room in found.values()] == [
        ("1 Porch", "Swept."),
        ("3 Den", "Rugs."),
    ]
    assert found["1"].description.count("wight") == 2


@pytest.mark.parametrize(
    "text",
    [
        "| What | Detail |\n|-|-|\n| Trap | A needle |\n| Secret | A letter |",
        "TRAP - A needle\nSECRET - A letter",
        "Trap: A needle. Secret: A letter",
    ],
)
def test_labels_that_follow_each_other_are_two_secrets(text):
    found = [(secret.trap, secret.mechanism.rstrip(".")) for secret in porch(text).secrets]
    assert found == [(True, "A needle"), (False, "A letter")]


@pytest.mark.parametrize(
    "text",
    [
        "A [cold](#2-viper-den) [[Viper den|hall]].",
        "![The viper's den](viper (1).png)\nA cold hall.",
        "A cold hall. (GM: a viper) ||viper|| ^[viper]",
        'A cold hall.<span class="secret">A viper.</span>',
        "!!! secret\n    A viper.\n\nA cold hall.",
    ],
)
def test_link_targets_and_asides_for_the_gm_are_never_shared(text):
    assert opening(text).strip() == whole(text) == "A cold hall."


@pytest.mark.parametrize(
    "text",
    [
        "A cold hall. A secret door leads north to the viper.",
        "A cold hall. **Monsters:** a viper",
        "A cold hall.\n***\nA viper.",
        "#viper #boss\n\nA cold hall.",
        "A viper lurks.\n\n*Read aloud: A cold hall.*",
        "A viper lurks.\n\n<blockquote>A cold hall.</blockquote>",
    ],
)
def test_the_opening_is_only_what_is_in_plain_view(text):
    assert opening(text) == "A cold hall."
