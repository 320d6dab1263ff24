"""The words by which monsters are told from other things in prose."""

from crawltracker.rules.monsters.names import singular_of
from crawltracker.rules.tokens import words

WEAPONS = words(
    "sword shortsword longsword axe spear dagger bow crossbow club mace hammer flail javelin sling weapon claw bite "
    "sting talon tusk tentacle beak slam touch attack"
)
# What names an attack when its damage has no label: "pincers 2d6".
ATTACKS = WEAPONS | words(
    "pincer horn hoof tail fist fang mandible jaw antler stinger pseudopod gore kick butt trample crush maul staff "
    "whip polearm halberd pike lance trident scimitar rapier knife pick dart longbow shortbow morningstar warhammer "
    "battleaxe greataxe greatsword"
)
# What gets counted, or has hit points, without being a monster.
THINGS = WEAPONS | words(
    "gp sp cp ep pp pip gold silver copper coin gem jewel piece xp hp point damage foot feet ft yard mile inch pound "
    "round turn minute hour day night week year time torch lantern candle light ration arrow bolt flask potion scroll "
    "rock stone boulder brick door portcullis gate chest wall lock rope web barrel crate box sack bottle pillar trap "
    "pit room exit level step stair track footprint bone skull corpse body drop item character member pc in more "
    "shield"
)
MATERIALS = words("stone rock gold bone pit")  # These things also begin monsters' names.
NOT_ALIVE = words("dead slain dying rotting butchered painted carved stuffed petrified distant no")
# "Tracks of a wolf" are no wolf.
SIGNS = words(
    "track print sign sound howl smell stench trace remain corpse bone statue carving painting mural dropping echo "
    "echoe rumor rumour skull head body carcass"
)
AFTER_A_NAME = words(
    "and or with in on at from of to by who that which is are has have led attack attacks appear appears approach "
    "approaches arrive arrives patrol patrols lurk lurks guard guards wait waits sleep sleeps asleep here"
)
# These follow a name with a capital, and are no second name: "3 orcs, Chaotic, HD 1".
DESCRIPTIONS = words(
    "lawful neutral chaotic good evil unaligned tiny small medium large huge giant normal undead humanoid asleep "
    "sleeping hidden wounded elite"
)
# "3 guards" are foes even in a game that has no numbers for them.
ARMED = words("sentry guard watchman warrior soldier archer crossbowman spearman raider thug skirmisher cultist")
# An orc sentry has an orc's numbers. An orc chief is a foe too, but his numbers are his own.
RANK_AND_FILE = ARMED | words(
    "sentinel lookout scout hunter worker miner cook servant slave jailer bandit rider patroller scavenger looter thief"
)
LEADERS = words(
    "chief chieftain leader king queen boss captain sergeant lieutenant commander champion shaman priest warden "
    "bodyguard witch"
)


def is_a_creature(name: str) -> bool:
    said = singular_of(name).lower().partition(" of ")[0].split()
    return bool(said) and said[-1] not in THINGS and said[0] not in NOT_ALIVE
