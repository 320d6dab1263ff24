"""Play the real app to each scene and save it as a PNG: python -m screenshots.take"""

import asyncio
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import resvg_py

from tests.ui.scenes import SCENES


async def picture(scene, folder):
    with scene.campaign(folder) as campaign:
        async with scene.app(campaign).run_test(size=scene.size) as pilot:
            await scene.reach(pilot)
            svg = pilot.app.export_screenshot()
    # The renderer fetches no web font, so an installed one stands in.
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    return bytes(resvg_py.svg_to_bytes(svg_string=re.sub("Fira Code|arial", "DejaVu Sans Mono", svg)))


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    for name, scene in SCENES.items():
        with TemporaryDirectory() as home:
            os.environ["CRAWLTRACKER_HOME"] = home
            Path(__file__).with_name(f"{name}.png").write_bytes(asyncio.run(picture(scene, Path(home))))
