// Pans and zooms the board by touch, mouse, wheel, buttons and keys. It changes only the viewBox.

const STEP = 1.4;
const NARROWEST = 260; // of the picture's units, in which a hex is 104 wide
const DRAG_FROM = 6; // pixels
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const within = (value, least, most) => Math.min(Math.max(value, least), most);

export class BoardMap {
  constructor() {
    this.sea = document.getElementById("sea");
    this.chart = document.getElementById("chart");
    this.zoom = 1;
    this.centre = { x: 0, y: 0 };
    this.pointers = new Map();
    this.dragged = false;
    this.listen();
    this.draw();
  }

  get whole() {
    const [left, top, width, height] = document.getElementById("picture").dataset.box.split(" ").map(Number);
    return { left, top, width, height };
  }

  get pixelsPerUnit() {
    return this.chart.getScreenCTM().a;
  }

  pointAt(clientX, clientY) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.chart.getScreenCTM().inverse());
  }

  draw() {
    const whole = this.whole;
    const width = whole.width / this.zoom;
    const height = whole.height / this.zoom;
    const left = within(this.centre.x - width / 2, whole.left, whole.left + whole.width - width);
    const top = within(this.centre.y - height / 2, whole.top, whole.top + whole.height - height);
    this.centre = { x: left + width / 2, y: top + height / 2 };
    this.chart.setAttribute("viewBox", [left, top, width, height].join(" "));
    this.sea.classList.toggle("zoomed", this.zoom > 1);
  }

  // The point `fixed` stays where it is on the screen.
  zoomBy(factor, fixed = this.centre) {
    const zoom = within(this.zoom * factor, 1, Math.max(this.whole.width / NARROWEST, 2));
    const share = this.zoom / zoom;
    this.centre = { x: fixed.x + (this.centre.x - fixed.x) * share, y: fixed.y + (this.centre.y - fixed.y) * share };
    this.zoom = zoom;
    this.draw();
  }

  panBy(right, down) {
    this.centre = { x: this.centre.x + right / this.pixelsPerUnit, y: this.centre.y + down / this.pixelsPerUnit };
    this.draw();
  }

  reveal({ x, y }) {
    const seen = this.chart.viewBox.baseVal;
    if (Math.abs(x - this.centre.x) < seen.width * 0.45 && Math.abs(y - this.centre.y) < seen.height * 0.45) return;
    this.centre = { x, y };
    this.draw();
  }

  listen() {
    const factors = { in: STEP, out: 1 / STEP, fit: 0 };
    for (const button of document.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", () => this.zoomBy(factors[button.dataset.zoom]));
    }
    this.sea.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    this.sea.addEventListener("keydown", (event) => this.onKey(event));
    this.sea.addEventListener("pointerdown", (event) => {
      if (this.pointers.size === 0) this.dragged = false;
      this.pointers.set(event.pointerId, event);
    });
    addEventListener("pointermove", (event) => this.onMove(event));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    }
  }

  onWheel(event) {
    if (this.zoom === 1 && event.deltaY >= 0) return; // the page scrolls on
    event.preventDefault();
    this.zoomBy(Math.exp(-within(event.deltaY, -100, 100) / 400), this.pointAt(event.clientX, event.clientY));
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const factor = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0 }[event.key];
    if (factor !== undefined) this.zoomBy(factor);
    else if (ARROWS[event.key] && this.zoom > 1) this.panBy(...ARROWS[event.key].map((way) => way * 60));
    else return;
    event.preventDefault();
  }

  onMove(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    if (!this.dragged && apart(before, event) < DRAG_FROM) return;
    this.dragged = true;
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find((each) => each.pointerId !== event.pointerId);
    if (other)
      this.zoomBy(apart(event, other) / (apart(before, other) || 1), this.pointAt(other.clientX, other.clientY));
    else this.panBy(before.clientX - event.clientX, before.clientY - event.clientY);
  }
}
