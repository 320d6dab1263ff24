"""The formats that can be imported. A file is read by the first row of `FORMATS` that recognises it.

To add a format, write its reader and add a row. A binary format goes above the row for empty files, since the rows from
there on decode the file as text.
"""

import re
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from crawltracker.importers.hex_maps import is_hex_map, read_hex_map
from crawltracker.importers.maps.donjon import read_donjon
from crawltracker.importers.maps.watabou import read_watabou
from crawltracker.importers.markdown.dungeon import Key
from crawltracker.importers.markdown.reading import is_sheet, read_markdown, read_sheet
from crawltracker.importers.monsters.reading import is_bestiary, read_bestiary
from crawltracker.importers.native.reading import read_native_key
from crawltracker.importers.native.sections import is_native_key
from crawltracker.importers.pdf.reading import is_pasted, is_pdf, read_pasted, read_pdf
from crawltracker.importers.report import ImportReport
from crawltracker.importers.source import Source
from crawltracker.importers.tables import foundry, hex_describe
from crawltracker.rules.prep import Prep
from crawltracker.rules.refusal import IsAPicture, Refusal
from crawltracker.text_files import named

# A key whose rooms were guessed from its layout is handed over unfinished, so that the GM can repair it.
type Reader = Callable[[Source], Prep | Key]

_SAVE_AS_PDF = "It is a Word file or the like; save it as a PDF from your word processor, and import that."
_UNKNOWN_JSON = "Its JSON is not a Watabou dungeon, a donjon dungeon, a Foundry RollTable or a bestiary."
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

# PNG, JPEG, WebP, HEIC or AVIF, GIF, and TIFF.
_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP|.{4}ftyp(?:he[iv][cx]|m[is]f1|avif)|GIF8[79]a|II\*\0|MM\0\*", re.S
)


def _is_picture(source: Source) -> bool:
    is_vtt = source.suffix in (".dd2vtt", ".uvtt", ".df2vtt") or b'"pixels_per_grid"' in source.head
    return is_vtt or bool(_IMAGE.match(source.head))


def _hand_to_tracing(source: Source) -> NoReturn:
    raise IsAPicture(f"{named(source.path)} is a map picture; turn it into a floor plan with: crawltracker trace FILE.")


class Format(NamedTuple):
    name: str
    recognises: Callable[[Source], bool]
    read: Reader


def _refused(cause: str) -> Reader:
    def refuse(_source: Source) -> NoReturn:
        raise Refusal(cause)

    return refuse


def _is_word_file(source: Source) -> bool:
    if source.head.startswith(_ZIP):
        return source.suffix in (".docx", ".odt", ".pages") or b"word/" in source.head
    return source.head.startswith(b"{\\rtf") or (source.head.startswith(_OLD_OFFICE) and source.suffix != ".xls")


def _drawn_map(read: Callable[[object, str, ImportReport], Prep]) -> Reader:
    def read_first_value(source: Source) -> Prep:
        prep = read(source.json[0], source.stem, source.report)
        if len(source.json) > 1:
            source.report.add("Only the first of the file's JSON values was read")
        return prep

    return read_first_value


def _is_bestiary(source: Source) -> bool:
    if source.wanted not in (None, "monsters") or is_native_key(source.text):
        return False
    return source.wanted == "monsters" or is_bestiary(source.text, source.path)


def _read_foundry(source: Source) -> Prep:
    source.tables.add(foundry.read_foundry(source.json, source.stem, source.report), source.stem)
    return Prep(form=foundry.FORM)


def _is_hex_describe(source: Source) -> bool:
    return source.wanted != "rooms" and hex_describe.is_hex_describe(source.prose)


def _read_hex_describe(source: Source) -> Prep:
    source.tables.add(hex_describe.read_hex_describe(source.prose), source.stem)
    return Prep(form=hex_describe.FORM)


BESTIARY = Format("bestiary", _is_bestiary, read_bestiary)
MARKDOWN = Format("Markdown or plain text", lambda _source: True, read_markdown)

FORMATS = (
    Format("Word file", _is_word_file, _refused(_SAVE_AS_PDF)),
    Format("PDF", is_pdf, read_pdf),
    Format("picture", _is_picture, _hand_to_tracing),
    Format("empty file", lambda source: not source.text.strip(), _refused("It is empty.")),
    Format("Watabou", lambda source: source.has_field("rects"), _drawn_map(read_watabou)),
    Format("donjon", lambda source: source.has_field("cells", "cell_bit"), _drawn_map(read_donjon)),
    Format("text pasted from a PDF", is_pasted, read_pasted),
    BESTIARY,
    Format("Foundry", lambda source: source.has_field("results"), _read_foundry),
    Format("other JSON", lambda source: source.is_json, _refused(_UNKNOWN_JSON)),
    Format("our own Markdown", lambda source: is_native_key(source.prose), read_native_key),
    Format("Text Mapper", is_hex_map, read_hex_map),
    Format("Hex Describe", _is_hex_describe, _read_hex_describe),
    Format("CSV", is_sheet, read_sheet),
    MARKDOWN,
)
