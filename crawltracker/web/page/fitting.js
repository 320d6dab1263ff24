// Nobody can scroll a TV, so the page makes room there by itself.

import { byId, isTv } from "./dom.js";

const PLACES_FOR_TEXT = ["under", "beside", "wide"]; // Each takes more room from the map. See tv.css.
const SCALES = [1, 0.94, 0.88, 0.82, 0.76, 0.7];
const LEAST_MAP = 0.3; // Of the screen's height.
const PAGE_MS = 15000;

const here = byId("here");
let pageTurner = 0;

const overflows = (element) => element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;

function placeTheText() {
  for (const place of PLACES_FOR_TEXT) {
    document.body.dataset.text = place;
    if (!overflows(here)) return;
  }
}

/** A text that is too long even for its widest place is shown a page at a time, round and round. */
function turnThePage() {
  if (here.matches(":hover")) return;
  const isAtTheEnd = here.scrollTop + here.clientHeight >= here.scrollHeight - 1;
  here.scrollTo({ top: isAtTheEnd ? 0 : here.scrollTop + here.clientHeight * 0.8 });
}

export function fitTheTv() {
  const read = here.scrollTop;
  for (const scale of isTv() ? SCALES : []) {
    document.documentElement.style.setProperty("--scale", scale);
    placeTheText();
    const lightsFit = byId("lights").scrollHeight <= byId("lights").clientHeight + 1;
    if (lightsFit && !overflows(byId("column")) && byId("chart").clientHeight >= LEAST_MAP * innerHeight) break;
  }
  here.scrollTo({ top: read, behavior: "instant" });
  const isPaged = isTv() && overflows(here);
  here.classList.toggle("paged", isPaged);
  if (!isPaged) pageTurner = clearInterval(pageTurner);
  else pageTurner = pageTurner || setInterval(turnThePage, PAGE_MS);
}

addEventListener("resize", fitTheTv);
new MutationObserver(() => here.scrollTo({ top: 0, behavior: "instant" })).observe(here, { childList: true });
