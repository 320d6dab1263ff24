// A dungeon's level: its floor plan, or its rooms and the links between them. Lengths are in squares.
// Each gives its `ground`, which torchlight falls on, its `labels`, and the middle of each of its `rooms` by number.

import { drawArt } from "./art.js";
import { lettering, svg } from "./dom.js";

const SIDES = [[0, -1], [1, 0], [0, 1], [-1, 0]];
const COMPASS = { n: [0, -1], ne: [1, -1], e: [1, 0], se: [1, 1], s: [0, 1], sw: [-1, 1], w: [-1, 0], nw: [-1, -1] };
const ROOM = { across: 5.5, down: 4.5, width: 3.8, height: 2.8 }; // On a map of rooms and links.
const NAME_WIDTH = 14;

// Each mark is a class and a path about the middle of a square, for a passage that runs east and west.
const POSTS = ["solid", "M-.16-.52h.32v.2h-.32zM-.16.32h.32v.2h-.32z"];
const DOOR = [POSTS, ["leaf", "M-.13-.34h.26v.68h-.26z"]];
const COLUMN = [["solid", "M.32 0a.18.18 0 1 0 .36 0a.18.18 0 1 0-.36 0"]];
const STAIRS = "M-.3-.36h.6M-.21-.12h.42M-.13.12h.26M-.05.36h.1";
const MARKS = {
  arch: [POSTS],
  door: DOOR,
  locked: DOOR,
  stuck: DOOR,
  barred: DOOR,
  secret: [POSTS, ["leaf secret", "M-.13-.34h.26v.68h-.26z"]],
  portcullis: [["bars", "M0-.36v.73"]],
  steps: [["line", "M-.3-.5v1M0-.5v1M.3-.5v1"]],
  down: [["line", STAIRS]],
  stairs: [["line", STAIRS]],
  up: [["line", "M-.3.36h.6M-.21.12h.42M-.13-.12h.26M-.05-.36h.1"]],
  way_in: [["line", "M-.28.32v-.3a.28.3 0 0 1 .56 0v.3"]],
  column: COLUMN,
  column_in_water: COLUMN,
};
const UPRIGHT = ["up", "down", "stairs", "way_in", "column", "column_in_water"];
const GATES = ["arch", "door", "locked", "stuck", "barred", "secret", "portcullis", "steps", "way_in"];

const path = (name, d) => svg("path", { class: name, d });

function mark(feature, x, y, degrees, size = 1) {
  const turn = UPRIGHT.includes(feature) ? 0 : degrees;
  const shapes = (MARKS[feature] || []).map(([name, d]) => path(name, d));
  return shapes.length > 0 && svg("g", { transform: `translate(${x} ${y}) rotate(${turn}) scale(${size})` }, shapes);
}

/** Where the map ends because they have not looked further. */
function fog(x, y) {
  return pinned("unknown", [x, y], svg("circle", { class: "fog", r: 1 }), lettering("", 0, 0, "?"));
}

/** Marks about a point, which the stylesheet enlarges as the camera draws back. */
export function pinned(name, [x, y], ...marks) {
  return svg("g", { class: name, transform: `translate(${x} ${y})` }, svg("g", { class: "pin" }, marks));
}

export function clipped(words, most) {
  const letters = [...words];
  return letters.length > most ? `${letters.slice(0, most - 1).join("").trim()}…` : words;
}

/** A name in one or two short lines. */
function inLines(name) {
  const space = name.length > NAME_WIDTH ? name.lastIndexOf(" ", NAME_WIDTH) : -1;
  return (space > 0 ? [name.slice(0, space), name.slice(space + 1)] : [name]).map((line) => clipped(line, NAME_WIDTH + 2));
}

function label(room, middle) {
  return pinned(
    `room ${room.state}`,
    middle,
    svg("circle", { class: "badge", r: 0.46 }),
    lettering("key", 0, 0, room.key),
    room.name && inLines(room.name).map((line, row) => lettering("name", 0, 0.95 + 0.56 * row, `${line} `)),
  );
}

function labelled(rooms, middleOf) {
  const labels = rooms.map((room) => label(room, middleOf(room)));
  return { labels, rooms: new Map(rooms.map((room) => [room.key, middleOf(room)])) };
}

export function boundsOf(points) {
  const extreme = (pick, axis) => points.reduce((best, point) => pick(best, point[axis]), points[0][axis]);
  return [extreme(Math.min, 0), extreme(Math.min, 1), extreme(Math.max, 0), extreme(Math.max, 1)];
}

const area = (runs) => runs.map(([x, y, length]) => `M${x} ${y}h${length}v1h${-length}z`).join("");

