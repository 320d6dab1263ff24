"""The monsters that come built in, with numbers in the style of B/X, and wandering tables of them."""

from functools import cache

from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.monsters.stats import read_stats
from crawltracker.rules.tables import Table, listed

# Name, armour class (descending), hit dice, attacks, feet a round, morale, and a line to play it by.
_CLASSICS = (
    ("Acolyte", 2, "1", "mace (1d6)", 20, 7, "On an errand for a god, and sure that it excuses anything."),
    ("Bandit", 6, "1", "weapon (1d6)", 40, 8, "Wants your purse far more than a fair fight."),
    ("Basilisk", 4, "6+1**", "bite (1d10), gaze", 20, 9, "Its look turns flesh to stone; bring a mirror."),
    ("Berserker", 7, "1+1*", "axe (1d8)", 40, 12, "Hits people at +2, and takes no prisoners."),
    ("Bugbear", 5, "3+1", "weapon (2d4)", 30, 9, "Much too quiet for its size: surprises on 1–3."),
    ("Fire beetle", 4, "1+2", "bite (2d4)", 40, 7, "Its glands light ten feet for days after it dies."),
    ("Gargoyle", 5, "4*", "2 claws (1d3), bite (1d6), horn (1d4)", 30, 11, "One statue too many. Only magic harms it."),
    ("Gelatinous cube", 8, "4*", "touch (2d4, paralysis)", 20, 12, "A clean corridor, and coins hanging in the air."),
    ("Ghoul", 6, "2*", "2 claws, bite (1d3, paralysis)", 30, 9, "Stills its meal with a scratch; elves are immune."),
    ("Giant bat", 6, "2", "bite (1d4)", 60, 8, "Hunts by ear, so putting out the torch is no help."),
    ("Giant centipede", 9, "1/2*", "bite (poison)", 20, 7, "Sleeps in boots. Its bite means ten days of sickness."),
    ("Giant rat", 7, "1/2", "bite (1d3, disease)", 40, 8, "Swims well, fears fire and smells your rations."),
    ("Giant spider", 6, "3*", "bite (2d6, poison)", 20, 8, "Waits above the web that everyone is looking at."),
    ("Gnoll", 5, "2", "weapon (2d4)", 30, 8, "Laughs in the dark, and follows whoever is limping."),
    ("Goblin", 6, "1-1", "weapon (1d6)", 20, 7, "Brave in a crowd, and will sell the crowd for a silver piece."),
    ("Grey ooze", 8, "3*", "touch (2d8)", 3, 12, "Passes for wet stone until it has eaten your armour."),
    ("Harpy", 7, "3*", "2 claws (1d4), weapon (1d6), song", 50, 7, "Whoever hears her must save or walk towards her."),
    ("Hobgoblin", 6, "1+1", "weapon (1d8)", 30, 8, "Posts sentries, keeps ranks and asks for the password."),
    ("Kobold", 7, "1/2", "weapon (1d4)", 20, 6, "Runs away, by way of every trap that it has built."),
    ("Lizardfolk", 5, "2+1", "spear (1d6+1)", 20, 12, "Rises from the water and weighs you up as meat."),
    ("Minotaur", 6, "6", "gore (1d6), bite (1d6)", 40, 12, "Knows every turning, and never gives up a chase."),
    ("Mummy", 3, "5+1*", "touch (1d12, rot)", 20, 12, "Only fire and magic harm it, and those by half."),
    ("Ogre", 5, "4+1", "club (1d10)", 30, 10, "Has a sack, and might take something else to fill it."),
    ("Orc", 6, "1", "weapon (1d6)", 40, 8, "Obeys the biggest one present, for as long as that one stands."),
    ("Owlbear", 5, "5", "2 claws, bite (1d8)", 40, 9, "Wakes up furious. If both claws hit, it hugs for 2d8 more."),
    ("Rust monster", 2, "5", "feelers (rust)", 40, 7, "Means no harm, and only wants your sword for dinner."),
    ("Skeleton", 7, "1", "weapon (1d6)", 20, 12, "Still carrying out its last order, to the letter."),
    ("Stirge", 7, "1*", "beak (1d3, then 1d3 a round)", 60, 9, "Latches on and drinks until one of you is dead."),
    ("Troglodyte", 5, "2*", "2 claws, bite (1d4)", 40, 9, "The colour of the wall; save or fight at -2 in its stink."),
    ("Troll", 4, "6+3*", "2 claws (1d6), bite (1d10)", 40, 10, "Mends 3 points a round, except from fire and acid."),
    ("Wight", 5, "3*", "touch (drains a level)", 30, 12, "Guards its grave goods. Only silver or magic bites."),
    ("Wolf", 7, "2+2", "bite (1d6)", 60, 8, "The one that you can see is there to be looked at."),
    ("Wraith", 3, "4**", "touch (1d6, drains a level)", 40, 12, "A cold spot with a grudge. Needs silver or magic."),
    ("Zombie", 8, "2", "blow (1d8)", 20, 12, "Always strikes last, and never stops coming."),
)  # fmt: skip

_WANDERING = {
    "Wandering monsters, level 1": (
        "1d8 acolytes", "1d8 bandits", "1d8 fire beetles", "2d4 giant centipedes", "3d6 giant rats", "2d4 goblins",
        "4d4 kobolds", "2d4 orcs", "3d4 skeletons", "1d10 stirges", "1d4 wolves", "1d4 zombies",
    ),
    "Wandering monsters, level 2": (
        "1d6 berserkers", "1d6 ghouls", "1d10 giant bats", "1d3 giant spiders", "1d6 gnolls", "1 grey ooze",
        "1d6 hobgoblins", "2d4 lizardfolk", "1 rust monster", "1d8 troglodytes", "2d6 wolves", "2d4 zombies",
    ),
    "Wandering monsters, level 3+": (
        "1 basilisk", "2d4 bugbears", "1d6 gargoyles", "1 gelatinous cube", "1d6 harpies", "1d3 minotaurs",
        "1d2 mummies", "1d6 ogres", "1d4 owlbears", "1d3 trolls", "1d6 wights", "1d4 wraiths",
    ),
}  # fmt: skip


@cache
def classics() -> dict[str, Monster]:
    """By casefolded name."""
    return {
        name.casefold(): read_stats(
            name, f"AC {ac} [{19 - ac}], HD {dice}, Att {attacks}, MV {feet}', ML {morale}", line
        )
        for name, ac, dice, attacks, feet, morale, line in _CLASSICS
    }


def wandering_tables() -> list[Table]:
    return [listed(name, list(results)) for name, results in _WANDERING.items()]


def wandering_table(level: int) -> Table:
    tables = wandering_tables()
    return tables[min(max(level, 1), len(tables)) - 1]
