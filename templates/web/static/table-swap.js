// Brings a page up to date from a fresh copy, part by part, and keeps what the reader typed, opened and focused.

const asSent = new Map();

function liveParts(page) {
  // Stamps differ in every copy. The script adds the newest as it sends a form.
  for (const stamp of page.querySelectorAll("[data-sends] [data-stamp]")) stamp.remove();
  return [...page.querySelectorAll("[data-live]")];
}

export function rememberParts() {
  for (const part of liveParts(document)) asSent.set(part.id, part.outerHTML);
}

export async function fetchPage(url, options = {}) {
  const response = await fetch(url, { ...options, headers: { "X-Seapost-Live": "yes" } });
  return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

// Returns the ids of the parts that changed.
export function swapIn(page) {
  document.title = page.title;
  const changed = liveParts(page).filter((part) => asSent.get(part.id) !== part.outerHTML);
  for (const part of changed) {
    asSent.set(part.id, part.outerHTML);
    replace(document.getElementById(part.id), part);
  }
  return changed.map((part) => part.id);
}

function replace(old, fresh) {
  const twin = (element) => element.id && fresh.querySelector(`#${CSS.escape(element.id)}`);
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  for (const details of old.querySelectorAll("details")) {
    if (twin(details)) twin(details).open = details.open;
  }
  for (const field of old.querySelectorAll("input, select")) {
    if (twin(field) && field.value !== field.defaultValue) twin(field).value = field.value;
  }
  old.replaceWith(fresh);
  if (!focused) return;
  const heir = twin(focused) || fresh;
  if (heir === fresh) fresh.tabIndex = -1;
  heir.focus({ preventScroll: true });
  if (focused.selectionStart != null) heir.setSelectionRange?.(focused.selectionStart, focused.selectionEnd);
}
