"""Each limit refuses, with its name, in a process that has too little memory to try."""

import json
import resource
import subprocess
import sys

import pytest

from tests.game import new_campaign
from tests.terminal.terminal import CRAWLTRACKER

CAP = 400 * 2**20
FILES = {
    "rooms.md": lambda: "".join(f"## {number}. Room\n\nDust.\n\n" for number in range(1, 10_002)),
    "rows.csv": lambda: "".join(f"{number},Rat\n" for number in range(1, 10_002)),
    "rows.json": lambda: json.dumps(
        {"name": "T", "results": [{"range": [n, n], "text": "Rat"} for n in range(1, 10_002)]}
    ),
    "rules.toml": lambda: '[check]\nevery = "5s"',
}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the cap")
@pytest.mark.parametrize(
    ("command", "limit"),
    {
        "import huge.md": "20 MB", "import rooms.md": "10,000", "import rows.csv": "10,000",
        "import rows.json": "10,000", "".join(f"party add M{number}\n" for number in range(101)): "100",
        "calamity 1001": "1,000", "roll 999999999d6": "1,000", "roll d999999999": "10,000",
        "wait 9999999999 days": "year", "timer 1000d10000 days": "year", "note " + "x" * 2_000_000: "20,000",
        "ruleset rules.toml": "round", "rule calamity.repeat_on 1,2,3,4,5,6,7,8": "every face",
    }.items(),
    ids=lambda value: value[:20],
)  # fmt: skip
def test_a_limit_refuses_under_a_memory_cap(command, limit, tmp_path):
    new_campaign().close()
    if (name := command.split()[1]) in FILES:
        (tmp_path / name).write_text(FILES[name]())
    with (tmp_path / "huge.md").open("wb") as sparse:
        sparse.truncate(2 * CAP)
    done = subprocess.run(
        [*CRAWLTRACKER, "do", "-"],
        input=command,
        capture_output=True,
        text=True,
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
    )
    assert done.returncode == 1 and limit in done.stderr, done.stderr
    assert "limit" in done.stderr or "never stop" in done.stderr, done.stderr
