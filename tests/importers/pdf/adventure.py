"""The Bell-Founder's Debt: a short adventure, set in two columns as a published module is.

python -m tests.importers.pdf.adventure FILE.pdf
"""

import sys
from typing import NamedTuple

from reportlab.graphics.shapes import Drawing, Rect, String
from reportlab.lib import colors
from reportlab.lib.pagesizes import letter
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import BaseDocTemplate, Frame, NextPageTemplate, PageBreak, PageTemplate, Paragraph, Table

TITLE = "The Bell-Founder's Debt"
FOOTER = "An adventure for characters of levels 1 to 2"
INTRODUCTION = [
    "Forty years ago Odile Marrash cast a bell for the abbey of Saint Orrin. The abbot called it flat and would not "
    "pay, so she barred herself in her foundry under the hill, and swore to cast one that nobody could refuse to hear. "
    "She died at the work. Her apprentices have not noticed.",
    "Now a note sounds from the hill each dusk, and each dusk it is nearer true. Milk turns, and the old graves hum. "
    "The present abbot offers 300 gp for silence. He would rather not discuss the bill.",
]
WANDERING = [
    ("1-2", "1d4 skeletons, carrying charcoal to a cold furnace"),
    ("3", "2d4 giant rats with singed whiskers"),
    ("4", "1d4 kobolds, dragging off a length of chain"),
    ("5", "1 slag hound, following the smell of coins"),
    ("6", "The bell hums, and every flame leans towards it"),
]
SLAG_HOUND = "AC 4 [15], HD 2 (9hp), Att 1 x bite (1d6), THAC0 18 [+1], MV 120' (40'), SV D12 W13 P14 B15 S16, ML 9"


class Room(NamedTuple):
    name: str
    read_aloud: str
    paragraphs: list[str]


ROOMS = [
    Room(
        "Weighing Porch",
        "A beam scale as tall as a horse fills the porch. One pan holds a drift of dead leaves. The other is empty, "
        "and hangs lower.",
        [
            "The empty pan bears the weight of the debt. It rises a finger for each 100 gp that is put in the other. "
            "An archway leads north to area 2."
        ],
    ),
    Room(
        "Pattern Hall",
        "Wooden bells hang from the rafters in rows, from the size of a cup to the size of a cart. Something small is "
        "breathing inside one of them.",
        [
            "Four kobolds came to steal bronze, and have hidden here since their chief went into the pit. They will "
            "trade all they know for an escort out. A door leads west to area 3, a door leads east to area 4, and a "
            "passage runs north to area 5.",
            "<b>4 Kobolds:</b> AC 7 [12], HD 1/2 (2hp), Att 1 x dagger (1d4), THAC0 19 [0], MV 60' (20'), ML 6",
        ],
    ),
    Room(
        "Counting Room",
        "Ledgers have swollen with damp until they burst their shelves. One lies open on the desk, quite dry.",
        [
            "Every page of the dry ledger is the same bill: one bell, 400 gp, unpaid. A line for the abbot's signature "
            "is blank.",
            "<b>Trap:</b> A needle in the lock of the desk. Save versus poison, or be deaf for a day.",
            "<b>Treasure:</b> The desk holds 120 sp and a silver tuning fork worth 60 gp.",
        ],
    ),
    Room(
        "Apprentices' Dormitory",
        "Six cots stand along the wall, neatly made. Three figures in leather aprons sit on them, waiting for the "
        "shift to change.",
        [
            "The apprentices attack idlers, but ignore anyone who carries a tool or a sack. A secret door behind the "
            "last cot leads north to area 7.",
            "<b>3 Skeletons:</b> AC 7 [12], HD 1 (4hp), Att 1 x tongs (1d6), THAC0 19 [0], MV 60' (20'), ML 12",
        ],
    ),
    Room(
        "Furnace Floor",
        "A brick furnace squats under a black hood. It is cold, yet the air above it shivers. Paw prints of bright "
        "metal cross the floor.",
        [
            "A <b>slag hound</b> sleeps in the ash, and wakes at the chink of coins. A door leads west to area 6, an "
            "archway leads east to area 7, and a locked door leads north to area 8. To light the furnace:",
            "1. Rake out the ash.",
            "2. Feed it charcoal from the store.",
            "3. Work the bellows for a turn.",
        ],
    ),
    Room(
        "Charcoal Store",
        "Black sacks are stacked to the roof. The dust hangs so thick that your light has a halo.",
        [
            "A naked flame sets off the dust on a roll of 1 in 6 each round, for 2d6 damage to all in the room. Five "
            "giant rats nest in the sacks, around the key to the north door and a garnet worth 100 gp.",
            "<b>5 Giant Rats:</b> AC 7 [12], HD 1/2 (2hp), Att 1 x bite (1d3), THAC0 19 [0], MV 120' (40'), ML 8",
        ],
    ),
    Room(
        "Quenching Cistern",
        "Still water fills a round basin. Dozens of cracked bells lie on the bottom, mouths upward, like nestlings.",
        [
            "These are the failures. Each repeats, in a whisper, the last thing that Odile said to it. One that is "
            "raised from the water says that she would have settled for an apology.",
            "<b>Treasure:</b> A gilded handbell worth 150 gp lies among them, with a <i>potion of healing</i> wedged "
            "inside.",
        ],
    ),
    Room(
        "Casting Pit",
        "The floor falls away into a pit of scorched sand. A plank crosses it. Half a kobold's spear stands upright "
        "below.",
        [
            "<b>Trap:</b> The plank tips under anyone in metal armour, for 1d6 damage. The kobold chief is under the "
            "sand, alive and furious, with 35 gp in his boots. Stairs lead down to area 9."
        ],
    ),
    Room(
        "Tuning Vault",
        "A bell the height of two men hangs a hand's breadth above the floor. A grey woman leans her ear against it, "
        "and lifts one finger for quiet.",
        [
            "Odile needs three more dusks. Then the bell rings true, and all the abbey's dead get up to answer it. She "
            "lays down her file for 400 gp, or for the bill from the counting room with the abbot's name on it. "
            "Otherwise she fights, and the bell tolls at every blow that she takes.",
            "<b>Odile Marrash:</b> AC 5 [14], HD 3 (14hp), Att 1 x hammer (1d8), THAC0 17 [+2], MV 90' (30'), ML 11",
            "<b>Treasure:</b> Her tools are worth 250 gp, and her <i>war hammer +1</i> always strikes the same note.",
        ],
    ),
]
# On the map, in squares: each room's left, foot, width and height, and then the passages.
PLAN = [(9, 0, 4, 3), (8, 5, 6, 5), (2, 6, 4, 3), (16, 5, 4, 5), (8, 12, 6, 5), (2, 13, 4, 3), (16, 12, 4, 4)]
PLAN += [(8, 19, 6, 4), (7, 25, 8, 5)]
PASSAGES = [(10, 3, 1, 2), (6, 7, 2, 1), (14, 7, 2, 1), (10, 10, 1, 2), (6, 14, 2, 1), (14, 14, 2, 1), (18, 10, 1, 2)]
PASSAGES += [(10, 17, 1, 2), (10, 23, 1, 2)]

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=10.5, leading=13, spaceAfter=5, alignment=4)
CELL = ParagraphStyle("cell", BODY, alignment=0)
KEY = ParagraphStyle("key", fontName="Helvetica-Bold", fontSize=12, leading=15, spaceBefore=9, spaceAfter=6)
KEY.keepWithNext = True
CHAPTER = ParagraphStyle("chapter", KEY, fontSize=16, leading=20)
BOXED = ParagraphStyle(
    "boxed", BODY, backColor="#e8e4d8", borderPadding=4, leftIndent=6, rightIndent=6, spaceBefore=4, spaceAfter=10
)


