// The strip at the foot of a phone. It has the latest line, and whatever the GM has just shared, until play moves on.

import { byId, html, same, show } from "./dom.js";
import { markedUp, wordsOf } from "./markup.js";
import { justTold } from "./story.js";

const SHORT_NOTE = 70; // Characters. A note this short fits in the latest line.
const ENOUGH_TO_NOTICE = 160; // Pixels of the room's text that are in view.

let view = null;
let newText = []; // The room's text, if it has just come and cannot be seen in its own place.
let putAway = null; // The note that the reader has closed.

function isInView(element) {
  const { top, height } = element.getBoundingClientRect();
  return top >= 0 && top + Math.min(height, ENOUGH_TO_NOTICE) <= innerHeight - byId("latest").offsetHeight;
}

function draw() {
  const [latest, told] = [view.log[view.log.length - 1] || null, justTold(view)];
  const fitsTheLine = told === latest && told && told.text.length <= SHORT_NOTE && !told.text.includes("\n");
  const note = fitsTheLine || same(told, putAway) ? null : told;
  show("shared", [note, newText], () => [
    note && wordsOf(note),
    newText.length > 0 && html("div.prose.read-aloud", markedUp(newText)),
  ]);
  show("latest", note === latest ? null : latest, (line) => line && html("div.line", html("time", line.time), wordsOf(line)));
}

export function showDock(next) {
  const before = view;
  view = next;
  if (before && !same(before.text, view.text)) {
    putAway = justTold(before); // An older note would hide the new text.
    newText = isInView(byId("here")) ? [] : view.text;
  } else if (before && !same([before.time, before.fight], [view.time, view.fight])) {
    newText = [];
  }
  draw();
}

byId("put-away").addEventListener("click", () => {
  [newText, putAway] = [[], justTold(view)];
  draw();
});
byId("latest").addEventListener("click", () => byId("story").scrollIntoView());
