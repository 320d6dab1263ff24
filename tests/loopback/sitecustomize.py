"""Lets a process listen only on this computer. Every test has it, and every Python that a test starts runs it first."""

import sys


def refuse_other_addresses(event, arguments):
    if event != "socket.bind":
        return
    address = arguments[1]  # A Unix socket's is a path.
    if isinstance(address, tuple) and address[0] not in ("127.0.0.1", "::1", "localhost"):
        raise RuntimeError(f"A test tried to listen on {address[0]!r}, which is not loopback.")


sys.addaudithook(refuse_other_addresses)
