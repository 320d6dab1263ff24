// The step in which each room gets its pin: by a click, or by a drag that draws the room.

import { button, gap, html, tell } from "./dom.js";
import { preview } from "./drawing.js";
import { between, closed, open } from "./geometry.js";
import { feetField } from "./step-frame.js";
import { change, isOnTheMap, rectangle, titleOf, work } from "./work.js";

const skipped = new Set();
let wanted = null; // A room that the GM has asked to pin next.

const unpinned = () => work.job.rooms.map(([key]) => key).filter((key) => !work.sketch.pins.has(key) && !skipped.has(key));

// The next room of the key, or else the key after the latest: 8 after 7, B3 after B2, and D after C.
export function nextKey() {
  const { pins } = work.sketch;
  if (wanted && !pins.has(wanted)) return wanted;
  if (unpinned().length) return unpinned()[0];
  const used = new Set([...pins.keys(), ...work.job.taken, ...work.job.rooms.map(([key]) => key)]);
  let key = [...pins.keys()].at(-1) ?? "0";
  do {
    const [, stem, number] = key.match(/^(.*?)(\d+)$/) ?? [];
    if (number) key = `${stem}${Number(number) + 1}`;
    else key = /^[A-Ya-y]$/.test(key) ? String.fromCharCode(key.charCodeAt(0) + 1) : "1";
  } while (used.has(key));
  return key;
}

export function want(key) {
  if (work.sketch.pins.has(key)) {
    work.selected = key;
  } else {
    wanted = key;
    skipped.delete(key);
  }
  work.onChange();
}

function skip() {
  skipped.add(nextKey());
  wanted = null;
  work.onChange();
}

export function removeSelected() {
  const key = work.selected;
  if (!key) return;
  work.selected = null;
  change((sketch) => {
    sketch.pins.delete(key);
    sketch.by_hand = sketch.by_hand.filter((each) => each !== key);
    sketch.strokes = sketch.strokes.filter((stroke) => stroke.room !== key);
    sketch.lines = sketch.lines.filter((line) => !(line.path && line.rooms.includes(key)));
  });
}

function pin(point, shape) {
  if (!isOnTheMap(point)) return;
  const key = (work.selected = nextKey());
  wanted = null;
  change((sketch) => {
    sketch.pins.set(key, point);
    if (shape) {
      sketch.by_hand.push(key);
      sketch.strokes.push({ points: shape, room: key });
    }
  });
}

const isKeyDone = () => work.job.rooms.length > 0 && !unpinned().length && !wanted;

export const roomsStep = {
  name: "rooms",
  title: "Rooms",
  prompt() {
    if (isKeyDone()) return ["Every room of the key is on the map"];
    return [work.job.onPaper ? "Drag out " : "Click in ", html("strong", {}, titleOf(nextKey()))];
  },
  hint() {
    if (isKeyDone()) return `Go on to the next step, or add a room that the key lacks as room ${nextKey()}.`;
    if (work.job.onPaper) return "From corner to corner. Corridors and doors come in the step for exits.";
    return "Its floor fills with colour. Drag a pin to move it, or drag a rectangle to draw a room yourself.";
  },
  options: () => [
    html("label", {}, "Next room", html("input", {
      value: nextKey(), maxlength: 20, onchange: ({ target }) => target.value.trim() && want(target.value.trim()),
    })),
    unpinned().includes(nextKey()) && button("Not on this map", skip),
    work.selected && button(`Remove pin ${work.selected}`, removeSelected),
    ...(work.job.onPaper ? [gap(), feetField()] : []),
  ],
  clicked(point, on) {
    if (on.pin) want(on.pin);
    else if (work.job.onPaper) tell("Hold the button down, and drag from one corner of the room to the other.");
    else pin(point);
  },
  dragging: (trail, on) => (on.pin ? preview(open([trail[0], trail.at(-1)]), "trail") : preview(closed([rectangle(trail)]))),
  dragged(trail, on) {
    const shape = rectangle(trail);
    if (!on.pin) pin(between(shape[0], shape[2], 0.5), shape);
    else if (isOnTheMap(trail.at(-1))) change((sketch) => sketch.pins.set((work.selected = on.pin), trail.at(-1)));
  },
};
