// Which part of the map is in view. It follows the party until a finger, the mouse or a key moves it.

import { wantsStillness } from "./dom.js";

const NEAREST = 5;
const FARTHEST = 600;
const GLIDE_MS = 450;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Camera {
  /** `onTaken` is called when the viewer moves it. `span` is how much of the map the shorter side shows. */
  constructor(element, onTaken) {
    Object.assign(this, { element, onTaken, x: 0, y: 0, span: 20, frame: 0, fingers: new Map() });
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
    return this.span / Math.min(this.element.clientWidth, this.element.clientHeight);
  }

  place({ x, y, span }) {
    Object.assign(this, { x, y, span: Math.min(FARTHEST, Math.max(NEAREST, span)) });
    this.element.setAttribute("viewBox", [x - this.span / 2, y - this.span / 2, this.span, this.span].join(" "));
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
    this.jump({ x: this.x, y: this.y, span: this.span * factor });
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