export function drawPlan({ runs, rooms, party, art, sheet }) {
  const plain = art ? art.plain : runs; // What a picture shows is not drawn again.
  const squaresOf = ([x, y, length, feature]) => Array.from({ length }, (_, step) => [x + step, y, feature]);
  const squares = runs.flatMap(squaresOf);
  const known = new Set(squares.map(([x, y]) => `${x},${y}`));
  const has = (x, y) => known.has(`${x},${y}`);
  const drawn = new Set(plain.flatMap(squaresOf).map(([x, y]) => `${x},${y}`));
  const [walls, marks, fogs] = [[], [], []];
  for (const [x, y, feature] of squares) {
    if (feature === "unexplored") {
      fogs.push(fog(x + 0.5, y + 0.5));
      continue;
    }
    const isDrawn = drawn.has(`${x},${y}`);
    for (const [east, south] of SIDES.filter(([east, south]) => !has(x + east, y + south))) {
      const leadsOn = GATES.includes(feature) && has(x - east, y - south);
      if (!leadsOn && isDrawn) walls.push(`M${x + Math.max(east, 0)} ${y + Math.max(south, 0)}${east ? "v" : "h"}1`);
      if (leadsOn && feature !== "way_in") fogs.push(fog(x + 0.5 + east, y + 0.5 + south));
    }
    if (isDrawn) marks.push(mark(feature, x + 0.5, y + 0.5, has(x - 1, y) || has(x + 1, y) ? 0 : 90));
  }
  const floor = area(plain.filter((run) => run[3] !== "unexplored"));
  const ground = [
    art && drawArt(art, party, sheet),
    path("rock", walls.join("")),
    path("floor", floor),
    path("water", area(plain.filter((run) => run[3].endsWith("water")))),
    path("squares", floor),
    path("wall", walls.join("")),
    marks,
  ];
  const named = labelled(rooms, (room) => [room.x, room.y]);
  const bounds = boundsOf(runs.flatMap(([x, y, length]) => [[x, y], [x + length, y + 1]]));
  return { ground, labels: [fogs, named.labels], rooms: named.rooms, party, bounds };
}

const middleOf = ([x, y]) => [x * ROOM.across, y * ROOM.down];

/** The exits that lie between each two neighbouring places, by the room that they leave. Both rooms share the lanes. */
function links(rooms) {
  const between = new Map();
  for (const room of rooms) {
    for (const [direction, kind, beyond] of room.exits) {
      const way = beyond ? [beyond[0] - room.x, beyond[1] - room.y] : COMPASS[direction];
      if (!way || !(way[0] || way[1])) continue;
      const pair = [[room.x, room.y], [room.x + way[0], room.y + way[1]]].map(String).sort().join(" ");
      if (!between.has(pair)) between.set(pair, new Map());
      const sides = between.get(pair);
      sides.set(room, [...(sides.get(room) || []), { way, kind, isKnown: Boolean(beyond) }]);
    }
  }
  return [...between.values()];
}

/** One exit of an overview, in one of several lanes that run side by side. */
function passage(room, { way, kind, isKnown }, lane, lanes) {
  const [east, south] = middleOf(way);
  const length = Math.hypot(east, south);
  const width = lanes === 1 ? 1 : Math.min(0.8, 1.6 / lanes);
  // The lanes must be counted from the same side in both rooms.
  const aside = ((lane - (lanes - 1) / 2) * width * 1.7 * Math.sign(east || south)) / length;
  const [x, y] = middleOf([room.x, room.y]).map((middle, axis) => middle + aside * (axis ? east : -south));
  const toWall = (half, step, shift) => (step ? (half - shift * Math.sign(step)) / Math.abs(step) : Infinity);
  const inside = Math.min(toWall(ROOM.width / 2, east, -south * aside), toWall(ROOM.height / 2, south, east * aside));
  const out = (squares) => [x + east * (inside + squares / length), y + south * (inside + squares / length)];
  if (Math.max(Math.abs(way[0]), Math.abs(way[1])) > 1) return { far: `M${x} ${y}l${east} ${south}` };
  return {
    width,
    d: isKnown ? `M${x} ${y}l${east} ${south}` : `M${x} ${y}L${out(0.5)}`,
    fog: !isKnown && fog(...out(1)),
    mark: mark(kind, ...out(0.1), (Math.atan2(south, east) * 180) / Math.PI, width),
  };
}

function passages(rooms) {
  const inOrder = (one, other) => other.isKnown - one.isKnown || one.kind.localeCompare(other.kind);
  return links(rooms).flatMap((sides) => {
    const lanes = Math.max(...[...sides.values()].map((exits) => exits.length));
    return [...sides].flatMap(([room, exits]) => exits.sort(inOrder).map((exit, lane) => passage(room, exit, lane, lanes)));
  });
}

/** Stairs, and ways on whose direction nobody has said, are marked inside their room. */
function marksWithin(room) {
  const [x, y] = middleOf([room.x, room.y]);
  return room.exits.map(([direction, , beyond]) => {
    if (direction === "up" || direction === "down") return mark(direction, direction === "up" ? x + 1.3 : x - 1.3, y - 0.75, 0);
    return !direction && !beyond && lettering("hex-key", x + 1.4, y + 0.2, "?");
  });
}

export function drawRooms({ rooms, party }) {
  const middles = rooms.map((room) => middleOf([room.x, room.y]));
  const box = ([x, y]) => `M${x - ROOM.width / 2} ${y - ROOM.height / 2}h${ROOM.width}v${ROOM.height}h${-ROOM.width}z`;
  const [floor, ways] = [middles.map(box).join(""), passages(rooms)];
  const joined = (chosen, part) => chosen.map((way) => way[part] || "").join("");
  const stroked = (name, wider) =>
    [...new Set(ways.map((way) => way.width).filter(Boolean))].map((width) =>
      svg("path", { class: name, "stroke-width": width * wider, d: joined(ways.filter((way) => way.width === width), "d") }),
    );
  const ground = [
    path("far", joined(ways, "far")),
    path("rock", floor + joined(ways, "d")),
    stroked("passage-wall", 1.3),
    path("wall wide", floor),
    stroked("passage", 0.94),
    path("floor", floor),
    ways.map((way) => way.mark),
    rooms.map(marksWithin),
  ];
  const named = labelled(rooms, (room) => middleOf([room.x, room.y]));
  const corners = middles.flatMap(([x, y]) => [-0.5, 0.5].map((half) => [x + half * ROOM.across, y + half * ROOM.down]));
  const labels = [ways.map((way) => way.fog), named.labels];
  return { ground, labels, rooms: named.rooms, party: middleOf(party), bounds: boundsOf(corners) };
}
