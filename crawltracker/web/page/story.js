// The log, newest first. The view brings its latest page, and earlier ones are asked for.

import { ask } from "./connection.js";
import { byId, fill, html, isTv, same } from "./dom.js";
import { wordsOf } from "./markup.js";

const RETRY_MS = 1500;

let latest = null; // The view's own page.
let pages = []; // Those that are drawn, newest first.
let items = new Map(); // Each drawn line's element, by a name that it keeps when other lines come or go.
let keepsAll = false; // The reader has looked back, so no line may drop off the end.
let wantsMore = false;
let errand = 0; // Numbers each gathering of pages, so that a slow one gives way to a later one.

/** The GM's latest note, until the clock moves on. */
export function justTold({ log, time, date }) {
  return log.filter((line) => line.kind === "tell" && line.time === time && line.date === date).pop() || null;
}

/** The lines that the reader has scrolled to, each with its height on the screen. */
function beingRead(scroller) {
  const edge = isTv() ? scroller.getBoundingClientRect().top : 0;
  const isAtTheEnd = scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 2;
  if (!scroller.scrollTop || (!isTv() && !isAtTheEnd && byId("log").getBoundingClientRect().top > innerHeight / 2)) return [];
  const placed = [...items.values()].map((item) => [item, item.getBoundingClientRect().top]);
  return placed.filter(([, top]) => top >= edge && top < innerHeight);
}

const scrollerOf = () => (isTv() ? byId("scroll") : document.scrollingElement);

/** Make a change, and scroll so that what is being read stays where it is. Safari does not do this by itself. */
export function keepingThePlace(change) {
  const scroller = scrollerOf();
  const read = beingRead(scroller);
  change();
  const [item, top] = read.find(([each]) => each.isConnected) || [];
  const slide = item ? item.getBoundingClientRect().top - top : 0;
  if (Math.abs(slide) >= 1) scroller.scrollTop += slide;
}

function draw() {
  const [before, counts, drawn] = [items, new Map(), []];
  const lines = [...pages].reverse().flatMap((page) => page.log);
  const named = lines.map((line) => {
    const words = JSON.stringify(line);
    counts.set(words, (counts.get(words) || 0) + 1);
    return [`${counts.get(words)} ${words}`, line];
  });
  items = new Map();
  let [newer, list] = [{}, null];
  for (const [name, line] of named.reverse()) {
    if (line.night !== newer.night) drawn.push(html("h3.night", line.night));
    if (line.night !== newer.night || line.date !== newer.date) drawn.push(html("h4", line.date), (list = html("ol")));
    items.set(name, before.get(name) || html("li.line", html("time", line.time), " ", wordsOf(line)));
    list.append(items.get(name));
    newer = line;
  }
  fill(byId("log"), drawn.length ? drawn : html("p.aside", "Nothing has happened yet."));
  byId("earlier").hidden = !pages[pages.length - 1].earlier;
}

/** Whether this page goes back as far as the last one that is drawn. A bookmark is a game time, and a count of its lines. */
function reachesAsFar(page) {
  const last = pages[pages.length - 1];
  if (!keepsAll || !last) return true;
  if (!last.earlier) return false;
  const [[seconds, lines], [lastSeconds, lastLines], oldest] = [page.earlier, last.earlier, last.log[0]];
  if (seconds !== lastSeconds) return seconds < lastSeconds;
  return lines >= lastLines && (!oldest || page.log.some((line) => same(line, oldest)));
}

/** Any line may have been taken back, so every page is read again. What is drawn stays until all have come. */
async function gather() {
  const mine = ++errand;
  const gathered = [latest];
  let extra = wantsMore ? 1 : 0;
  let isFarEnough = false;
  for (let page = latest; page.earlier; gathered.push(page)) {
    isFarEnough ||= reachesAsFar(page);
    if (isFarEnough && extra-- === 0) break;
    page = await ask(`log?before=${page.earlier}`);
    if (mine !== errand) return;
    if (!page) return void setTimeout(() => mine === errand && gather(), RETRY_MS);
  }
  wantsMore = false;
  fill(byId("earlier"), "Earlier…");
  if (same(gathered, pages)) return;
  pages = gathered;
  keepingThePlace(draw);
}

/** For a screen reader: the lines that came after the last one that it was given. */
function announce(before, now) {
  const known = now.map((line) => same(line, before[before.length - 1])).lastIndexOf(true);
  const added = known >= 0 || !before.length ? now.slice(known + 1) : [];
  fill(byId("news"), added.map((line) => line.text).join(". "));
}

export function showStory({ log, earlier }) {
  if (latest) announce(latest.log, log);
  latest = { log, earlier };
  keepsAll = keepsAll || beingRead(scrollerOf()).length > 0;
  gather();
}

export function forgetStory() {
  [latest, pages, items, keepsAll, wantsMore] = [null, [], new Map(), false, false];
  errand += 1;
  for (const id of ["log", "news"]) fill(byId(id));
}

byId("earlier").addEventListener("click", () => {
  [keepsAll, wantsMore] = [true, true];
  fill(byId("earlier"), "Asking the GM…");
  gather();
});
