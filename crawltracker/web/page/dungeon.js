// A dungeon's level: its floor plan, or its rooms and the links between them. Lengths are in squares.

import { drawArt } from "./art.js";
import { lettering, svg } from "./dom.js";

const SIDES = [[0, -1], [1, 0], [0, 1], [-1, 0]];
const COMPASS = { n: [0, -1], ne: [1, -1], e: [1, 0], se: [1, 1], s: [0, 1], sw: [-1, 1], w: [-1, 0], nw: [-1, -1] };
const ROOM = { across: 5.5, down: 4.5, width: 3.8, height: 2.8 }; // On a map of rooms and links.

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

function mark(feature, x, y, degrees) {
  const turn = UPRIGHT.includes(feature) ? 0 : degrees;
  const shapes = (MARKS[feature] || []).map(([name, d]) => path(name, d));
  return shapes.length > 0 && svg("g", { transform: `translate(${x} ${y}) rotate(${turn})` }, shapes);
}

/** Where the map ends because they have not looked further. */
function fog(x, y) {
  return [svg("circle", { class: "fog", cx: x, cy: y, r: 1.25 }), lettering("unknown", x, y, "?")];
}

function label(room, [x, y], [partyX, partyY]) {
  const isHere = x === partyX && y === partyY;
  const name = room.name.length > 22 ? `${room.name.slice(0, 21)}…` : room.name;
  return svg(
    "g",
    { class: `room ${room.state}` },
    !isHere && [svg("circle", { class: "badge", cx: x, cy: y, r: 0.46 }), lettering("key", x, y, room.key)],
    name && lettering("name", x, y + 1, name),
    room.others.length > 0 && lettering("others", x, y - 0.9, room.others.slice(0, 3).join(", ")),
  );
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
  const layers = [
    art && drawArt(art, party, sheet),
    path("rock", walls.join("")),
    fogs,
    path("floor", floor),
    path("water", area(plain.filter((run) => run[3].endsWith("water")))),
    path("squares", floor),
    path("wall", walls.join("")),
    marks,
    rooms.map((room) => label(room, [room.x, room.y], party)),
  ];
  return { layers, party, bounds: boundsOf(runs.flatMap(([x, y, length]) => [[x, y], [x + length, y + 1]])) };
}

/** The point that lies so many squares outside a room, in this direction from its middle. */
function pastTheWall([x, y], [east, south], squares) {
  const toTheWall = Math.min(ROOM.width / 2 / Math.abs(east), ROOM.height / 2 / Math.abs(south));
  const share = toTheWall + squares / Math.hypot(east, south);
  return [x + east * share, y + south * share];
}

export function drawRooms({ rooms, party }) {
  const middle = ([x, y]) => [x * ROOM.across, y * ROOM.down];
  const [boxes, passages, far, marks, fogs, corners] = [[], [], [], [], [], []];
  for (const room of rooms) {
    const [x, y] = middle([room.x, room.y]);
    boxes.push(`M${x - ROOM.width / 2} ${y - ROOM.height / 2}h${ROOM.width}v${ROOM.height}h${-ROOM.width}z`);
    corners.push([x - ROOM.across / 2, y - ROOM.down / 2], [x + ROOM.across / 2, y + ROOM.down / 2]);
    for (const [direction, kind, beyond] of room.exits) {
      const way = beyond ? [beyond[0] - room.x, beyond[1] - room.y] : COMPASS[direction];
      if (direction === "up") marks.push(mark("up", x + 1.3, y - 0.75, 0));
      if (direction === "down") marks.push(mark("down", x - 1.3, y - 0.75, 0));
      if (!way || !(way[0] || way[1])) continue;
      const [east, south] = middle(way);
      if (Math.max(Math.abs(way[0]), Math.abs(way[1])) > 1) {
        far.push(`M${x} ${y}l${east} ${south}`);
        continue;
      }
      const out = (squares) => pastTheWall([x, y], [east, south], squares);
      passages.push(beyond ? `M${x} ${y}l${east} ${south}` : `M${x} ${y}L${out(0.5)}`);
      if (!beyond) fogs.push(fog(...out(1)));
      marks.push(mark(kind, ...out(0.1), (Math.atan2(south, east) * 180) / Math.PI));
    }
  }
  const [floor, ways] = [boxes.join(""), passages.join("")];
  const layers = [
    path("far", far.join("")),
    path("rock", floor + ways),
    fogs,
    path("passage-wall", ways),
    path("wall wide", floor),
    path("passage", ways),
    path("floor", floor),
    marks,
    rooms.map((room) => label(room, middle([room.x, room.y]), middle(party))),
  ];
  return { layers, party: middle(party), bounds: boundsOf(corners) };
}
