"""Our theme, and what each tone looks like in any theme."""

from collections.abc import Mapping

from rich.style import Style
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

_COLOURS = {
    "flame": "primary",
    "cold": "secondary",
    "warning": "warning",
    "danger": "error",
    "good": "success",
    "secret": "accent",
}


class Inks:
    """Each tone's style. Selections and alarms are reversed, so they show without colour."""

    def __init__(self, variables: Mapping[str, str], dark: bool) -> None:
        ink, paper = Color.parse(variables["foreground"]), Color.parse(variables["background"])

        def towards_paper(share: float) -> Style:
            return Style(dim=True) if paper.ansi is not None else Style(color=ink.blend(paper, share).rich_color)

        def legible(name: str) -> Style:
            colour = Color.parse(variables[name])
            faded = colour.ansi is None and abs(colour.brightness - paper.brightness) < 0.4
            return Style(color=(colour.blend(ink, 0.35 if dark else 0.45) if faded else colour).rich_color)

        self._tones = {tone: legible(name) for tone, name in _COLOURS.items()}
        self._tones |= {
            "muted": towards_paper(0.32),
            "faint": towards_paper(0.58),
            "plain": Style(color=ink.rich_color),
            "field": Style(bgcolor=Color.parse(variables["surface"]).rich_color),
        }
        self._styles = {"": Style(color=ink.rich_color, bgcolor=paper.rich_color)}

    def style(self, tone: str) -> Style:
        if tone not in self._styles:
            self._styles[tone] = Style.chain(
                self._styles[""], *(self._tones.get(name) or Style.parse(name) for name in tone.split())
            )
        return self._styles[tone]
