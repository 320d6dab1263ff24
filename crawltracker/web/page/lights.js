// Each light as a flame that sinks with its fuel.

import { html, shortened, svg } from "./dom.js";

const FLAME = "M0-34C2-24 11-19 11-9A11 10 0 0 1-11-9C-11-15-8-18-6-22C-5-19-4-18-3-18C-1-23-3-28 0-34Z";
const HEART = "M0-18C1-13 5.5-11 5.5-6A5.5 5.5 0 0 1-5.5-6C-5.5-11-1-13 0-18Z";
const BODIES = {
  torch: [["wood", "M-3 6h6l-1.3 22h-3.4z"], ["iron", "M-7-1h14l-2.5 9h-9z"]],
  lantern: [
    ["glass", "M-12-20h24l2 30h-28z"],
    ["iron", "M-16 10h32v5h-32zM-14-20l9-8h10l9 8z"],
    ["ring", "M-6-28a6 7 0 1 1 12 0"],
  ],
  candle: [["wax", "M-5 1h10v21h-10z"], ["iron", "M-13 22h26l-3 4h-20z"]],
};
const FLAME_SIZES = { torch: 1.05, lantern: 0.72, candle: 0.6 };
const MOST_LIGHTS = 6;

function picture(light) {
  const kind = Object.keys(BODIES).includes(light.kind) ? light.kind : "torch";
  const size = FLAME_SIZES[kind] * (0.4 + 0.6 * light.strength);
  const flame = svg("g", { class: "flame" }, svg("path", { d: FLAME }), svg("path", { class: "heart", d: HEART }));
  return svg(
    "svg",
    { viewBox: "-20 -40 40 70", "aria-hidden": "true" },
    light.lit && svg("g", { transform: `translate(0 ${kind === "lantern" ? 8 : 0}) scale(${size})` }, flame),
    BODIES[kind].map(([material, d]) => svg("path", { class: material, d })),
  );
}

function condition(light) {
  if (!light.lit) return "out";
  if (light.kind === "magical") return "magical";
  return light.strength <= 0.5 ? "low" : "lit";
}

export function drawLights(lights) {
  const items = lights.map((light) => {
    const fuel = `${light.kind} · ${light.lit ? light.fuel : "unlit"}`;
    const words = html("div", html("b", light.holder || "On the floor"), " ", html("span", fuel));
    const item = html(`li.${condition(light)}`, html("i", picture(light)), words);
    item.style.setProperty("--strength", light.strength);
    return item;
  });
  return shortened("lights", items, MOST_LIGHTS);
}
