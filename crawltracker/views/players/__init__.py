"""What players may see. This package is the only place that decides it.

Everything is built up from what is allowed, and nothing is the GM's view with parts taken out. So a field or a kind of
event that is added elsewhere stays the GM's until it is listed here.
"""

from crawltracker.views.players.log import may_be_seen, shared_log
from crawltracker.views.players.view import Shared, shared

__all__ = ["Shared", "may_be_seen", "shared", "shared_log"]
