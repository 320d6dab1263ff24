// The step in which the GM says whether the players may see the picture.

import { button, html } from "./dom.js";
import { ask, change, work } from "./work.js";

function setFit(isFit) {
  if (work.playersVersion) ask("players-version");
  change((sketch) => (sketch.fit_for_players = isFit));
}

function chooseFile() {
  html("input", {
    type: "file",
    accept: "image/*,.heic,.dd2vtt,.uvtt,.df2vtt",
    onchange: ({ target }) => target.files[0] && ask("players-version", target.files[0]),
  }).click();
}

export const playersStep = {
  name: "players",
  title: "What players see",
  needsAPicture: true,
  prompt: () => ["What do the players see?"],
  hint() {
    if (work.playersVersion) return "This version, room by room as they explore. Check that it lines up with the floors.";
    if (work.sketch.fit_for_players) return "This picture, room by room, with any numbers, traps and secret doors that are drawn on it.";
    return "A plain plan of what they have explored, since your picture may show numbers, traps and secret doors.";
  },
  options: () => [
    button("A plain plan", () => setFit(false), !work.playersVersion && !work.sketch.fit_for_players),
    button("This picture is fit for players", () => setFit(true), !work.playersVersion && work.sketch.fit_for_players),
    button("A players' version…", chooseFile, Boolean(work.playersVersion)),
  ],
};
