// The step in which lines between rooms are drawn, removed and given their kind.

import { toScreen } from "./camera.js";
import { button, byId, gap, html, tell } from "./dom.js";
import { KINDS, preview } from "./drawing.js";
import { dense, distance, open, simplified } from "./geometry.js";
import { change, onPicture, roomAt, snapped, upright, work } from "./work.js";

let newKind = "door";

const samePair = (one, other) => one.every((key) => other.includes(key));

// The sketch's own record of a line, if the GM drew it.
const drawnAs = (sketch, line) => sketch.lines.find((each) => each.path && String(each.path) === String(line.path));

function setKind(sketch, line, kind) {
  const drawn = drawnAs(sketch, line);
  if (drawn) {
    drawn.kind = kind;
  } else {
    sketch.lines = sketch.lines.filter((each) => each.path || !samePair(each.rooms, line.rooms));
    sketch.lines.push({ rooms: line.rooms, kind });
  }
}

function remove(sketch, line) {
  const drawn = drawnAs(sketch, line);
  if (drawn) sketch.lines = sketch.lines.filter((each) => each !== drawn);
  else sketch.walls.push(line.rooms);
}

function showMenu(line, point) {
  const menu = byId("menu");
  const item = (label, edit, pressed) => button(label, () => {
    menu.hidden = true;
    change(edit);
  }, pressed);
  menu.replaceChildren(
    html("p", {}, `Between ${line.rooms.join(" and ")}`),
    ...Object.entries(KINDS).map(([kind, [name]]) => item(name, (sketch) => setKind(sketch, line, kind), kind === (line.kind ?? "open"))),
    item("Remove", (sketch) => remove(sketch, line)),
  );
  menu.hidden = false;
  const [x, y] = toScreen(point);
  menu.style.left = `${Math.min(x + 14, menu.parentElement.clientWidth - menu.offsetWidth - 8)}px`;
  menu.style.top = `${Math.max(Math.min(y - 20, menu.parentElement.clientHeight - menu.offsetHeight - 8), 8)}px`;
}

// On graph paper a corridor follows the squares, and turns its corners on the side where the mouse went.
function course(trail) {
  if (!work.job.onPaper) return simplified(trail, work.square / 3);
  const bends = simplified(trail, work.square * 1.2).map((point) => snapped(upright(point), 0.5));
  const astray = (corner) => Math.min(...trail.map((point) => distance(upright(point), corner)));
  const onward = bends.slice(1).flatMap((to, place) => {
    const elbows = [[to[0], bends[place][1]], [bends[place][0], to[1]]];
    return [astray(elbows[0]) <= astray(elbows[1]) ? elbows[0] : elbows[1], to];
  });
  return [bends[0], ...onward].map(onPicture);
}

function draw(trail) {
  const rooms = [roomAt(trail[0]), roomAt(trail.at(-1))];
  if (rooms.includes(null) || rooms[0] === rooms[1]) return tell("Start the line inside one room, and end it inside another.");
  // Only the part from wall to wall is kept.
  const points = dense([trail[0], ...course(trail), trail.at(-1)], work.square / 4);
  const owners = points.map(roomAt);
  const last = owners.indexOf(rooms[1]);
  const path = simplified(points.slice(owners.lastIndexOf(rooms[0], last), last + 1), work.square / 20);
  change((sketch) => sketch.lines.push({ rooms, kind: newKind, path }));
}

const guesses = () => work.lines.filter((line) => line.guessed);

export const exitsStep = {
  name: "exits",
  title: "Exits",
  prompt: () => [work.lines.length ? "Click a line to change it, or drag from room to room" : "Drag from one room to another"],
  hint: () =>
    guesses().length
      ? "Dashed lines are guesses. Players see none until you confirm it or they walk it, so mark the secret doors first, and see that no room's floor runs past one."
      : "Each line is an exit. Click one to make it a locked or secret door, or to remove it.",
  options: () => [
    html("label", {}, "A new line is", html(
      "select",
      { onchange: ({ target }) => (newKind = target.value) },
      ...Object.entries(KINDS).map(([kind, [name]]) => html("option", { value: kind, selected: kind === newKind ? "" : undefined }, name)),
    )),
    guesses().length > 0 && gap(),
    guesses().length > 0 && button(`Confirm all ${guesses().length} guesses`, () =>
      change((sketch) => guesses().forEach((line) => setKind(sketch, line, line.kind ?? "open")))),
  ],
  clicked: (point, on) => on.line && showMenu(work.lines[on.line], point),
  dragging: (trail) => preview(open(course(trail)), "trail"),
  dragged: draw,
};
