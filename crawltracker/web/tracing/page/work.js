// The tracing as the page knows it, and the requests that change it.
// A change shows at once. Requests go one at a time, so that quick clicks arrive in order.

import { tell } from "./dom.js";
import { bounds, corners, inside, turned } from "./geometry.js";

const EMPTY_SKETCH = {
  turn: 0, crop: [], grid: null, feet: 10, by_hand: [], strokes: [], lines: [], walls: [], marks: [], fit_for_players: false,
};

// All that the server's `Workbench.shown` sends, and the room that the GM has selected.
export const work = { selected: null, onChange() {}, onEnd() {} };

let queue = Promise.resolve();
let waiting = 0;
let asked = 0;
let settling;

function take(state) {
  Object.assign(work, state, {
    sketch: { ...structuredClone(EMPTY_SKETCH), ...state.sketch, pins: new Map(state.pins) },
    outlines: new Map(state.outlines),
  });
  if (!work.sketch.pins.has(work.selected)) work.selected = null;
  work.onChange();
  clearTimeout(settling);
  if (!state.settled) settling = setTimeout(settle, 250);
}

// The picture is read again with all the pins. If the GM clicks meanwhile, the answer is out of date.
async function settle() {
  const before = asked;
  const response = await fetch("settle", { method: "POST" }).catch(() => null);
  const state = response?.ok && (await response.json());
  if (state && before === asked) take(state);
}

export async function load() {
  take(await (await fetch("state")).json());
}

// Resolves to whether the server did it.
export function ask(name, body) {
  waiting += 1;
  asked += 1;
  clearTimeout(settling);
  queue = queue.then(async () => {
    try {
      const response = await fetch(name, { method: "POST", body });
      const answer = await response.json().catch(() => ({ refusal: "That could not be done." }));
      if (answer.refusal) tell(answer.refusal, true);
      if (waiting === 1) await (answer.refusal ? load() : take(answer));
      return !answer.refusal;
    } catch {
      work.onEnd("crawltracker has closed this page", "Your clicks are kept. Trace the same map again to carry on.");
      return false;
    } finally {
      waiting -= 1;
    }
  });
  return queue;
}

// One step that can be undone. `edit` changes the sketch that it is given.
export function change(edit) {
  edit(work.sketch);
  work.onChange();
  const { pins, ...sketch } = work.sketch;
  ask("sketch", JSON.stringify({ sketch, pins: [...pins] }));
}

export const upright = (point) => turned(point, work.sketch.turn);

export const onPicture = (point) => turned(point, -work.sketch.turn);

// The corners of the part of the picture that is traced.
export function frame() {
  const { crop } = work.sketch;
  return crop.length ? corners(...bounds(crop.map(upright))).map(onPicture) : corners([0, 0], work.job.size);
}

export const isOnTheMap = (point) => inside([frame()], point);

export const roomAt = (point) => [...work.outlines].find(([, rings]) => inside(rings, point))?.[0] ?? null;

export function titleOf(key) {
  const name = work.job.rooms.find(([each]) => each === key)?.[1];
  return name ? `${key} ${name}` : `room ${key}`;
}

// Hues a golden angle apart, so that rooms pinned one after the other never look alike.
export const colourOf = (key) => `hsl(${([...work.sketch.pins.keys()].indexOf(key) * 137.5 + 195) % 360} 75% 64%)`;

// The nearest corner of the grid, or with an `offset` of 0.5 the nearest middle of a square. Both points are upright.
// On a picture the grid only draws a point that is close, since walls need not follow it.
export function snapped(point, offset = 0) {
  const { grid } = work.sketch;
  if (!grid) return point;
  const corner = upright(grid.corner ?? [0, 0]);
  return point.map((value, axis) => {
    const near = corner[axis] + (Math.round((value - corner[axis]) / grid.size - offset) + offset) * grid.size;
    return work.job.onPaper || Math.abs(near - value) < grid.size * 0.22 ? near : value;
  });
}

// The upright rectangle that a drag spans, as points on the picture. On paper it takes every square that was touched.
export function rectangle(trail) {
  const ends = [trail[0], trail.at(-1)].map(upright);
  if (!work.job.onPaper) return corners(...ends.map((end) => snapped(end))).map(onPicture);
  const [low, high] = bounds(ends);
  const reach = work.square * 0.25;
  const first = snapped(low.map((value) => value - reach));
  const last = snapped(high.map((value) => value + reach)).map((value, axis) => Math.max(value, first[axis] + work.square));
  return corners(first, last).map(onPicture);
}
