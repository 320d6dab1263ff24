// The map: drawing what the party knows, lighting it, and keeping the party in view.

import { Camera } from "./camera.js";
import { ask } from "./connection.js";
import { byId, fill, svg } from "./dom.js";
import { drawHexes } from "./hexes.js";
import { drawPlan, drawRooms } from "./dungeon.js";

const DRAWERS = { plan: drawPlan, rooms: drawRooms, hexes: drawHexes };
const STAR = "M0-.32L.08-.08.32 0 .08.08 0 .32-.08.08-.32 0-.08-.08Z";
const HATCHING =
  "M.05.1h.5M.05.3h.5M.05.5h.5M.7.05v.5M.9.05v.5M1.1.05v.5M.1.65v.5M.3.65v.5M.5.65v.5M.65.7h.5M.65.9h.5M.65 1.1h.5";
const SPANS = { nearest: 13, farthest: 24 }; // Within which the camera chooses for itself.

const element = byId("map");
const camera = new Camera(element, taken);
let view = null;
let drawnFrom = "";
let picture = null;
let following = true;
let chosenSpan = null; // Once the viewer has zoomed.
let hasWhole = false;

function gradient(id, attributes, stops) {
  const drawn = stops.map(([offset, name]) => svg("stop", { offset, class: name }));
  return svg("radialGradient", { id, ...attributes }, drawn);
}

function definitions([cx, cy], r) {
  const about = { gradientUnits: "userSpaceOnUse", cx, cy, r };
  const tile = (id, size, d) =>
    svg("pattern", { id, width: size, height: size, patternUnits: "userSpaceOnUse" }, svg("path", { class: id, d }));
  return svg(
    "defs",
    {},
    gradient("torchlight", about, [[0, "bright"], [0.3, "warm"], [0.68, "fading"], [1, "remembered"]]),
    gradient("glow", {}, [[0, "glow"], [0.45, "half-glow"], [1, "no-glow"]]),
    gradient("mist", {}, [[0, "mist"], [1, "no-mist"]]),
    tile("grid", 1, "M0 0H1V1H0Z"),
    tile("hatch", 1.2, HATCHING),
  );
}

function draw(data) {
  picture = DRAWERS[data.kind](data);
  const strength = Math.max(0, ...view.lights.filter((light) => light.lit).map((light) => light.strength));
  const reach = data.kind === "hexes" ? 9 : 4.5 + 5.5 * (strength || 1);
  const [cx, cy] = picture.party;
  fill(
    element,
    definitions(picture.party, reach),
    svg("circle", { class: "halo", cx, cy, r: reach * 1.25 }),
    picture.layers,
    svg(
      "g",
      { class: "party", transform: `translate(${cx} ${cy})` },
      svg("circle", { class: "ring", r: 0.62 }),
      svg("circle", { r: 0.42 }),
      svg("path", { d: STAR }),
    ),
  );
}

/** All that is known if it fits, and otherwise what is around the party. */
function goal() {
  const [x, y] = picture.party;
  const [west, north, east, south] = picture.bounds;
  const shorter = Math.min(element.clientWidth, element.clientHeight);
  const [wide, tall] = [element.clientWidth / shorter, element.clientHeight / shorter];
  const fitting = Math.max((east - west + 4) / wide, (south - north + 4) / tall, SPANS.nearest);
  const span = chosenSpan || Math.min(fitting, SPANS.farthest, Math.max(SPANS.nearest, shorter / 19));
  const middle = (party, low, high, seen) => {
    const [least, most] = [low - 2 + seen / 2, high + 2 - seen / 2];
    return least >= most ? (low + high) / 2 : Math.min(most, Math.max(least, party));
  };
  return { x: middle(x, west, east, span * wide), y: middle(y, north, south, span * tall), span };
}

async function fetchWhole() {
  if (hasWhole || !view.map.more) return;
  hasWhole = true;
  const askedFor = drawnFrom;
  const whole = await ask("map");
  if (askedFor !== drawnFrom) return;
  if (whole) draw(whole);
  else hasWhole = false;
}

function setFollowing(on) {
  following = on;
  byId("follow").hidden = on && !chosenSpan;
}

function taken(how) {
  if (!view || !view.map) return;
  if (how === "zoom") chosenSpan = camera.span;
  setFollowing(following && how === "zoom");
  fetchWhole();
}

export function showMap(next) {
  const before = view && view.map;
  view = next;
  const key = JSON.stringify([view.map, view.lights.map((light) => light.lit && light.strength)]);
  element.setAttribute("aria-label", `The map. The party is at ${view.place}, ${view.region}.`);
  if (key === drawnFrom) return;
  [drawnFrom, hasWhole] = [key, false];
  byId("controls").hidden = !view.map;
  if (!view.map) return void fill(element);
  const isNewSheet = !before || before.sheet !== view.map.sheet;
  if (isNewSheet) chosenSpan = null;
  if (isNewSheet || String(before.party) !== String(view.map.party)) setFollowing(true);
  draw(view.map);
  if (isNewSheet) camera.jump(goal());
  else if (following) camera.glide(goal());
  if (chosenSpan || !following) fetchWhole();
}

byId("nearer").addEventListener("click", () => camera.zoom(1 / 1.4));
byId("farther").addEventListener("click", () => camera.zoom(1.4));
byId("follow").addEventListener("click", () => {
  chosenSpan = null;
  setFollowing(true);
  camera.glide(goal());
});
addEventListener("resize", () => view && view.map && following && camera.jump(goal()));
