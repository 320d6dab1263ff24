// The step in which floor is added or cut away, with a rectangle or a brush.

import { camera } from "./camera.js";
import { button, gap, html, tell } from "./dom.js";
import { preview } from "./drawing.js";
import { closed, open, simplified } from "./geometry.js";
import { change, rectangle, roomAt, titleOf, work } from "./work.js";

const tool = { makes: "room", isBrush: false, squares: 1 };

function choice(label, name, value) {
  const choose = () => {
    tool[name] = value;
    work.onChange();
  };
  return button(label, choose, tool[name] === value);
}

function stroke(trail) {
  const room = tool.makes === "room" ? (roomAt(trail[0]) ?? work.selected) : "";
  if (room === null) return tell("Start the drag inside the room that is to grow.");
  work.selected = room || work.selected;
  const shape = tool.isBrush
    ? { points: simplified(trail, 1 / camera.scale), width: tool.squares * work.square }
    : { points: rectangle(trail) };
  change((sketch) => sketch.strokes.push({ ...shape, room, cuts: tool.makes === "rock" }));
}

export const floorsStep = {
  name: "floors",
  title: "Mend the floors",
  prompt: () => [{ room: "Drag from a room over floor that it lacks", corridor: "Drag over a corridor", rock: "Drag over what is not floor" }[tool.makes]],
  hint() {
    if (tool.makes === "rock") return "It becomes rock. A thin stroke makes a wall.";
    if (tool.makes === "corridor") return "Rooms that it joins get an exit. Use it too where a room has run into its corridor.";
    const other = work.selected ? ` A drag that starts elsewhere adds to ${titleOf(work.selected)}.` : "";
    return `If every floor looks right, go on.${other}`;
  },
  options: () => [
    choice("Add to a room", "makes", "room"),
    choice("Corridor", "makes", "corridor"),
    choice("Cut away", "makes", "rock"),
    gap(),
    choice("▭ Rectangle", "isBrush", false),
    choice("● Brush", "isBrush", true),
    tool.isBrush && html("label", {}, "Size", html("input", {
      type: "range", min: 0.2, max: 3, step: 0.1, value: tool.squares, oninput: ({ target }) => (tool.squares = target.valueAsNumber),
    })),
  ],
  clicked(point) {
    if (tool.isBrush) return stroke([point, point]);
    work.selected = roomAt(point);
    work.onChange();
  },
  dragging(trail) {
    const style = tool.makes === "rock" ? "cut" : "";
    if (tool.isBrush) preview(open(trail), `${style} brush`, tool.squares * work.square);
    else preview(closed([rectangle(trail)]), style);
  },
  dragged: stroke,
};
