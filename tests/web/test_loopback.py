"""The guard that keeps every test off the network. Only the announcement of a bind is made here, never a bind."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize("host", ["0.0.0.0", "", "::", "192.0.2.1"])
def test_a_test_cannot_listen_beyond_loopback(host):
    with pytest.raises(RuntimeError, match="not loopback"):
        sys.audit("socket.bind", None, (host, 0))


def test_nor_can_a_program_that_a_test_starts():
    announce = "import sys; sys.audit('socket.bind', None, ('0.0.0.0', 0))"
    assert "not loopback" in subprocess.run([sys.executable, "-c", announce], capture_output=True, text=True).stderr
