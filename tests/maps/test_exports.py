import json

from tests.importers.files import watabou


def test_squares_survive_an_export_and_a_second_import(cli, tmp_path):
    (tmp_path / "shrine.json").write_text(json.dumps(watabou()), "utf-8")
    pages = []
    for campaign, file in (("One", "shrine.json"), ("Two", "shrine.md")):
        cli("new", campaign)
        cli("do", f"import {tmp_path / file}", "party add Ada", "enter Eel Shrine", "move")
        assert json.loads(cli("status", "--json"))["room"]["squares"] == 9
        pages.append(cli("export", "--format", "svg"))
        (tmp_path / "shrine.md").write_text(cli("export", "--dungeon", "Eel Shrine"), "utf-8")
    assert pages[0] == pages[1]
