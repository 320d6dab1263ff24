// Drawing the trace. Floors lie on the picture and grow with it. Pins, lines and marks keep their size on the screen.

import { toScreen } from "./camera.js";
import { byId, svg } from "./dom.js";
import { bounds, closed, dense, distance, open } from "./geometry.js";
import { colourOf, frame, onPicture, upright, work } from "./work.js";

// Each kind of exit, with its name and its sign.
export const KINDS = {
  open: ["Open way", ""], door: ["Door", "D"], locked: ["Locked door", "L"], stuck: ["Stuck door", "X"],
  secret: ["Secret door", "S"], stairs: ["Stairs", "≡"], impassable: ["Impassable", "!"],
};
export const MARKS = { way_in: "Way in", up: "Stairs up", down: "Stairs down" };

export function drawFloors() {
  const edge = closed([frame()]);
  byId("crop-path").setAttribute("d", edge);
  byId("paper").setAttribute("d", work.job.onPaper ? edge : "");
  byId("grid").setAttribute("d", work.sketch.grid ? gridLines(work.sketch.grid) : "");
  const dug = work.job.onPaper ? work.lines : [];
  byId("floors").replaceChildren(
    ...dug.map((line) => svg("path", { class: "dug", d: open(line.path), "stroke-width": work.square })),
    svg("path", { class: "corridor", d: closed(work.corridors) }),
    ...[...work.outlines].filter(([key]) => work.sketch.pins.has(key)).map(([key, rings]) =>
      svg("path", { class: classes("floor", key), d: closed(rings), colour: colourOf(key), "data-room": key }),
    ),
  );
}

const classes = (name, key) => (key === work.selected ? `${name} selected` : name);

function gridLines({ size, corner = [0, 0] }) {
  const [low, high] = bounds(frame().map(upright));
  let path = "";
  for (const axis of [0, 1]) {
    const start = upright(corner)[axis];
    for (let at = start + Math.ceil((low[axis] - start) / size) * size; at <= high[axis]; at += size) {
      path += open([low.with(axis, at), high.with(axis, at)].map(onPicture));
    }
  }
  return path;
}

export function drawSigns() {
  const { pins, marks } = work.sketch;
  const taken = [...pins.values()].map(toScreen);
  const lines = work.lines.map((line, place) => line.rooms.every((key) => pins.has(key)) && drawnLine(line, place, taken));
  byId("signs").replaceChildren(
    ...lines.filter(Boolean).flatMap(([way]) => way),
    ...lines.filter(Boolean).flatMap(([, badge]) => badge),
    ...marks.map((mark, place) => label(MARKS[mark.kind], mark.at, { class: "mark", "data-mark": place })),
    ...[...pins].map(([key, at]) => label(key, at, { class: classes("pin", key), colour: colourOf(key), "data-pin": key })),
  );
}

function label(text, at, attributes) {
  const width = Math.max(24, text.length * 7.5 + 12);
  const plate = svg("rect", { x: -width / 2, y: -12, width, height: 24, rx: 12 });
  return svg("g", { ...attributes, transform: `translate(${toScreen(at)})` }, plate, svg("text", {}, text));
}

// The line, and apart from it its badge, which must lie over all the lines.
function drawnLine({ rooms, kind = "open", path, door, guessed }, place, taken) {
  const points = path.map(toScreen);
  const [first, last] = rooms.map((key) => toScreen(work.sketch.pins.get(key)));
  const spot = freeSpot(points, door && toScreen(door), taken);
  const attributes = { class: guessed ? "line guessed" : "line", "data-kind": kind, "data-line": place };
  const legs = svg("path", { class: "legs", d: open([first, points[0]]) + open([points.at(-1), last]) });
  const layers = ["casing", "way", "reach"].map((name) => svg("path", { class: name, d: open(points) }));
  const sign = KINDS[kind][1] || (guessed ? "?" : "");
  return [
    svg("g", attributes, legs, ...layers),
    svg("g", { ...attributes, transform: `translate(${spot})` }, svg("circle", { r: sign ? 9 : 6 }), svg("text", {}, sign)),
  ];
}

// Lines share corridors, so each badge goes as near to its door or its middle as the others leave room.
function freeSpot(points, door, taken) {
  const along = dense(points, 6);
  const wanted = door ?? along[along.length >> 1];
  const choices = [wanted, ...along.toSorted((one, other) => distance(one, wanted) - distance(other, wanted))];
  const spot = choices.find((choice) => taken.every((other) => distance(choice, other) > 20)) ?? wanted;
  taken.push(spot);
  return spot;
}

// What a drag would do, while the button is down.
export function preview(path = "", style = "", width = 0) {
  const gesture = byId("gesture");
  gesture.setAttribute("d", path);
  gesture.setAttribute("class", style);
  gesture.style.strokeWidth = width || "";
}
