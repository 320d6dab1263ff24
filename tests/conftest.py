import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from crawltracker.cli import main
from tests.loopback import sitecustomize

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches real campaigns, and none may leave an unexpected error behind unless it removes the log."""
    folder = tmp_path_factory.mktemp("home").resolve()
    monkeypatch.setenv("CRAWLTRACKER_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    yield folder
    gc.unfreeze()
    log = folder / "errors.log"
    assert not log.exists(), log.read_text("utf-8")


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    """The computer seems to be on no network, and no process that a test starts can listen beyond loopback."""
    monkeypatch.setattr("ifaddr.get_adapters", list)
    monkeypatch.setenv("PYTHONPATH", str(Path(sitecustomize.__file__).parent), prepend=os.pathsep)


@pytest.fixture(autouse=True)
def no_clipboard(monkeypatch):
    monkeypatch.setattr("pyperclip.copy", lambda text: None)


@pytest.fixture(autouse=True)
def no_downloads(monkeypatch):
    """The file chooser offers only what a test has made."""
    monkeypatch.setattr("crawltracker.ui.prep.chooser.usual_places", lambda: [Path.cwd()])


@pytest.fixture
def cli(capsys):
    """Run the command line. It gives what was printed, or with `fails` the one message on standard error."""

    def run(*arguments, fails=False):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        assert bool(status) == fails, err
        if fails:
            assert len(err.strip().splitlines()) == 1, err
        return err if fails else out

    return run
