"""The party, what it carries and what it rolls."""

from crawltracker.language.grammar import Verb
from crawltracker.session import hirelings, regrouping, supplies
from crawltracker.session.party import checks, exhaustion, groups, members
from crawltracker.session.records.party import ABILITIES, SCORES, STATS

_SCORE_KINDS = {"perception": "PERCEPTION"} | dict.fromkeys(ABILITIES, "ABILITY") | dict.fromkeys(STATS, "STAT")
_SCORES = " ".join(f"[{score}={_SCORE_KINDS.get(score, 'MODIFIER')}]" for score in SCORES if score != "initiative")
# In the order of the member's form, so what changes most often comes first.
_DETAILS = (
    "[ROLE] [hp=HP] [max-hp=HP] [ac=AC] [speed=SPEED] [initiative=MODIFIER] [next=XP] [condition=TEXT] [level=RATING]"
    f" [search=RATING] [loyalty=RATING] [darkvision=YES] {_SCORES} [size=SIZE] [usual=SPEED]"
)


BY_HEADING = {
    "Party": [
        Verb(
            f"party add name:NEWCOMER {_DETAILS}",
            members.add,
            "Add a member, hireling or mount",
            "Dee hireling speed=25",
        ),
        Verb("party add-all NAMES", members.add_all, "Add several members at once", "Eli, Fay (hireling)"),
        Verb(
            f"party set WHO {_DETAILS}",
            members.edit,
            "Change a member's hit points, AC or other numbers",
            "Ada speed=25",
        ),
        Verb("party rename WHO to to:NEWCOMER", members.rename, "Rename a member", "Ada to Adah"),
        Verb("party away WHO", regrouping.set_presence, "Mark a member as away", "Bo", presence="away"),
        Verb("party back WHO", regrouping.set_presence, "Bring a member back", "Cy", presence="here"),
        Verb("party dead WHO", regrouping.set_presence, "Mark a member as dead", "Bo", presence="dead"),
        Verb("party remove WHO", regrouping.remove_member, "Remove a member for good", "Bo"),
        Verb("loyalty WHO", hirelings.check_loyalty, "Check whether a hireling stays", "Bo"),
        Verb("exhaustion LEVELS [who:MEMBERS]", exhaustion.exhaust, "Add or remove levels of exhaustion", "-1 Ada"),
        Verb("turns on:SWITCH", members.take_turns, "Take turns: show who has waited longest", "on"),
        Verb("acted WHO [DEED]", members.acted, "Mark who has acted, and how", "Ada study"),
    ],
    "Marching order": [
        Verb("order RANKS", members.set_order, "Set the order: commas between ranks, + for abreast", "Ada + Bo"),
        Verb("order save", members.save_order, "Save this order as the default"),
        Verb("order reset", members.reset_order, "Go back to the default order"),
        Verb("trap", members.spring_trap, "Roll for who springs a trap"),
    ],
    "A split party": [
        Verb("split who:MEMBERS", groups.split, "Split these off as a group, and turn to it", "Bo"),
        Verb("group [WHO]", groups.turn_to, "Turn to a member's group, or to the next", "Ada"),
        Verb("regroup", regrouping.regroup, "Gather everyone here, at no cost"),
    ],
    "Supplies": [
        Verb("supply name:SUPPLY AMOUNT", supplies.stock, "Track a supply, or set how much is left", "torches 6"),
        Verb("use name:SUPPLY [count=COUNT]", supplies.use, "Use some of a supply", "torches"),
        Verb("supply rename name:SUPPLY to to:NAME", supplies.rename, "Rename a supply", "torches to brands"),
        Verb("supply remove name:SUPPLY", supplies.forget, "Stop tracking a supply", "torches"),
    ],
    "Checks": [
        Verb(
            "check SCORE [who:MEMBERS] [EDGE] [searching] [dc=DC] [totals=TOTALS]",
            checks.check,
            "Make a member's check or save",
            "stealth Ada dc=12",
        ),
    ],
}
