"""The manual's examples are played, and its generated page and links are checked."""

import re
import runpy
import shlex
from doctest import ELLIPSIS, OutputChecker
from pathlib import Path

import pytest

from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign
from crawltracker.cli import main
from crawltracker.ui import keymap
from crawltracker.views import danger
from tests.game import Game
from tests.ui.driving import sit

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}


def text_of(name):
    return PAGES[name].read_text("utf-8")


def follow(name, folder, capsys):
    """Write each block that is introduced "as `FILE`:", and run each `$` line. `...` stands for any output."""
    for file, body in re.findall(r"as\s`([\w.-]+)`:\n\n```\w+\n(.*?)```", text_of(name), re.DOTALL):
        (folder / file).write_text(body, "utf-8")
    for call, expected in re.findall(r"^\$ crawltracker (.*)\n((?:(?!\$ |```).*\n)*)", text_of(name), re.MULTILINE):
        main(shlex.split(call))
        printed = "".join(capsys.readouterr())
        assert OutputChecker().check_output(expected, printed, ELLIPSIS), f"{call}\n{printed}"


@pytest.fixture
def reading(home, monkeypatch, capsys):
    monkeypatch.chdir(home)
    return lambda name: follow(name, home, capsys)


@pytest.mark.parametrize("name", [name for name in PAGES if "```console" in text_of(name)])
def test_the_examples_print_what_is_shown(name, reading):
    reading(name)


def test_the_first_session_goes_as_told(reading):
    reading("first-session.md")
    steps = re.findall(r"^\| `(.+?)` \|.*\| `(.+)` \|$", text_of("first-session.md"), re.MULTILINE)

    async def evening(gm):
        for keys, seen in steps:
            assert seen in await gm.type(keys.replace("␣", " ")), gm.text

    assert len(steps) > 10
    sit(Campaign(library.last_used()), evening)


def test_the_config_example_rebinds(reading):
    reading("house-rules.md")
    assert (keymap.bindings()["investigate"], keymap.bindings()["supplies"]) == (["s"], ["S", "f2"])


def test_the_table_of_odds():
    state = Game("party add Ada; enter Barrow; light Ada").state
    for odds in (danger.calamity_odds(state), danger.dark_odds(state)):
        assert " | ".join(map(danger.percent, odds)) in text_of("games.md")


def test_the_reference_is_generated_from_the_tables():
    assert text_of("reference.md") == runpy.run_path(ROOT / "docs" / "generate.py")["page"](), "Run docs/generate.py"


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(name), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = PAGES[name].parent / (file or name)
        assert target.exists()
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]
