"""Defines our theme, and the colour variables that text and stylesheets use in any theme."""

from collections.abc import Mapping

from textual.color import Color
from textual.theme import Theme

TORCHLIGHT = Theme(
    name="torchlight",
    primary="#f0a742",
    secondary="#8fb4c7",
    warning="#ff8a3d",
    error="#f2543f",
    success="#a3be6a",
    accent="#c79ad6",
    foreground="#eadcc3",
    background="#14110e",
    surface="#241d16",
    panel="#33281c",
    dark=True,
)

# Each of our variables, and the theme's colour that it is made from.
_COLOURS = {
    "flame": "primary",
    "cold": "secondary",
    "caution": "warning",
    "danger": "error",
    "good": "success",
    "secret": "accent",
}


def colour_variables(variables: Mapping[str, str], dark: bool) -> dict[str, str]:
    """Return `$flame`, `$muted` and the rest, adjusted so that each can be read on the theme's background."""
    text, background = Color.parse(variables["foreground"]), Color.parse(variables["background"])
    if background.ansi is not None:  # The terminal's own colours, which cannot be blended.
        greys = dict.fromkeys(("muted", "faint", "field"), "ansi_bright_black")
        return greys | {"aloud": variables["primary"]} | {ours: variables[theirs] for ours, theirs in _COLOURS.items()}

    def legible(name: str) -> str:
        colour = Color.parse(variables[name])
        if colour.ansi is None and abs(colour.brightness - background.brightness) < 0.4:
            return colour.blend(text, 0.35 if dark else 0.45).hex
        return variables[name]

    return {ours: legible(theirs) for ours, theirs in _COLOURS.items()} | {
        "aloud": text.blend(Color.parse(legible("primary")), 0.5).hex,  # For text that is read to the players.
        "muted": text.blend(background, 0.32).hex,
        "faint": text.blend(background, 0.58).hex,
        # A grey, since at 256 colours a dark tint is rounded to the same black as the background.
        "field": background.blend(text, 0.16).monochrome.hex,
    }
