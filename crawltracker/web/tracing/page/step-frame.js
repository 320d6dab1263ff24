// The step in which the picture is turned and cropped, and its grid is set.

import { button, gap, html } from "./dom.js";
import { preview } from "./drawing.js";
import { bounds, closed, corners } from "./geometry.js";
import { change, onPicture, upright, work } from "./work.js";

let drags = "crop";

const box = (trail) => corners(upright(trail[0]), upright(trail.at(-1))).map(onPicture);

const turnBy = (degrees) => change((sketch) => (sketch.turn = Math.round(((sketch.turn + degrees) % 360) * 10) / 10));

function choose(what) {
  drags = what;
  work.onChange();
}

export const feetField = () =>
  html("label", {}, "A square is", html("input", {
    type: "number", min: 1, max: 1000, value: work.sketch.feet,
    onchange: ({ target }) => change((sketch) => (sketch.feet = Math.round(target.valueAsNumber) || 10)),
  }), "ft");

export const frameStep = {
  name: "frame",
  title: "Turn, crop, grid",
  needsAPicture: true,
  prompt: () => (drags === "crop" ? ["Drag around the map"] : ["Drag across one square of the grid"]),
  hint() {
    if (drags === "grid") return "From corner to corner. Zoom in first, and the pink lines will fit all over.";
    const grid = work.sketch.grid ? "Pink lines show the grid." : "No grid was found, so a corridor counts as one square.";
    return `Leave out margins and legends, and turn north to the top. ${grid}`;
  },
  options: () => [
    button("⟲ Left", () => turnBy(-90)),
    button("⟳ Right", () => turnBy(90)),
    button("−½°", () => turnBy(-0.5)),
    button("+½°", () => turnBy(0.5)),
    gap(),
    button("Crop", () => choose("crop"), drags === "crop"),
    button("Set the grid", () => choose("grid"), drags === "grid"),
    work.sketch.crop.length > 0 && button("Uncrop", () => change((sketch) => (sketch.crop = []))),
    gap(),
    feetField(),
  ],
  dragging: (trail) => preview(closed([box(trail)])),
  dragged(trail) {
    const [low, high] = bounds(box(trail).map(upright));
    const [width, height] = [high[0] - low[0], high[1] - low[1]];
    if (drags === "grid") change((sketch) => (sketch.grid = { size: (width + height) / 2, corner: onPicture(low) }));
    else if (Math.min(width, height) > Math.max(...work.job.size) / 25) change((sketch) => (sketch.crop = box(trail)));
  },
};
