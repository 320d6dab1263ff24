// A picture for where there is no map: a town, the road, a camp far away, or a dungeon's gate.

import { svg } from "./dom.js";

const FAR_HILLS = "M0 58L14 47 24 52 41 36 55 49 64 44 80 56 97 43 106 48 122 33 139 50 148 45 160 53V90H0Z";
const NEAR_HILLS = "M0 66Q22 56 46 64T96 63T160 62V90H0Z";
const GROUND = "M0 78Q40 73 80 76T160 75V90H0Z";
const STARS = [[18, 30], [33, 21], [47, 28], [61, 17], [72, 27], [90, 20], [128, 18], [141, 29], [150, 20], [52, 8], [104, 9]];

const pine = ([x, y, size]) => `M${x} ${y}m0 ${-size}l${size / 3.4} ${size}h${-size / 1.7}z`;
const house = ([x, width, height]) => `M${x} 79v${-height}h-1l${width / 2 + 1} ${-width / 1.7}l${width / 2 + 1} ${width / 1.7}h-1v${height}z`;
const pane = ([x, y]) => `M${x} ${y}h1.3v2h-1.3z`;
const PINES = [[12, 79, 19], [20, 78, 13], [28, 78, 16], [134, 78, 14], [143, 79, 21], [151, 78, 15]].map(pine).join("");

const SCENES = {
  town: [
    ["dark", [[38, 10, 10], [49, 9, 15], [59, 12, 11], [86, 11, 16], [98, 9, 11], [108, 12, 13]].map(house).join("")],
    ["dark", "M73 79V52h-1l6.5-17 6.5 17h-1v27zM66 65h2v-8h-2zM116 64h2v-8h-2z"],
    ["lamp", [[42, 71], [51, 66], [54.5, 71], [62, 70], [66.5, 70], [77.8, 54], [89, 65], [93, 70], [102, 70], [111, 68], [116, 68]].map(pane).join("")],
    ["lamp", "M76.5 76v-4a2 2 0 0 1 4 0v4z"],
  ],
  road: [
    ["way", "M52 90Q92 76 76 70T88 62.5h1Q72 66 86 70T92 90Z"],
    ["dark", "M104 79V63h1.2v16zM100 64.5h9l2 1.5-2 1.5h-9z"],
  ],
  afar: [
    ["dark", "M54 78l12-16-1.5-2.5h1l1 1.7 1-1.7h1L67 62l13 16z"],
    ["lamp", "M63.5 75l3-8 3 8zM91 76c-3-1-2.5-4-1-5.5c0 1 .5 1.5 1 1.5c0-2 .5-3 1.5-4c0 3 3.5 6 .5 8z"],
  ],
  dungeon: [
    ["dark", "M28 80Q50 66 58 50T84 38T108 54T136 80Z"],
    ["stone", "M68 77V62a13 13 0 0 1 26 0v15h-4V62a9 9 0 0 0-18 0v15z"],
    ["lamp", "M64 62c-2-1-1-3 0-5c1 2 2 4 0 5zM98 62c-2-1-1-3 0-5c1 2 2 4 0 5z"],
  ],
};

export function drawVista(scene) {
  if (!scene) return null;
  const [setting, isDay] = scene;
  const path = ([name, d]) => svg("path", { class: name, d });
  return svg(
    "g",
    { class: isDay ? "day" : "night" },
    svg("linearGradient", { id: "sky", x2: 0, y2: 1 }, svg("stop", { offset: 0, class: "zenith" }), svg("stop", { offset: 0.65, class: "horizon" })),
    svg("rect", { width: 160, height: 90, fill: "url(#sky)" }),
    !isDay && STARS.map(([cx, cy]) => svg("circle", { class: "orb", cx, cy, r: 0.25 })),
    svg("circle", { class: "orb", cx: 103, cy: 33, r: isDay ? 6 : 3.5 }),
    [["far", FAR_HILLS], ["near", NEAR_HILLS], ["dark", GROUND + PINES], ...(SCENES[setting] || [])].map(path),
  );
}
