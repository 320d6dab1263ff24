"""This is the command line. `arguments.py` names each subcommand and the function that runs it."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from crawltracker.rules.refusal import Refusal
from crawltracker.settings import crashes


def main(argv: Sequence[str] | None = None) -> int:
    """Run one subcommand and return the exit status. An error is printed as one line, never as a traceback."""
    gc.disable()  # Start-up makes no garbage worth finding, so the program is loaded only after this.
    from crawltracker.cli.arguments import parse

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = parse(sys.argv[1:] if argv is None else argv)
    try:
        status: int | None = arguments.run(arguments)
        sys.stdout.flush()
        return status or 0
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone. Python would complain of it again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        print(crashes.record(error), file=sys.stderr)
    finally:
        gc.freeze()  # Or Python would look through all of it at exit.
        gc.enable()
    return 1
