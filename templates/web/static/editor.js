// The scenario editor. The text is the only state: the server applies each edit to it and sends back what to show.
import { keepTabStop, watchCanvas } from "./editor-canvas.js";

const TYPING_PAUSE = 400;

const byId = (id) => document.getElementById(id);
const [editor, form, source, refusal] = ["editor", "text", "source", "refusal"].map(byId);
const earlier = [];
let saved = "unsaved" in editor.dataset ? null : source.value;
let queue = Promise.resolve();
let typing;

async function ask(url, fields) {
  const body = new URLSearchParams({ csrf_token: form.elements.csrf_token.value, ...fields });
  const response = await fetch(url, { method: "POST", body });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

function tell(message) {
  refusal.textContent = message?.replaceAll("`", "") ?? "";
  refusal.hidden = !message;
}

// One at a time, since each edit builds on the text that the one before it left.
function inTurn(work) {
  queue = queue.then(work).catch(() => tell(editor.dataset.unanswered));
}

async function step(edit) {
  const sent = source.value;
  const answer = await ask(editor.dataset.step, { source: sent, ...(edit && { edit: JSON.stringify(edit) }) });
  if (source.value !== sent) return step(edit); // it was typed in meanwhile
  if (answer.source !== sent) {
    earlier.push(sent);
    source.value = answer.source;
  }
  byId("undo").disabled = !earlier.length;
  tell(answer.refusal);
  // Whoever fills in fields is already in the next one, so those are left alone.
  show(answer.parts, edit?.do === "set" ? ["verdict", "canvas"] : ["verdict", "canvas", "keys"]);
}

function show(parts, names) {
  const focused = document.activeElement;
  for (const name of names) {
    const part = byId(name);
    const isBeingTypedIn = part.contains(focused) && focused.dataset.path && focused.value !== focused.defaultValue;
    part.inert = !(name in parts);
    if (name in parts && !isBeingTypedIn) part.innerHTML = parts[name];
  }
  keepTabStop();
  if (!focused.isConnected) byId(focused.id)?.focus({ preventScroll: true });
}

const apply = (edit) => inTurn(() => step(edit));

watchCanvas(apply);

source.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(apply, TYPING_PAUSE);
});

byId("keys").addEventListener("change", ({ target }) => {
  if (target.dataset.twist) return apply({ do: "twist", name: target.dataset.twist, value: target.checked });
  const value = target.type === "checkbox" ? String(target.checked) : target.value;
  target.defaultValue = target.value;
  apply({ do: "set", path: JSON.parse(target.dataset.path), value });
});

for (const button of editor.querySelectorAll("[data-rows]")) {
  const { rows, columns } = button.dataset;
  button.addEventListener("click", () => apply({ do: "grow", rows: Number(rows), columns: Number(columns) }));
}

byId("undo").addEventListener("click", () =>
  inTurn(() => {
    source.value = earlier.pop() ?? source.value;
    return step();
  }),
);

byId("playtest").addEventListener("click", async ({ target }) => {
  target.disabled = true;
  byId("report").textContent = editor.dataset.playing;
  await queue;
  const { lines } = await ask(editor.dataset.playtest, { source: source.value }).catch(() => ({
    lines: [editor.dataset.unanswered],
  }));
  byId("report").textContent = lines.join("\n").replaceAll("`", "");
  target.disabled = false;
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(() => {
    saved = source.value;
    form.submit();
  });
});

refusal.addEventListener("click", () => tell(null));

window.addEventListener("beforeunload", (event) => {
  if (source.value !== saved) event.preventDefault();
});
