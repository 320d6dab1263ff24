// Light and shade over the map, and the markers of the party's groups.
// The shade is multiplied with what is under it, so it works alike on a drawn plan and on the GM's own picture.

import { lettering, svg } from "./dom.js";
import { pinned } from "./dungeon.js";
import { namesOf } from "./party.js";

const STAR = "M0-.32L.08-.08.32 0 .08.08 0 .32-.08.08-.32 0-.08-.08Z";
const HATCHING =
  "M.05.1h.5M.05.3h.5M.05.5h.5M.7.05v.5M.9.05v.5M1.1.05v.5M.1.65v.5M.3.65v.5M.5.65v.5M.65.7h.5M.65.9h.5M.65 1.1h.5";
const DAYLIGHT = 14; // How far each reaches, in squares.
const DARKNESS = 5.5;
const BEYOND_ANY_VIEW = 6000;

function gradient(id, ...stops) {
  return svg("radialGradient", { id }, stops.map(([offset, name]) => svg("stop", { offset, class: name })));
}

function tile(id, size, d) {
  return svg("pattern", { id, width: size, height: size, patternUnits: "userSpaceOnUse" }, svg("path", { class: id, d }));
}

export function definitions() {
  return svg(
    "defs",
    {},
    gradient("torchlight", [0, "bright"], [0.3, "warm"], [0.65, "fading"], [1, "spent"]),
    gradient("darkness", [0.5, "black"], [1, "no-black"]),
    gradient("glow", [0, "glow"], [0.45, "half-glow"], [1, "no-glow"]),
    gradient("mist", [0, "mist"], [1, "no-mist"]),
    tile("grid", 1, "M0 0H1V1H0Z"),
    tile("hatch", 1.2, HATCHING),
  );
}

/** The groups that stand on this map, each with its place and with how far its light or its darkness reaches. */
export function groupsOn(picture, view) {
  const placed = view.groups.map((group) => {
    const names = group.order.flat();
    const flames = view.lights.filter((light) => light.lit && names.includes(light.holder));
    const strength = flames.length ? Math.max(...flames.map((light) => light.strength)) : 1;
    const light = view.map.kind === "hexes" ? DAYLIGHT : 5 + 5.5 * strength;
    const at = group.acting ? picture.party : picture.rooms.get(group.room);
    return { ...group, at, reach: group.dark ? DARKNESS : light };
  });
  return placed.filter((group) => group.at);
}

function everywhere(name, [x, y]) {
  const side = 2 * BEYOND_ANY_VIEW;
  return svg("rect", { class: name, x: x - BEYOND_ANY_VIEW, y: y - BEYOND_ANY_VIEW, width: side, height: side });
}

/** The ground as their lights show it. */
export function lit(ground, groups) {
  const pool = (name, wider) => ({ at: [cx, cy], reach }) => svg("circle", { class: name, cx, cy, r: reach * wider });
  const [bright, unlit] = [groups.filter((group) => !group.dark), groups.filter((group) => group.dark)];
  return [
    everywhere("bedrock", groups[0].at),
    bright.map(pool("halo", 1.2)),
    ground,
    svg("g", { class: "shade" }, everywhere("", groups[0].at), bright.map(pool("pool", 1)), unlit.map(pool("black-pool", 1))),
  ];
}

export function markers(groups, isSplit) {
  return groups.map((group, place) => {
    // Groups in one room share a marker, and their names are stacked.
    const sharing = groups.slice(0, place).filter((other) => String(other.at) === String(group.at));
    const lines = isSplit ? [group.dark && "in the dark", namesOf(group.order)].filter(Boolean) : [];
    const above = sharing.reduce((rows, other) => rows + (other.dark ? 2 : 1), 0);
    return pinned(
      `party ${group.acting ? "acting" : "waiting"} ${group.dark ? "unlit" : ""}`,
      group.at,
      (group.acting || !sharing.length) && [svg("circle", { class: "ring", r: 0.66 }), svg("circle", { r: 0.47 }), svg("path", { d: STAR })],
      lines.map((line, row) => lettering("names", 0, -1.05 - 0.62 * (above + row), line)),
    );
  });
}
