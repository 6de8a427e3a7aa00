// Narrows the legal moves down to one, a slot at a time: places on the board, all else by buttons. Then it asks to
// confirm. It knows no command; the server sends each one's slots and price, and every word.

import { Spots } from "./table-spots.js";

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (className, onclick, ...words) => element("button", { type: "button", className, onclick }, ...words);
const chips = (price) => price.map(([kind, words]) => element("span", { className: `chip ${kind}` }, words));
const placesOf = (move) => move.values.filter((_, at) => move.choice.slots[at].isPlace);

export class Picker {
  constructor(map, send) {
    this.map = map;
    this.send = send;
    this.panel = document.getElementById("picker");
    this.words = this.panel.dataset;
    this.spots = new Spots(map, (place) => this.onPlace(place));
    document.addEventListener("click", (event) => this.onClick(event));
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.cancel());
    this.load();
  }

  // A move in the making outlives an update that leaves the legal moves as they were.
  load() {
    const sent = document.getElementById("moves").dataset.pointing;
    if (sent === this.loaded) return;
    this.loaded = sent;
    const { choices, spots } = JSON.parse(sent);
    this.places = spots;
    this.moves = choices.flatMap((choice) => choice.moves.map((move) => ({ ...move, choice })));
    this.rest();
  }

  // With nothing begun, every move that starts at a place is lit.
  rest() {
    this.panel.hidden = true;
    this.light(this.openers(), 0, []);
  }

  openers() {
    return this.moves.filter(({ choice }) => !choice.isPlan && choice.slots[0]?.isPlace);
  }

  cancel() {
    if (this.panel.hidden) return;
    this.rest();
    (this.opener?.isConnected ? this.opener : this.map.sea).focus({ preventScroll: true });
  }

  onClick(event) {
    const pressed = event.target.closest("[data-choice], [data-suggests]");
    if (!pressed) return;
    event.preventDefault();
    this.opener = pressed;
    if (pressed.dataset.choice)
      return this.narrow(
        this.moves.filter((move) => move.choice.key === pressed.dataset.choice),
        0,
      );
    this.light([], 0, pressed.dataset.suggests.split(" "));
    this.confirm(this.words.suggestion, pressed.value, element("p", {}, ...pressed.cloneNode(true).childNodes));
  }

  onPlace(place) {
    const { moves, slot } = this.offered;
    if (this.panel.hidden) this.opener = null;
    this.narrow(
      moves.filter((move) => move.values[slot] === place),
      slot + 1,
      this.offered,
    );
  }

  // `moves` agree in their first `settled` slots. Until the last step, a tap on another of `others` starts over there.
  narrow(moves, settled, others = { moves: [], slot: 0 }) {
    const [first] = moves;
    const { choice } = first;
    const chosen = placesOf({ choice, values: first.values.slice(0, settled) });
    const where = chosen.map((place) => this.named(place)).join(" → ");
    const kinds = [...new Set(moves.map((move) => move.choice))];
    this.light(others.moves, others.slot, chosen);
    if (kinds.length > 1) {
      const pick = (kind) => () =>
        this.narrow(
          moves.filter((move) => move.choice === kind),
          settled,
          others,
        );
      const buttons = kinds.map((kind) => button("", pick(kind), kind.label, " ", ...chips(kind.price)));
      return this.ask(this.words.whichMove, [element("p", {}, where)], buttons);
    }

    const slot = choice.slots[settled];
    if (!slot) return this.confirm(choice.label, first.command, ...this.summary(first));
    if (slot.isPlace) {
      this.light(moves, settled, chosen);
      const prompt = settled ? this.words.nextPlace : this.words.firstPlace;
      this.ask(choice.label, [element("p", {}, choice.about, " ", prompt), ...this.cost(choice)], []);
      this.map.sea.scrollIntoView({ block: "nearest" });
      return this.spots.focus();
    }
    const values = [...new Set(moves.map((move) => move.values[settled]))];
    const pick = (value) => () =>
      this.narrow(
        moves.filter((move) => move.values[settled] === value),
        settled + 1,
        others,
      );
    if (values.length === 1) return pick(values[0])();
    const buttons = values.map((value) => {
      const tint = moves.find((move) => move.values[settled] === value).tints[settled];
      return button(tint ? `tinted ${tint}` : "", pick(value), value);
    });
    const lines = [where, slot.question].filter(Boolean).map((words) => element("p", {}, words));
    return this.ask(choice.label, lines, buttons);
  }

  summary(move) {
    const { slots, about } = move.choice;
    const parts = slots.map((slot, at) =>
      slot.isPlace ? this.named(move.values[at]) : `${slot.caption}: ${move.values[at]}`,
    );
    const words = parts.join(slots.every((slot) => slot.isPlace) ? " → " : " · ");
    return [element("p", {}, words || about), ...this.cost(move.choice)];
  }

  cost({ price }) {
    return price.length ? [element("p", { className: "row" }, this.words.costs, " ", ...chips(price))] : [];
  }

  named(place) {
    return this.places[place].name;
  }

  confirm(title, commands, ...lines) {
    this.ask(title, lines, [button("primary", () => this.send({ commands }), this.words.confirm)]);
  }

  ask(title, lines, buttons) {
    const row = element(
      "div",
      { className: "row" },
      ...buttons,
      button("", () => this.cancel(), this.words.cancel),
    );
    this.panel.replaceChildren(element("div", { id: "picker-words" }, element("h2", {}, title), ...lines), row);
    this.panel.hidden = false;
    row.firstChild.setAttribute("aria-describedby", "picker-words");
    row.firstChild.focus({ preventScroll: true });
  }

  light(moves, slot, chosen) {
    this.offered = { moves, slot };
    const uses = new Map();
    for (const { values, choice } of moves) uses.set(values[slot], new Set(uses.get(values[slot])).add(choice.label));
    const spot = (place) => ({ place, ...this.places[place] });
    const lit = [...uses].map(([place, labels]) => ({
      ...spot(place),
      label: `${[...labels].join(" / ")}: ${this.named(place)}`,
    }));
    this.spots.show(lit, chosen.filter((place) => place in this.places).map(spot));
  }
}
