"""The log file that an unexpected error leaves."""

import platform
import traceback
from datetime import datetime

from crawltracker import __version__
from crawltracker.settings import paths


def record(error: BaseException) -> str:
    """Write the error down, and give the sentence that tells the GM."""
    path = paths.data_folder() / "errors.log"
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S} crawltracker {__version__}, Python {platform.python_version()}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            print(f"{heading}, {platform.system()}", "".join(traceback.format_exception(error)), sep="\n", file=log)
        where = f"The details are in {path}."
    except OSError as trouble:
        where = f"The details could not be written to {path}: {trouble.strerror}."
    return f"crawltracker met an unexpected error ({type(error).__name__}). All that was shown is saved. {where}"
