"""A tracing under way: the sketch, its steps for undo, and a draft on the disk so that no click is lost."""

import asyncio
import copy
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

import msgspec

from crawltracker.rules.dungeon.tracings import Sketch
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.settings import paths
from crawltracker.tracing.jobs import Job, Result, check
from crawltracker.tracing.pictures import Picture, picture_from
from crawltracker.tracing.tracer import Tracer

_MOST_STEPS = 1000


class Workbench:
    """Making one takes a moment. After that its slow work runs in threads, so the app's keys never wait for it."""

    def __init__(self, job: Job) -> None:
        self.job, self._tracer = job, Tracer(job.picture)
        begun_from = [job.campaign, job.dungeon.casefold(), job.level, job.picture.digest, job.sketch]
        name = blake2b(msgspec.json.encode(begun_from), digest_size=12).hexdigest()
        self._draft = paths.data_folder() / "drafts" / f"{name}.json"
        self._players_draft = self._draft.with_suffix(".picture")
        self._steps, self._place = [job.first_sketch(self._tracer)], 0
        self.players_version = job.players_version
        self._resume()
        self._is_resumed = self._place > 0
        self._trace = self._tracer.trace(self.sketch)
        self._changing = asyncio.Lock()

    def _resume(self) -> None:
        with suppress(OSError, msgspec.DecodeError, Refusal):
            draft = msgspec.json.decode(self._draft.read_bytes(), type=Sketch)
            check(self.job, draft)
            if draft != self.sketch:
                self._steps, self._place = [self.sketch, draft], 1
        with suppress(OSError):
            self.players_version = self._players_draft.read_bytes()

    @property
    def sketch(self) -> Sketch:
        return self._steps[self._place]

    async def change(self, sketch: Sketch) -> None:
        check(self.job, sketch)
        async with self._changing:
            if sketch.crop != self.sketch.crop and not sketch.grid:  # Margins and legends may have hidden it.
                sketch = await asyncio.to_thread(self._tracer.with_grid, sketch)
            steps = [*self._steps[: self._place + 1][-_MOST_STEPS:], sketch]
            await self._show(steps, len(steps) - 1)

    async def step(self, by: int) -> None:
        """Undo with -1, and redo with 1."""
        async with self._changing:
            await self._show(self._steps, min(max(self._place + by, 0), len(self._steps) - 1))

    async def _show(self, steps: list[Sketch], place: int) -> None:
        self._trace = await asyncio.to_thread(self._tracer.trace, steps[place], hasty=True)
        self._steps, self._place, self._is_resumed = steps, place, False
        self._keep(self._draft, msgspec.json.encode(self.sketch))

    def _keep(self, draft: Path, data: bytes) -> None:
        with suppress(OSError):  # The work can still be finished, and saving it will tell what is wrong with the disk.
            paths.write_whole(draft, [data], make_folder=True)

    async def settle(self) -> None:
        """Read the picture again with all the pins. A copy of the tracer does it, so that clicks need not wait."""
        async with self._changing:
            sketch, tracer = self.sketch, copy.copy(self._tracer)
        trace = await asyncio.to_thread(tracer.trace, sketch)
        async with self._changing:
            if sketch is self.sketch:
                self._tracer, self._trace = tracer, trace

    async def set_players_version(self, data: bytes) -> None:
        """With no data, it is taken away."""
        if data:
            version = await asyncio.to_thread(picture_from, data, "That file")
            (width, height), (across, down) = version.size, self.job.picture.size
            if abs(width / height * down / across - 1) > 0.02:
                raise Refusal(
                    f"The players' version is {width}×{height} and your map is {across}×{down}. "
                    "They must have the same shape, or the rooms would not line up."
                )
            data = version.data
        self.players_version = data
        self._keep(self._players_draft, data)

    async def result(self) -> Result:
        async with self._changing:
            return Result(self.sketch, await asyncio.to_thread(self._tracer.trace, self.sketch), self.players_version)

    def discard_draft(self) -> None:
        for path in (self._draft, self._players_draft):
            with suppress(OSError):
                path.unlink()

    def shown(self) -> dict[str, Any]:
        """All that the page draws."""
        job, trace = self.job, self._trace
        return {
            "job": {
                "dungeon": job.dungeon,
                "level": job.level,
                "size": job.picture.size,
                "onPaper": not job.picture.data,
                "rooms": list(job.rooms.items()),
                "taken": list(job.elsewhere),
                "replacesAPlan": job.replaces_a_plan,
            },
            # The pins go as a list, since JavaScript would put keys that are numbers in another order.
            "sketch": replace(self.sketch, pins={}),
            "pins": list(self.sketch.pins.items()),
            "outlines": list(trace.outlines().items()),
            "corridors": trace.canvas.rings(trace.corridors),
            "lines": trace.lines,
            "square": self.sketch.grid.size if self.sketch.grid else trace.passage / trace.canvas.scale,
            "playersVersion": Picture(job.picture.size, self.players_version).digest,
            "settled": self._tracer.is_settled(self.sketch),
            "resumed": self._is_resumed,
            "canUndo": self._place > 0,
            "canRedo": self._place < len(self._steps) - 1,
        }
