// The log, newest first. The view brings its latest page, and earlier ones are asked for.

import { ask } from "./connection.js";
import { byId, fill, html } from "./dom.js";

let latest = null;
let pagesWanted = 0;

function draw(pages) {
  const lines = pages.flatMap((page) => [...page.log].reverse());
  const days = [];
  for (const line of lines) {
    if (!days.length || days[days.length - 1].date !== line.date) days.push({ date: line.date, lines: [] });
    days[days.length - 1].lines.push(line);
  }
  const words = (line) => html("p", line.group && line.kind !== "dark" && html("small", line.group, ": "), line.text);
  const item = (line) => html(`li.${line.tone}`, html("time", line.time), " ", words(line));
  const drawn = days.map((day) => [html("h3", day.date), html("ol", day.lines.map(item))]);
  fill(byId("log"), drawn.length ? drawn : html("p.aside", "Nothing has happened yet."));
  byId("earlier").hidden = !pages[pages.length - 1].earlier;
}

/** Each page begins where the one before it ends, so after a change they are all read again. */
async function gather() {
  const pages = [latest];
  while (pages.length <= pagesWanted && pages[pages.length - 1].earlier) {
    const page = await ask(`log?before=${pages[pages.length - 1].earlier}`);
    if (pages[0] !== latest) return;
    if (!page) break;
    pages.push(page);
  }
  draw(pages);
}

/** For a screen reader: the lines that came after the last one that it was given. */
function announce(before, now) {
  const last = JSON.stringify(before[before.length - 1]);
  const known = now.map((line) => JSON.stringify(line)).lastIndexOf(last);
  if (known >= 0 || !before.length) fill(byId("news"), now.slice(known + 1).map((line) => line.text).join(". "));
}

export function showStory({ log, earlier }) {
  if (latest && JSON.stringify(latest) === JSON.stringify({ log, earlier })) return;
  if (latest) announce(latest.log, log);
  latest = { log, earlier };
  gather();
}

byId("earlier").addEventListener("click", () => {
  pagesWanted += 1;
  gather();
});