def write_adventure(path, **options):
    """Write the PDF, which has four pages with the map on the last. The options are reportlab's, such as `encrypt`."""
    document = BaseDocTemplate(str(path), pagesize=letter, title=TITLE, invariant=True, **options)
    columns = [Frame(54, 60, 246, 670), Frame(312, 60, 246, 670)]
    document.addPageTemplates(
        [
            PageTemplate("whole", [Frame(90, 60, 432, 670)], onPage=_header_and_footer),
            PageTemplate("columns", columns, onPage=_header_and_footer),
        ]
    )
    document.build([*_opening(), NextPageTemplate("columns"), PageBreak(), *_key(), *_appendix()])
    return path


def _header_and_footer(canvas, document):
    canvas.setFont("Helvetica", 8)
    if document.page > 1:
        canvas.drawString(60, 750, TITLE.upper())
    canvas.drawString(60, 36, FOOTER)
    canvas.drawRightString(552, 36, str(document.page))


def _opening():
    rows = [[Paragraph("<b>d6</b>", CELL), Paragraph("<b>Encounter</b>", CELL)]]
    rows += [[Paragraph(cell, CELL) for cell in row] for row in WANDERING]
    return [
        Paragraph(TITLE, ParagraphStyle("title", KEY, fontSize=30, leading=40, spaceAfter=18)),
        Paragraph("Introduction", CHAPTER),
        *(Paragraph(text, BODY) for text in INTRODUCTION),
        Paragraph("Wandering Monsters", CHAPTER),
        Paragraph("Check every second turn, and whenever anyone rings anything.", BODY),
        Table(rows, colWidths=[40, 300], hAlign="LEFT"),
    ]


def _key():
    yield Paragraph("The Foundry", CHAPTER)
    for number, room in enumerate(ROOMS, 1):
        yield Paragraph(f"{number}. {room.name}", KEY)
        yield Paragraph(room.read_aloud, BOXED)
        yield from (Paragraph(text, BODY) for text in room.paragraphs)


def _appendix():
    square = 18
    plan = Drawing(22 * square, 31 * square)
    for box in PLAN + PASSAGES:
        plan.add(Rect(*(square * each for each in box), fillColor=colors.white, strokeWidth=2))
    for number, (left, foot, width, height) in enumerate(PLAN, 1):
        plan.add(String(square * (left + width / 2), square * (foot + height / 2), str(number), fontName="Helvetica"))
    return [
        Paragraph("New Monsters", CHAPTER),
        Paragraph("Slag Hound", KEY),
        Paragraph(SLAG_HOUND, BODY),
        Paragraph(
            "What was skimmed from the melt, grown loyal. It eats coins, and can be led by a trail of them.", BODY
        ),
        NextPageTemplate("whole"),
        PageBreak(),
        Paragraph("Map of the Foundry", CHAPTER),
        plan,
    ]


if __name__ == "__main__":
    write_adventure(sys.argv[1])
