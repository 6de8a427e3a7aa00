// The scenario editor. The server applies each edit to the text, and sends back what to show.
// An edit is forgotten only once it is answered, and Save waits until the text holds all that the form shows.
import { chooseLayer, watchCanvas } from "./editor-canvas.js";
import { byId, numberLines, report, say, selectLine, show, showFindings, tell } from "./editor-page.js";
import { SignedOut, ask } from "./editor-server.js";
import { backUp, isSaved, markSaved, record, redo, restore, undo, work } from "./editor-work.js";

const TYPING_PAUSE = 400;
const RETRY_PAUSE = 3000;

const [editor, form, source, keys] = ["editor", "text", "source", "keys"].map(byId);
let queue = Promise.resolve();
let shownSource = source.value; // the text that the map and the fields show
let reportedSource;
let timer;

// One at a time, since each edit builds on the text that the one before it left.
function inTurn(task, failure = "unanswered") {
  queue = queue.then(task).catch((error) => {
    say(error instanceof SignedOut ? "signed-out" : failure);
    if (failure === "unanswered") catchUpIn(RETRY_PAUSE);
  });
  return queue;
}

function catchUpIn(pause) {
  clearTimeout(timer);
  timer = setTimeout(() => inTurn(catchUp), pause);
}

async function step(edit) {
  const sent = source.value;
  const answer = await ask(editor.dataset.step, { source: sent, ...(edit && { edit: JSON.stringify(edit) }) });
  return source.value === sent ? answer : step(edit); // else it was typed in meanwhile
}

function take(answer, keepsFields = false) {
  if (source.value !== answer.source) source.value = answer.source;
  shownSource = source.value;
  clearStaleReport();
  show(answer, keepsFields);
}

// Returns whether an edit of the map or a tick was refused.
async function catchUp() {
  let refusal = null;
  if (source.value !== shownSource) {
    take(await step());
    tell(null);
    if (!work.waiting.length) record();
  }
  while (work.waiting.length) {
    const [edit] = work.waiting;
    const answer = await step(edit);
    work.waiting.shift();
    const typed = work.typed[edit.field];
    if (typed && typed.value === edit.value) {
      if (answer.refusal) typed.refusal = answer.refusal;
      else delete work.typed[edit.field];
    }
    if (!edit.field) refusal ??= answer.refusal;
    tell(refusal);
    take(answer, Boolean(edit.field) && source.value === shownSource);
    if (!work.waiting.length) record();
  }
  return Boolean(refusal);
}

function apply(edit) {
  work.waiting.push(edit);
  backUp();
  inTurn(catchUp);
}

// Also those that were refused, or have not been left yet.
function applyFields() {
  for (const [field, { path, value }] of Object.entries(work.typed))
    work.waiting.push({ do: "set", field, path, value });
  return catchUp();
}

async function save() {
  if (await applyFields()) return;
  const [refused] = Object.keys(work.typed);
  if (refused) {
    say("refused-field");
    return byId(refused);
  }
  const answer = await ask(location.pathname, Object.fromEntries(new FormData(form)));
  if (answer.page) {
    markSaved();
    return location.assign(answer.page);
  }
  form.elements.opened.value = answer.opened;
  tell(answer.refusal);
}

function clearStaleReport() {
  if (source.value !== reportedSource) report([]);
}

async function playtest() {
  reportedSource = source.value;
  report([byId("say-playing").textContent]);
  const { lines } = await ask(editor.dataset.playtest, { source: reportedSource }).catch((error) => ({
    lines: [byId(error instanceof SignedOut ? "say-signed-out" : "say-unplayed").textContent],
  }));
  report(lines);
  clearStaleReport();
}

function showWork() {
  shownSource = null;
  numberLines();
  return catchUp();
}

function noteTyped({ target }) {
  if (!target.dataset.path) return;
  const value = target.type === "checkbox" ? String(target.checked) : target.value;
  work.typed[target.id] = { path: JSON.parse(target.dataset.path), value };
  backUp();
}

keys.addEventListener("input", noteTyped);
keys.addEventListener("change", ({ target }) => {
  if (target.dataset.twist) return apply({ do: "twist", name: target.dataset.twist, value: target.checked });
  noteTyped({ target });
  apply({ do: "set", field: target.id, ...work.typed[target.id] });
});

source.addEventListener("input", () => {
  numberLines();
  clearStaleReport();
  backUp();
  catchUpIn(TYPING_PAUSE);
});

editor.addEventListener("click", ({ target }) => {
  const { rows, columns, line, layer } = target.dataset;
  if (rows) apply({ do: "grow", rows: Number(rows), columns: Number(columns) });
  if (line) selectLine(Number(line));
  if (layer) chooseLayer(byId(layer));
});

for (const [id, move] of Object.entries({ undo, redo })) {
  byId(id).addEventListener("click", () =>
    inTurn(() => {
      move();
      return showWork();
    }),
  );
}

byId("playtest").addEventListener("click", async ({ target }) => {
  target.disabled = true;
  await inTurn(applyFields);
  await playtest();
  target.disabled = false;
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (editor.inert) return;
  editor.inert = true; // what was typed during a save would be left behind
  const refusedField = await inTurn(save, "unsaved");
  editor.inert = false;
  refusedField?.focus();
});

window.addEventListener("beforeunload", (event) => {
  if (!isSaved()) event.preventDefault();
});

keys.inert = false;
watchCanvas(apply);
showFindings();
if (restore()) {
  inTurn(async () => {
    await showWork();
    say("restored", "warn");
  });
}
