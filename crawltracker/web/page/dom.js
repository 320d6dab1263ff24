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

export const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
