// The page: its steps, its list of rooms, and the mouse and keys.
// A step says what to do (`prompt`, `hint`, `options`), and may take the mouse (`clicked`, `dragging`, `dragged`).

import { camera, fit, inView, pan, pointOf, zoom } from "./camera.js";
import { byId, html, tell } from "./dom.js";
import { drawFloors, drawSigns, preview } from "./drawing.js";
import { distance } from "./geometry.js";
import { exitsStep } from "./step-exits.js";
import { floorsStep } from "./step-floors.js";
import { frameStep } from "./step-frame.js";
import { marksStep } from "./step-marks.js";
import { playersStep } from "./step-players.js";
import { nextKey, removeSelected, roomsStep, want } from "./step-rooms.js";
import { ask, colourOf, load, work } from "./work.js";

const DRAG = 6; // Pixels that the mouse must move before a click becomes a drag.
const map = byId("map");

let step = roomsStep;
let framing = "";
let press = null;
let isSpaceDown = false;

const steps = () =>
  [frameStep, roomsStep, floorsStep, exitsStep, marksStep, playersStep].filter((each) => !(each.needsAPicture && work.job.onPaper));

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function goTo(chosen) {
  step = chosen;
  byId("menu").hidden = true;
  show();
}

function show() {
  const next = steps()[steps().indexOf(step) + 1];
  map.dataset.step = step.name;
  byId("prompt").replaceChildren(...step.prompt());
  byId("hint").textContent = byId("hint").title = step.hint();
  // A field that is being typed in stays as it is.
  if (!document.activeElement.matches("#options input")) {
    const onward = next && html("button", { class: "main", onclick: () => goTo(next) }, `${next.title} →`);
    byId("options").replaceChildren(...[...step.options(), onward].filter(Boolean));
  }
  byId("steps").replaceChildren(...steps().map((each, place) =>
    html("button", { onclick: () => goTo(each), "aria-pressed": each === step }, html("b", {}, `${place + 1}`), each.title)));
  byId("undo").disabled = !work.canUndo;
  byId("redo").disabled = !work.canRedo;
  byId("done").disabled = !work.sketch.pins.size;
  byId("tally").textContent = `${counted(work.sketch.pins.size, "room")} · ${counted(work.lines.length, "exit")}`;
  showRooms();
  showMap();
}

function showRooms() {
  const { pins } = work.sketch;
  const names = new Map(work.job.rooms);
  const joined = new Set(work.lines.flatMap((line) => line.rooms));
  const current = step === roomsStep ? nextKey() : work.selected;
  const rows = [...new Set([...names.keys(), ...pins.keys()])].map((key) => {
    const choose = () => {
      if (!pins.has(key)) step = roomsStep;
      want(key);
    };
    const warning = step === exitsStep && pins.has(key) && !joined.has(key) && html("i", {}, "no exit");
    const attributes = { onclick: choose, class: pins.has(key) ? "pinned" : "", colour: colourOf(key), "aria-pressed": key === current };
    return html("li", {}, html("button", attributes, html("b", {}, key), html("span", {}, names.get(key) || `Room ${key}`), warning));
  });
  byId("rooms").replaceChildren(...rows);
  byId("rooms").querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
}

function showMap() {
  const source = step === playersStep && work.playersVersion ? `players-version?${work.playersVersion}` : "picture";
  if (!work.job.onPaper && byId("picture").getAttribute("href") !== source) byId("picture").setAttribute("href", source);
  drawFloors();
  const before = framing;
  framing = JSON.stringify([work.sketch.turn, work.sketch.crop]);
  if (framing === before) drawSigns();
  else fit();
}

map.addEventListener("pointerdown", (event) => {
  document.activeElement.blur();
  const on = { ...event.target.closest("[data-pin], [data-line], [data-mark]")?.dataset };
  press = { start: inView(event), trail: [pointOf(event)], on, pans: event.button !== 0 || isSpaceDown, isDrag: false };
  byId("menu").hidden = true;
  map.setPointerCapture(event.pointerId);
});

map.addEventListener("pointermove", (event) => {
  if (!press) return;
  const place = inView(event);
  if (press.pans) {
    pan(place[0] - press.start[0], place[1] - press.start[1]);
    press.start = place;
    return;
  }
  press.trail.push(pointOf(event));
  press.isDrag ||= distance(place, press.start) > DRAG;
  if (press.isDrag) step.dragging?.(press.trail, press.on);
});

map.addEventListener("pointerup", () => {
  const ended = press;
  dropPress();
  if (!ended || ended.pans) return;
  if (ended.isDrag) step.dragged?.(ended.trail, ended.on);
  else step.clicked?.(ended.trail[0], ended.on);
});

function dropPress() {
  press = null;
  preview();
}

map.addEventListener("pointercancel", dropPress);
map.addEventListener("contextmenu", (event) => event.preventDefault());
map.addEventListener("wheel", (event) => {
  event.preventDefault();
  // A pinch on a trackpad comes as small steps with Ctrl held.
  zoom(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) * (event.ctrlKey ? 0.01 : 0.002)), inView(event));
}, { passive: false });

function holdSpace(isDown) {
  isSpaceDown = isDown;
  map.classList.toggle("panning", isDown);
}

addEventListener("keyup", (event) => event.key === " " && holdSpace(false));
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (event.target.matches("input, select")) {
    if (key === "enter") event.target.blur();
  } else if (event.ctrlKey || event.metaKey) {
    if (key === "z" || key === "y") ask(key === "y" || event.shiftKey ? "redo" : "undo");
  } else if (key === " ") {
    holdSpace(true);
  } else if (key === "escape") {
    dropPress();
    byId("menu").hidden = true;
  } else if ((key === "delete" || key === "backspace") && step === roomsStep) {
    removeSelected();
  } else if (steps()[key - 1]) {
    goTo(steps()[key - 1]);
  }
});

function end(title, text) {
  const [heading, paragraph] = byId("end").children;
  heading.textContent = title;
  paragraph.textContent = text;
  byId("end").hidden = false;
}

const BUTTONS = {
  undo: () => ask("undo"),
  redo: () => ask("redo"),
  "zoom-in": () => zoom(1.4),
  "zoom-out": () => zoom(1 / 1.4),
  "zoom-fit": fit,
  done: async () => (await ask("done")) && end(`${work.job.dungeon} has its map`, "Close this tab, and go back to crawltracker."),
  later: async () => (await ask("later")) && end("Your clicks are kept", "Trace the same map again to carry on. You can close this tab."),
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);

work.onChange = show;
work.onEnd = end;
camera.onMove = drawSigns;
await load();
addEventListener("resize", fit);

const { dungeon, level, size, onPaper, replacesAPlan } = work.job;
document.title = `${onPaper ? "Draw" : "Trace"} ${dungeon}`;
byId("dungeon").textContent = dungeon;
byId("level").textContent = `Level ${level}`;
byId("picture").setAttribute("width", size[0]);
byId("picture").setAttribute("height", size[1]);
map.classList.toggle("paper", onPaper);
if (work.resumed) tell("Your earlier clicks are back. Undo takes them all away.");
else if (replacesAPlan) tell(`Level ${level} has a floor plan already. Done will put this one in its place.`);
