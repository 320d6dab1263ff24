// Making elements. Text always goes in as text.

export const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "colour") element.style.setProperty("--colour", value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// With `pressed`, it is one of several choices.
export const button = (label, onclick, pressed) => html("button", { onclick, "aria-pressed": pressed }, label);

export const gap = () => html("span", { class: "gap" });

let fading;

export function tell(text, isRefusal = false) {
  const message = byId("message");
  message.textContent = text;
  message.className = isRefusal ? "refusal" : "";
  clearTimeout(fading);
  fading = setTimeout(() => (message.textContent = ""), 7000);
}
