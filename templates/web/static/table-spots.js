// The lit places on the board. They are one stop for the Tab key, and the arrow keys go from one to the next.

import { ARROWS } from "./table-map.js";

const SVG = "http://www.w3.org/2000/svg";
const RADIUS = { hex: 44, piece: 22, corner: 13, edge: 10 };
const FINGER = 26; // pixels by which a tap may miss

export class Spots {
  constructor(map, onChosen) {
    this.map = map;
    this.onChosen = onChosen;
    this.layer = document.getElementById("spots");
    this.lit = [];
    map.sea.addEventListener("click", (event) => this.onTap(event));
    this.layer.addEventListener("keydown", (event) => this.onKey(event));
  }

  // Each spot has a place, x, y and kind, and those that are lit a label.
  show(lit, chosen) {
    const focused = this.lit.find((spot) => spot.element === document.activeElement);
    this.lit = lit.map((spot) => ({ ...spot, element: ring(spot, "spot") }));
    for (const [at, spot] of this.lit.entries()) {
      spot.element.setAttribute("role", "button");
      spot.element.setAttribute("aria-label", spot.label);
      spot.element.setAttribute("tabindex", at ? -1 : 0);
      spot.element.appendChild(document.createElementNS(SVG, "title")).textContent = spot.label;
    }
    this.layer.replaceChildren(...chosen.map((spot) => ring(spot, "chosen")), ...this.lit.map((spot) => spot.element));
    const again = focused && this.lit.find((spot) => spot.place === focused.place);
    if (again) this.focus(again);
  }

  focus(spot = this.lit[0]) {
    for (const each of this.lit) each.element.setAttribute("tabindex", each === spot ? 0 : -1);
    this.map.reveal(spot);
    spot.element.focus({ preventScroll: true });
  }

  onTap(event) {
    if (this.map.dragged && event.detail) return;
    const at = this.map.pointAt(event.clientX, event.clientY);
    const gap = (spot) => (Math.hypot(spot.x - at.x, spot.y - at.y) - RADIUS[spot.kind]) * this.map.pixelsPerUnit;
    const hit = this.lit.find((spot) => spot.element === event.target);
    const spot =
      hit ??
      least(
        this.lit.filter((each) => gap(each) < FINGER),
        gap,
      );
    if (spot) this.onChosen(spot.place);
  }

  onKey(event) {
    const from = this.lit.find((spot) => spot.element === event.target);
    if (event.key === "Enter" || event.key === " ") this.onChosen(from.place);
    else if (ARROWS[event.key]) this.focus(this.next(from, ARROWS[event.key]));
    else return;
    event.preventDefault();
  }

  // Left and right go through all places in reading order, so that none is out of reach.
  next(from, [right, down]) {
    if (right) {
      const inOrder = this.lit.toSorted((one, other) => one.y - other.y || one.x - other.x);
      return inOrder.at((inOrder.indexOf(from) + right) % inOrder.length);
    }
    const ahead = this.lit.filter((spot) => (spot.y - from.y) * down > 0);
    return least(ahead, (spot) => Math.abs(spot.y - from.y) + 2 * Math.abs(spot.x - from.x)) ?? from;
  }
}

function least(spots, measure) {
  return spots.toSorted((one, other) => measure(one) - measure(other))[0];
}

function ring({ place, x, y, kind }, look) {
  const circle = document.createElementNS(SVG, "circle");
  const radius = look === "chosen" ? RADIUS[kind] + 8 : RADIUS[kind];
  const attributes = { cx: x, cy: y, r: radius, class: `${look} on-${kind}`, "data-place": place };
  for (const [name, value] of Object.entries(attributes)) circle.setAttribute(name, value);
  return circle;
}
