// Making elements. Text only ever goes in as a text node, so what a user typed is never read as HTML.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

const isThere = (child) => Boolean(child) || child === 0;

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat(Infinity).filter(isThere)) element.append(child);
  return element;
}

/** `html("li.lit", "Ada")`. Children that are null, false or empty are left out. */
export function html(tagAndClasses, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  return filled(document.createElement(tag), classes.length ? { class: classes.join(" ") } : {}, children);
}

export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS(SVG, tag), attributes, children);
}

/** Words on the map, about a point. They are set large and scaled down, since browsers round very small type. */
export function lettering(name, x, y, words) {
  return svg("text", { class: name, dy: ".33em", transform: `translate(${x} ${y}) scale(.01)` }, words);
}

export function fill(element, ...children) {
  element.textContent = "";
  return filled(element, {}, children);
}

const drawnFrom = new Map();

/** Redraw an element only when its data has changed, so that flames and screen readers are not disturbed. */
export function show(id, data, draw = (text) => text) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(id) !== key) {
    drawnFrom.set(id, key);
    fill(byId(id), draw(data));
  }
}

/** Empty everything that `show` has drawn. */
export function forget() {
  for (const id of drawnFrom.keys()) fill(byId(id));
  drawnFrom.clear();
}

const openLists = new Set();

/** A list's first items, and then "and 4 more", which shows the rest. `name` keeps it open when it is redrawn. */
export function shortened(name, items, most) {
  if (items.length <= most) return items;
  const [rest, button] = [items.slice(most - 1), html("button")];
  const arrange = () => {
    for (const item of rest) item.hidden = !openLists.has(name);
    fill(button, openLists.has(name) ? "fewer" : `and ${rest.length} more`);
  };
  button.addEventListener("click", () => {
    if (!openLists.delete(name)) openLists.add(name);
    arrange();
  });
  arrange();
  return [items, html("li.more", button)];
}

export const heading = (title, aside) => html("h2", title, aside && [" ", html("small", aside)]);
export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** The same question as tv.css asks. */
export const isTv = () => matchMedia("(min-width: 900px) and (min-height: 500px) and (min-aspect-ratio: 6/5)").matches;
export const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
