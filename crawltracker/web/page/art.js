// The GM's own picture, in tiles that the server has cut. New tiles come in behind a wave of fog that rolls outward.

import { svg, wantsStillness } from "./dom.js";

const LIFT_MS = 1700;
const FADE_MS = 600;
const PUFFS = 14;
const LONGEST_WAIT_MS = 400; // For the slowest of the new tiles, before the fog starts to lift.
const RETRY_MS = 2000;

const stop = (offset, colour, opacity) => svg("stop", { offset, "stop-color": colour, "stop-opacity": opacity });
const settled = svg("g", {});
const root = svg(
  "g",
  { class: "art" },
  svg("radialGradient", { id: "art-wave" }, stop(0.6, "#fff", 1), stop(1, "#fff", 0)),
  svg("radialGradient", { id: "art-puff" }, stop(0, "#b4c0cc", 0.5), stop(0.5, "#b4c0cc", 0.22), stop(1, "#b4c0cc", 0)),
  settled,
);
let tiles = new Map(); // By name, each with its image, its corner, and the earlier images that it is covering.
let last = null; // The sheet that was drawn last, where the party stood, and how much it had seen.
let waves = 0;
let outages = 0;

const pause = (ms) => new Promise((done) => setTimeout(done, ms));

function load(name, x, y, side) {
  const image = svg("image", { x, y, width: side, height: side, href: name });
  const loaded = new Promise((done) => image.addEventListener("load", done));
  image.addEventListener("load", () => image.removeAttribute("visibility"));
  image.addEventListener("error", async () => {
    image.setAttribute("visibility", "hidden");
    await pause(RETRY_MS);
    if (image.isConnected) image.setAttribute("href", name);
  });
  return { image, loaded, x, y, covered: [] };
}

/** Mist that thins and drifts away from where the party came in. */
function puff([x, y], [fromX, fromY], number) {
  const [angle, far] = [number * 2.4, 0.9 * Math.sqrt(number)];
  const [cx, cy] = [x + far * Math.cos(angle), y + far * Math.sin(angle)];
  const away = Math.hypot(cx - fromX, cy - fromY) || 1;
  const at = (drift, size) =>
    `translate(${cx + (drift * (cx - fromX)) / away}px, ${cy + (drift * (cy - fromY)) / away}px) scale(${size})`;
  const circle = svg("circle", { r: 1, fill: "url(#art-puff)", opacity: 0 });
  const frames = [{ transform: at(-0.6, 1.1) }, { opacity: 0.8, offset: 0.25 }, { transform: at(1.6, 2.3) }];
  const timing = { duration: LIFT_MS, delay: Math.min(away * 60, 600), easing: "ease-out" };
  circle.animate(frames, timing).finished.then(() => circle.remove());
  return circle;
}

const whenLoaded = (arriving) => Promise.race([Promise.all(arriving.map((tile) => tile.loaded)), pause(LONGEST_WAIT_MS)]);

async function swap(arriving) {
  settled.append(...arriving.map((tile) => tile.image));
  await whenLoaded(arriving);
  for (const image of arriving.flatMap((tile) => tile.covered)) image.remove();
}

async function lift(arriving, side, from, party) {
  const id = `art-mask-${waves++}`;
  const wave = svg("circle", { r: 1, fill: "url(#art-wave)", transform: "scale(0)" });
  const group = svg("g", { mask: `url(#${id})` }, svg("mask", { id }, wave), arriving.map((tile) => tile.image));
  root.append(group);
  await whenLoaded(arriving);
  const middles = arriving.map(({ x, y }) => Math.hypot(x + side / 2 - from[0], y + side / 2 - from[1]));
  const at = (size) => ({ transform: `translate(${from[0]}px, ${from[1]}px) scale(${size})` });
  const timing = { duration: LIFT_MS, easing: "cubic-bezier(.3, .3, .9, .5)", fill: "forwards" };
  root.append(...Array.from({ length: PUFFS }, (_, number) => puff(party, from, number)));
  await wave.animate([at(1), at((Math.max(...middles) + side * 0.7) / 0.6)], timing).finished;
  settled.append(...group.querySelectorAll("image"));
  group.remove();
  for (const image of arriving.flatMap((tile) => tile.covered)) {
    image.animate([{ opacity: 0 }], FADE_MS).finished.then(() => image.remove());
  }
}

/** A server that has been restarted may have another picture under the same names, so every tile is loaded afresh. */
export function distrustArt() {
  outages += 1;
}

/** Gives the same element each time, so that a redrawn map does not load its tiles again. */
export function drawArt({ tiles: listed, side, seen }, party, sheet) {
  const [before, earlier] = [tiles, last && last.sheet === sheet ? last : null];
  const named = listed.map(([x, y, name]) => [x, y, `${name}?${outages}`]);
  tiles = new Map(named.map(([x, y, name]) => [name, before.get(name) || load(name, x, y, side)]));
  last = { sheet, party, seen };
  const arriving = [...tiles].filter(([name]) => !before.has(name)).map(([, tile]) => tile);
  for (const [, gone] of [...before].filter(([name]) => !tiles.has(name))) {
    // An old tile stays under its successor until that has loaded, so that the map does not flash.
    const images = [gone.image, ...gone.covered].filter((image) => image.parentNode);
    const successor = earlier && arriving.find((tile) => tile.x === gone.x && tile.y === gone.y);
    if (successor) successor.covered = images;
    else for (const image of images) image.remove();
  }
  const seesMore = !earlier || seen > earlier.seen;
  if (seesMore && arriving.length > 0 && !wantsStillness() && !document.hidden) {
    lift(arriving, side, (earlier || last).party, party);
  } else {
    swap(arriving);
  }
  return root;
}
