// The step in which the way in and the stairs are marked.

import { button, html } from "./dom.js";
import { MARKS } from "./drawing.js";
import { change, isOnTheMap, work } from "./work.js";

let kind = "way_in";

function choose(chosen) {
  kind = chosen;
  work.onChange();
}

export const marksStep = {
  name: "marks",
  title: "Way in and stairs",
  prompt: () => ["Click on the ", html("strong", {}, MARKS[kind].toLowerCase())],
  hint: () => "In a room, or in a corridor that leads to one. Click a mark to take it away.",
  options: () => Object.entries(MARKS).map(([each, name]) => button(name, () => choose(each), each === kind)),
  clicked(point, on) {
    if (on.mark) change((sketch) => sketch.marks.splice(Number(on.mark), 1));
    else if (isOnTheMap(point)) change((sketch) => sketch.marks.push({ kind, at: point }));
  },
};
