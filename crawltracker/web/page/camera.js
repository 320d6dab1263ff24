// Which part of the map is in view. It follows the party until a finger, the mouse or a key moves it.

import { wantsStillness } from "./dom.js";

const NEAREST = 5;
const FARTHEST = 2500;
const LETTER_HEIGHT = 0.56;
const GLIDE_MS = 450;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const withinLimits = (span) => Math.min(FARTHEST, Math.max(NEAREST, span));

export class Camera {
  /**
   * `onTaken` is called when the viewer moves it. `span` is how much of the map the shorter side shows, and `pivot` is
   * the point that zooming keeps where it is.
   */
  constructor(element, onTaken) {
    Object.assign(this, { element, onTaken, x: 0, y: 0, span: 20, pivot: [0, 0], frame: 0, fingers: new Map() });
    element.addEventListener("pointerdown", (event) => {
      element.setPointerCapture(event.pointerId);
      this.fingers.set(event.pointerId, event);
    });
    element.addEventListener("pointermove", (event) => this.drag(event));
    for (const end of ["pointerup", "pointercancel"]) {
      element.addEventListener(end, (event) => this.fingers.delete(event.pointerId));
    }
    element.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    element.addEventListener("keydown", (event) => this.press(event));
  }

  get unitsPerPixel() {
    return this.span / (Math.min(this.element.clientWidth, this.element.clientHeight) || 1);
  }

  place({ x, y, span }) {
    Object.assign(this, { x, y, span: withinLimits(span) });
    this.element.setAttribute("viewBox", [x - this.span / 2, y - this.span / 2, this.span, this.span].join(" "));
    // Labels are drawn at least this many times their size on the map, so that they can still be read from afar.
    const growth = (parseFloat(getComputedStyle(this.element).fontSize) * this.unitsPerPixel) / LETTER_HEIGHT;
    this.element.style.setProperty("--growth", Math.max(1, growth).toFixed(1));
    this.element.classList.toggle("afar", growth > 2.6);
  }

  jump(goal) {
    cancelAnimationFrame(this.frame);
    this.place(goal);
  }

  glide(goal) {
    if (wantsStillness() || document.hidden) return this.jump(goal);
    cancelAnimationFrame(this.frame);
    const [from, began] = [{ ...this }, performance.now()];
    const step = () => {
      const done = Math.min(1, (performance.now() - began) / GLIDE_MS);
      const between = (name) => from[name] + (goal[name] - from[name]) * (1 - (1 - done) ** 3);
      this.place({ x: between("x"), y: between("y"), span: between("span") });
      if (done < 1) this.frame = requestAnimationFrame(step);
    };
    step();
  }

  pan(right, down) {
    this.jump({ x: this.x + right * this.unitsPerPixel, y: this.y + down * this.unitsPerPixel, span: this.span });
    this.onTaken("pan");
  }

  zoom(factor) {
    const [across, down] = [this.element.clientWidth, this.element.clientHeight].map((side) => side * this.unitsPerPixel);
    const isInView = Math.abs(this.pivot[0] - this.x) < across / 2 && Math.abs(this.pivot[1] - this.y) < down / 2;
    const [x, y] = isInView ? this.pivot : [this.x, this.y];
    const span = withinLimits(this.span * factor);
    const share = span / this.span;
    this.jump({ x: x + (this.x - x) * share, y: y + (this.y - y) * share, span });
    this.onTaken("zoom");
  }

  drag(event) {
    const before = this.fingers.get(event.pointerId);
    if (!before) return;
    this.fingers.set(event.pointerId, event);
    const other = [...this.fingers.values()].find((finger) => finger !== event);
    if (other) {
      const apart = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
      this.zoom(apart(before) / apart(event));
    } else {
      this.pan(before.clientX - event.clientX, before.clientY - event.clientY);
    }
  }

  wheel(event) {
    event.preventDefault();
    this.zoom(event.deltaY > 0 ? 1.15 : 1 / 1.15);
  }

  press(event) {
    const arrow = ARROWS[event.key];
    if (arrow) {
      event.preventDefault();
      this.pan(60 * arrow[0], 60 * arrow[1]);
    }
  }
}
