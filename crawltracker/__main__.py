"""`python -m crawltracker`."""

import sys

from crawltracker.cli import main

sys.exit(main())
