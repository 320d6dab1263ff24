"""Whatever the party never saw changes no byte of the files that are exported for the players."""

import json
from random import Random

import pytest

from tests.maps.test_fairness import PLACES, any_room, any_walk, as_watabou, otherwise_the_same

ENDINGS = ("md", "json", "svg")


@pytest.mark.parametrize("seed", range(4))
def test_twin_dungeons_give_the_players_the_same_files(cli, tmp_path, monkeypatch, seed):
    chance = Random(seed)
    rooms = {place: any_room(chance) for place in PLACES}
    walk = any_walk(chance, rooms)
    twins = {"one": rooms, "other": otherwise_the_same(chance, rooms, walk)}
    for name, dungeon in twins.items():
        folder = tmp_path / name
        folder.mkdir()
        monkeypatch.chdir(folder)
        monkeypatch.setenv("CRAWLTRACKER_HOME", str(folder))
        export, keys = as_watabou(chance, dungeon)
        (folder / "maze.json").write_text(json.dumps(export), "utf-8")
        stock = [f"foe {chance.randint(1, 3)}d4 orcs room={keys[place]}" for place in dungeon if place not in walk]
        cli("new", "Twins", "--seed", 1)
        cli("do", "party add Ada", "import maze.json", "enter Maze", *stock)
        cli("do", *(f"move {keys[place]}" for place in walk), "roll d100 shared=yes")
        for ending in ENDINGS:
            cli("do", f"export theirs.{ending} players=yes", f"export gms.{ending}")

    for ending in ENDINGS:
        one, other = ((tmp_path / name / f"theirs.{ending}").read_bytes() for name in twins)
        assert one == other
        one, other = ((tmp_path / name / f"gms.{ending}").read_bytes() for name in twins)
        assert one != other
