// The table: sends its forms without leaving the page, and looks for the others' moves.

import { BoardMap } from "./table-map.js";
import { Picker } from "./table-picker.js";
import { fetchPage, rememberParts, swapIn } from "./table-swap.js";
import { Watch } from "./table-watch.js";

const table = document.getElementById("table");
const byId = (id) => document.getElementById(id);
rememberParts();
const map = byId("sea") && new BoardMap();
const picker = map && new Picker(map, send);
const watch = new Watch(table, refresh, (isReachable) => (byId("offline").hidden = isReachable));

let isSending = false;

// Says whether the page is still this table's. If not, the browser is on its way to whatever took its place.
function show({ response, page }) {
  const fresh = page.getElementById("table");
  if (fresh?.dataset.layout !== table.dataset.layout) {
    location.assign(response.redirected ? response.url : table.dataset.url);
    return false;
  }
  table.dataset.version = fresh.dataset.version;
  byId("stamp").replaceWith(page.getElementById("stamp"));
  swapIn(page);
  map?.draw();
  picker?.load();
  countCards();
  return true;
}

function showProblem(words) {
  const notice = Object.assign(document.createElement("p"), { className: "notice bad", textContent: words });
  notice.setAttribute("role", "alert");
  byId("answer").replaceChildren(notice);
}

// A receipt floats over the page, and the log keeps what it said. A refusal stays.
function fadeOnceRead(notice) {
  if (notice) setTimeout(() => notice.remove(), 5000 + 60 * notice.textContent.length);
}

async function send(fields, form) {
  if (isSending) return;
  isSending = true;
  watch.stop(); // the answer brings a newer page
  table.setAttribute("aria-busy", "true");
  try {
    const body = new URLSearchParams({ ...fields, ...Object.fromEntries(new FormData(byId("stamp"))) });
    const answer = await fetchPage(table.dataset.url, { method: "POST", body });
    if (!answer.response.ok) {
      return showProblem(answer.page.querySelector("main p")?.textContent ?? table.dataset.failed);
    }
    const isRefused = answer.page.getElementById("table")?.dataset.refused;
    if (!isRefused) form?.reset();
    const wasPicking = byId("picker")?.contains(document.activeElement);
    if (!show(answer)) return;
    picker?.rest();
    byId("answer").replaceChildren(...answer.page.getElementById("answer").childNodes);
    if (!isRefused) fadeOnceRead(byId("answer").querySelector(".notice"));
    if (wasPicking) map.sea.focus({ preventScroll: true });
    byId("answer").querySelector("[data-dismiss]")?.focus();
  } catch {
    showProblem(table.dataset.unanswered);
  } finally {
    isSending = false;
    table.removeAttribute("aria-busy");
    watch.restart();
  }
}

async function refresh(signal) {
  const answer = await fetchPage(table.dataset.url, { signal });
  if (!answer.response.ok) throw new Error(answer.response.statusText);
  if (!signal.aborted) show(answer);
}

function countCards() {
  for (const form of table.querySelectorAll("[data-due]")) {
    const total = [...form.querySelectorAll("[type=number]")].reduce((sum, input) => sum + Number(input.value), 0);
    const output = form.querySelector("output");
    output.value = output.dataset.words.replace("{chosen}", total);
    form.querySelector(".primary").disabled = total !== Number(form.dataset.due);
  }
}

table.addEventListener("submit", (event) => {
  if (!("sends" in event.target.dataset)) return;
  event.preventDefault();
  send(Object.fromEntries(new FormData(event.target, event.submitter)), event.target);
});

table.addEventListener("click", (event) => {
  const stepper = event.target.closest("[data-step]");
  if (stepper) {
    stepper.parentNode.querySelector("input").stepUp(Number(stepper.dataset.step));
    countCards();
  }
  if (event.target.closest("[data-dismiss]")) event.preventDefault();
  if (event.target.closest("[data-dismiss], #answer .notice")) byId("answer").replaceChildren();
});

byId("picker")?.addEventListener("focusin", () => byId("answer").replaceChildren());
document.addEventListener("keydown", (event) => event.key === "Escape" && byId("answer").replaceChildren());

// The second tap of a double tap would land on whatever the first one brought up.
table.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("#picker button, [data-sends] button:not([data-step])")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

table.addEventListener("input", countCards);
countCards();
