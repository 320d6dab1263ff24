"""Telling a map picture by its first bytes. It is traced and not imported, so nothing here decodes it."""

import re
from typing import NoReturn

from crawltracker.importers.source import Source
from crawltracker.rules.refusal import IsAPicture
from crawltracker.text_files import named

# PNG, JPEG, WebP, HEIC or AVIF, GIF, and TIFF.
_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP|.{4}ftyp(?:he[iv][cx]|m[is]f1|avif)|GIF8[79]a|II\*\0|MM\0\*", re.S
)


def is_picture(source: Source) -> bool:
    is_vtt = source.suffix in (".dd2vtt", ".uvtt", ".df2vtt") or b'"pixels_per_grid"' in source.head
    return is_vtt or bool(_IMAGE.match(source.head))


def hand_to_tracing(source: Source) -> NoReturn:
    raise IsAPicture(f"{named(source.path)} is a map picture; turn it into a floor plan with: crawltracker trace FILE.")
