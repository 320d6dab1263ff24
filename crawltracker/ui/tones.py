"""How loudly each kind of entry is shown."""

from crawltracker.session.records import Entry
from crawltracker.views.log import burned_down

_TONES = {
    kind: tone
    for tone, kinds in {
        "danger bold": "calamity encounter dark lost",
        "warning bold": "timer event challenge trap",
        "warning": "burnt_out omen weary dropped missed exhaustion pushed presence",
        "good": "found discovered foraged gathered stage_done",
        "secret": "noticed hid",
        "cold": "tell",
        "plain": "note rolled drawn tested tracked heard observed searched investigated"
        " set_out arrived fought entered left",
    }.items()
    for kind in kinds.split()
}


def tone_of(entry: Entry) -> str:
    return "warning" if burned_down(entry) or entry.facts.get("short") else _TONES.get(entry.kind, "muted")
