// The map: drawing what the party knows, and keeping all of its groups in view.

import { distrustArt } from "./art.js";
import { Camera } from "./camera.js";
import { ask } from "./connection.js";
import { byId, fill, same } from "./dom.js";
import { boundsOf, drawPlan, drawRooms } from "./dungeon.js";
import { drawHexes } from "./hexes.js";
import { definitions, groupsOn, lit, markers } from "./torchlight.js";

const DRAWERS = { plan: drawPlan, rooms: drawRooms, hexes: drawHexes };
const SPANS = { nearest: 11, farthest: 24 }; // Within which the camera chooses for itself.
const SMALLEST_SQUARE = 1.45; // In the height of the map's letters.
const MARGIN = 1.5; // Squares of rock around the map.
const ROOM_FOR_NAMES = { across: 9, down: 5.5 }; // Around the groups of a split party, in the height of the letters.

const element = byId("map");
const camera = new Camera(element, taken);
let view = null;
let drawn = null; // What the picture was drawn from.
let isInDoubt = false; // The connection has been lost since then.
let picture = null;
let groups = [];
let following = true;
let chosenSpan = null; // Once the viewer has zoomed.
let wholeFor = null; // The view for which the far map was last asked.

function draw(data) {
  const from = [data, view.groups, view.lights.map((light) => light.lit && [light.holder, light.strength])];
  if (same(from, drawn) && !isInDoubt) return;
  isInDoubt = false;
  const before = drawn && drawn[0];
  drawn = from;
  picture = DRAWERS[data.kind](data);
  groups = groupsOn(picture, view);
  camera.pivot = picture.party;
  fill(element, definitions(), lit(picture.ground, groups), picture.labels, markers(groups, view.groups.length > 1));
  const isNewSheet = !before || before.sheet !== data.sheet;
  if (isNewSheet) chosenSpan = null;
  if (isNewSheet || !same(before.party, data.party)) setFollowing(true);
  if (isNewSheet) camera.jump(goal());
  else if (following) camera.glide(goal());
}

/** All that is known if it fits, and otherwise what is around the party. Every group is always in it. */
function goal() {
  const pixels = [element.clientWidth || 1, element.clientHeight || 1];
  const [shorter, letter] = [Math.min(...pixels), parseFloat(getComputedStyle(element).fontSize)];
  const places = boundsOf(chosenSpan ? [picture.party] : groups.map((group) => group.at));
  const free = [ROOM_FOR_NAMES.across, ROOM_FOR_NAMES.down].map((room, axis) => Math.max(pixels[axis] - room * letter, pixels[axis] / 3));
  const toFit = (bounds, margin, room) =>
    Math.max(...[0, 1].map((axis) => ((bounds[axis + 2] - bounds[axis] + 2 * margin) * shorter) / room[axis]));
  const legible = Math.min(toFit(picture.bounds, MARGIN, pixels), SPANS.farthest, shorter / (SMALLEST_SQUARE * letter));
  const span = chosenSpan || Math.max(SPANS.nearest, legible, toFit(places, 0.5, free));
  const [x, y] = [0, 1].map((axis) => {
    const [seen, kept] = [pixels[axis], free[axis]].map((length) => (span * length) / shorter / 2);
    const [low, high] = [picture.bounds[axis] - MARGIN, picture.bounds[axis + 2] + MARGIN];
    const middle = (places[axis] + places[axis + 2]) / 2;
    const filling = high - low <= 2 * seen ? (low + high) / 2 : within(middle, low + seen, high - seen);
    return within(filling, places[axis + 2] - kept, places[axis] + kept);
  });
  return { x, y, span };
}

const within = (value, least, most) => Math.min(most, Math.max(least, value));

/** A view has only what is near the party. The rest is asked for with each view, since any of it may be taken back. */
async function drawWhatIsWanted() {
  const asked = view;
  const wantsWhole = view.map.more && (chosenSpan || !following || view.groups.length > 1);
  if (!wantsWhole || !drawn || drawn[0].sheet !== view.map.sheet) draw(view.map);
  if (!wantsWhole || wholeFor === view) return;
  wholeFor = view;
  const whole = await ask("map");
  if (asked !== view) return;
  if (!whole) wholeFor = null;
  draw(whole && whole.sheet === view.map.sheet ? whole : view.map);
}

function setFollowing(on) {
  following = on;
  byId("follow").hidden = on && !chosenSpan;
}

function taken(how) {
  if (!drawn) return;
  if (how === "zoom") chosenSpan = camera.span;
  setFollowing(following && how === "zoom");
  if (wholeFor !== view) drawWhatIsWanted();
}

export function doubtMap() {
  isInDoubt = true;
  distrustArt();
}

export function forgetMap() {
  [view, drawn] = [null, null];
  element.setAttribute("aria-label", "The map");
  fill(element);
}

export function showMap(next) {
  if (!next.map) return forgetMap();
  view = next;
  element.setAttribute("aria-label", `The map. The party is at ${view.place}, ${view.region}.`);
  drawWhatIsWanted();
}

byId("nearer").addEventListener("click", () => camera.zoom(1 / 1.4));
byId("farther").addEventListener("click", () => camera.zoom(1.4));
byId("follow").addEventListener("click", () => {
  chosenSpan = null;
  setFollowing(true);
  camera.glide(goal());
});
new ResizeObserver(() => drawn && camera.jump(following ? goal() : camera)).observe(byId("chart"));
