"""Play the real app to each scene and save it as a PNG: python -m screenshots.take"""

import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import resvg_py

from tests.ui.scenes import SCENES, Scene


def take(scene: Scene, path: Path | str) -> None:
    os.environ.pop("NO_COLOR", None)
    with TemporaryDirectory() as home:
        os.environ["CRAWLTRACKER_HOME"] = home
        svg = scene.screenshot(Path(home))
    # The renderer fetches no web font, so an installed one stands in.
    svg = re.sub("Fira Code|arial", "DejaVu Sans Mono", re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL))
    Path(path).write_bytes(bytes(resvg_py.svg_to_bytes(svg_string=svg)))


if __name__ == "__main__":
    for name, scene in SCENES.items():
        take(scene, Path(__file__).with_name(f"{name}.png"))
