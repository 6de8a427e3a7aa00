// All that the author has done: its history for Undo and Redo, and a copy in the browser until it is saved.

const editor = document.getElementById("editor");
const source = document.getElementById("source");
const opened = document.getElementById("text").elements.opened;

export const work = {
  waiting: [], // edits that the server has not answered yet
  typed: {}, // by field id, what a field shows and the text lacks: { path, value, refusal }
};

const snapshot = () => JSON.stringify({ source: source.value, ...work });
const [earlier, later] = [[], []];
let current = snapshot();
let saved = "unsaved" in editor.dataset ? null : current;

export const isSaved = () => snapshot() === saved;

function load(state) {
  const { source: text, ...rest } = JSON.parse(state);
  source.value = text;
  Object.assign(work, rest);
}

// A browser may refuse storage. Then only the warning before leaving guards the work.
function withStorage(use) {
  try {
    return use(localStorage, editor.dataset.backup);
  } catch {
    return null;
  }
}

export function backUp() {
  const backup = JSON.stringify({ state: snapshot(), opened: opened.value });
  withStorage((storage, key) => (isSaved() ? storage.removeItem(key) : storage.setItem(key, backup)));
  document.getElementById("undo").disabled = !earlier.length && snapshot() === current;
  document.getElementById("redo").disabled = !later.length;
}

export function markSaved() {
  saved = snapshot();
  backUp();
}

// Make the work as it stands a step of the history.
export function record() {
  if (snapshot() !== current) {
    // A step whose edits were waiting is only completed. Undo could never get past it otherwise.
    if (!JSON.parse(current).waiting.length) {
      earlier.push(current);
      later.length = 0;
    }
    current = snapshot();
  }
  backUp();
}

function move(from, to) {
  record();
  if (!from.length) return;
  to.push(current);
  current = from.pop();
  load(current);
  backUp();
}

export const undo = () => move(earlier, later);
export const redo = () => move(later, earlier);

// Returns whether there was unsaved work from an earlier visit.
export function restore() {
  const backup = withStorage((storage, key) => JSON.parse(storage.getItem(key)));
  if (!backup || backup.state === current || saved === null) return false;
  load(backup.state);
  opened.value = backup.opened; // so that a save made elsewhere since then is noticed
  record();
  return true;
}
