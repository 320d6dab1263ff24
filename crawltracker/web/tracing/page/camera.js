// Which part of the picture is in view, and how large.

import { byId } from "./dom.js";
import { bounds } from "./geometry.js";
import { frame, onPicture, upright, work } from "./work.js";

const MARGIN = 22;

export const camera = { x: 0, y: 0, scale: 1, fitted: 1, onMove() {} };

export function toScreen(point) {
  const [x, y] = upright(point);
  return [x * camera.scale + camera.x, y * camera.scale + camera.y];
}

export function inView(event) {
  const box = byId("map").getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

export function pointOf(event) {
  const [x, y] = inView(event);
  return onPicture([(x - camera.x) / camera.scale, (y - camera.y) / camera.scale]);
}

export function pan(across, down) {
  camera.x += across;
  camera.y += down;
  byId("world").setAttribute("transform", `translate(${camera.x} ${camera.y}) scale(${camera.scale}) rotate(${work.sketch.turn})`);
  camera.onMove();
}

export function fit() {
  const { width, height } = byId("map").getBoundingClientRect();
  const [[west, north], [east, south]] = bounds(frame().map(upright));
  camera.scale = camera.fitted = Math.min((width - 2 * MARGIN) / (east - west), (height - 2 * MARGIN) / (south - north));
  camera.x = (width - (west + east) * camera.scale) / 2;
  camera.y = (height - (north + south) * camera.scale) / 2;
  pan(0, 0);
}

// The place on the screen stays where it is.
export function zoom(factor, place) {
  const { width, height } = byId("map").getBoundingClientRect();
  const [x, y] = place ?? [width / 2, height / 2];
  const scale = Math.min(Math.max(camera.scale * factor, camera.fitted / 2), camera.fitted * 16);
  const growth = scale / camera.scale - 1;
  camera.scale = scale;
  pan((camera.x - x) * growth, (camera.y - y) * growth);
}
