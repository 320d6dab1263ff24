"""How loudly each kind of entry is shown."""

from crawltracker.session.records import Entry

_TONES = {
    kind: tone
    for tone, kinds in {
        "danger bold": "calamity encounter dark lost",
        "warning bold": "timer event challenge trap",
        "warning": "burnt_out omen weary dropped missed exhaustion pushed presence",
        "good": "found discovered foraged gathered stage_done",
        "secret": "noticed hid",
        "cold": "tell",
        "plain": "note rolled drawn tested tracked heard observed searched investigated set_out arrived fought entered left",
    }.items()
    for kind in kinds.split()
}


def tone_of(entry: Entry) -> str:
    burnt = any(roll["after"] != roll["die"] for roll in entry.facts.get("lights", ()))
    return "warning" if burnt or entry.facts.get("short") else _TONES.get(entry.kind, "muted")
