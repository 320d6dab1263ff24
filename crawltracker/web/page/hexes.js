// The hexes that the party has been in, with the unknown ones around them.

import { lettering, svg } from "./dom.js";
import { boundsOf, clipped } from "./dungeon.js";

const RADIUS = 2;
const HEIGHT = RADIUS * Math.sqrt(3);
const AROUND = [[0, -1], [1, -0.5], [1, 0.5], [0, 1], [-1, 0.5], [-1, -0.5]];
const TERRAIN = {
  average: "M-1.2.75l-.1-.3M-1.05.75v-.4M-.9.75l.1-.3M.9.75l-.1-.3M1.05.75v-.4M1.2.75l.1-.3",
  difficult: "M-1.35.7l.35-.6.35.6M.65.7l.35-.6.35.6M-.35 1.4l.35-.6.35.6",
  road: "M-1.3 1q.65-.35 1.3 0t1.3 0M-1.15 1.25q.55-.35 1.15 0t1.15 0",
};

const middle = ([x, y]) => [x * RADIUS * 1.5, y * HEIGHT];

function outline(place) {
  const [x, y] = middle(place);
  const [half, rise] = [RADIUS / 2, HEIGHT / 2];
  return `M${x - RADIUS} ${y}l${half} ${-rise}h${RADIUS}l${half} ${rise}l${-half} ${rise}h${-RADIUS}z`;
}

function contents(hex) {
  return svg(
    "g",
    { class: "room", transform: `translate(${middle([hex.x, hex.y])})` },
    hex.going && svg("path", { class: "line", d: TERRAIN[hex.going] }),
    lettering("hex-key", 0, -1.25, hex.key),
    hex.finds > 0 && svg("path", { class: "find", d: "M1.1-.75l.2.3-.2.3-.2-.3z" }),
    hex.dungeon && lettering("name", 0, 1.05, clipped(hex.dungeon, 24)),
  );
}

export function drawHexes({ hexes, trail, party }) {
  const places = hexes.map((hex) => [hex.x, hex.y]);
  const around = places.flatMap(([x, y]) => AROUND.map(([east, south]) => [x + east, y + south]));
  const known = places.map(outline).join("");
  const ground = [
    svg("path", { class: "unseen-hex", d: [...new Set(around.map(outline))].join("") }),
    svg("path", { class: "floor", d: known }),
    svg("path", { class: "line", d: known }),
    svg("path", { class: "trail", d: `M${trail.map(middle).join("L")}` }),
    hexes.map(contents),
  ];
  return { ground, labels: [], rooms: new Map(), party: middle(party), bounds: boundsOf(around.map(middle)) };
}
