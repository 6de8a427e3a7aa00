// Showing the server's answers, without disturbing what is being typed.
import { showTool } from "./editor-canvas.js";
import { work } from "./editor-work.js";

export const byId = (id) => document.getElementById(id);
const [source, gutter, notice] = ["source", "gutter", "notice"].map(byId);
let checked = JSON.parse(byId("editor").dataset.shown);

const plain = (message) => message.replaceAll("`", "");

export function tell(message) {
  notice.className = "notice bad";
  notice.textContent = plain(message ?? "");
  notice.hidden = !message;
}

// One of the page's own sentences.
export function say(name, style = "bad") {
  notice.className = `notice ${style}`;
  notice.innerHTML = byId(`say-${name}`).innerHTML;
  notice.querySelector("a")?.setAttribute("target", "_blank");
  notice.hidden = false;
}

export function report(lines) {
  byId("report").textContent = plain(lines.join("\n"));
}

export function numberLines() {
  const numbers = source.value.split("\n").map((_, at) => {
    const number = document.createElement(checked.lines.includes(at + 1) ? "mark" : "span");
    number.textContent = at + 1;
    return number;
  });
  gutter.replaceChildren(...numbers);
  gutter.scrollTop = source.scrollTop;
}

export function selectLine(number) {
  const lines = source.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  source.focus();
  source.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  source.scrollTo(0, (number - 4) * gutter.firstChild.getBoundingClientRect().height);
}

export function showFindings() {
  for (const slot of document.querySelectorAll(".found")) {
    const id = `key-${slot.dataset.control}`;
    slot.innerHTML = checked.findings[slot.dataset.control] ?? "";
    if (work.typed[id]?.refusal) {
      const refusal = { className: "findings bad", textContent: plain(work.typed[id].refusal) };
      slot.replaceChildren(Object.assign(document.createElement("p"), refusal));
    }
    byId(id)?.setAttribute("aria-invalid", Boolean(slot.querySelector(".bad")));
  }
  numberLines();
}

// The fields show what was typed or ticked, also while the text lacks it.
function showTyped() {
  for (const [id, { value }] of Object.entries(work.typed)) {
    const field = byId(id);
    if (field?.type === "checkbox") field.checked = value === "true";
    else if (field && field.value !== value) field.value = value;
  }
  for (const edit of work.waiting) {
    const box = edit.do === "twist" && byId(`twist-${edit.name}`);
    if (box) box.checked = edit.value;
  }
}

// Whoever fills in fields is already in the next one, so after that `keepsFields`.
export function show(answer, keepsFields) {
  const focused = document.activeElement;
  const { selectionStart, selectionEnd } = focused;
  const layer = document.querySelector("[name=place]:checked")?.id;
  const scrolled = byId("canvas").scrollLeft;
  for (const name of ["verdict", "standing", "canvas", "layers", "keys"]) {
    byId(name).inert = !(name in answer.parts);
    if (name in answer.parts && !(name === "keys" && keepsFields)) byId(name).innerHTML = answer.parts[name];
  }
  byId("canvas").scrollLeft = scrolled;
  if (byId(layer)) byId(layer).checked = true;
  // A field goes with its twist. Undo brings both back.
  if ("keys" in answer.parts) for (const id of Object.keys(work.typed)) if (!byId(id)) delete work.typed[id];
  checked = answer;
  showTool();
  showTyped();
  showFindings();
  if (focused.isConnected) return;
  byId(focused.id)?.focus({ preventScroll: true });
  if (Number.isInteger(selectionStart)) byId(focused.id)?.setSelectionRange(selectionStart, selectionEnd);
}

source.addEventListener("scroll", () => (gutter.scrollTop = source.scrollTop));
notice.addEventListener("click", ({ target }) => target === notice && tell(null));
