// Pointing at the editor's map, by mouse, finger or keyboard.

const canvas = document.getElementById("canvas");
const painting = document.getElementById("painting");
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STROKE_TOOLS = ["terrain", "number"];
let tabStop;

const chosen = (name) => document.querySelector(`input[name="${name}"]:checked`);
const selector = () => `.${canvas.dataset.target}`;
const places = () => [...canvas.querySelectorAll(selector())];

function editAt(marked) {
  const tool = chosen("tool").value;
  const value = chosen(tool).value || null;
  const isJson = tool === "number" || tool === "place";
  return { do: tool, at: marked.map((place) => place.dataset.at), value: isJson ? JSON.parse(value) : value };
}

// The whole map is one stop for the Tab key.
function keepTabStop() {
  const all = places();
  canvas.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
  (all.find((place) => place.id === tabStop) ?? all[0])?.setAttribute("tabindex", "0");
}

function nextPlace(from, [across, down]) {
  const centre = (place) => place.transform.baseVal[0].matrix;
  const cost = (place) => {
    const [x, y] = [centre(place).e - centre(from).e, centre(place).f - centre(from).f];
    const ahead = x * across + y * down;
    const changesColumn = parseInt(place.dataset.at.slice(1)) !== parseInt(from.dataset.at.slice(1));
    return ahead > 1 ? ahead + 1.1 * Math.abs(x * down + y * across) + changesColumn : Infinity;
  };
  return places().reduce((best, place) => (cost(place) < cost(best) ? place : best), from);
}

export function showTool() {
  const tool = chosen("tool").value;
  canvas.dataset.target = tool === "harbour" ? "coast" : (chosen(tool)?.dataset.kind ?? "hex");
  for (const brushes of document.querySelectorAll(".brushes")) brushes.hidden = brushes.dataset.tool !== tool;
  keepTabStop();
}

export function chooseLayer(brush) {
  document.querySelector("[name=tool][value=place]").checked = brush.checked = true;
  showTool();
  brush.focus({ preventScroll: true });
  brush.parentElement.scrollIntoView({ block: "center" });
  painting.scrollIntoView();
}

// A mouse paints all that it is dragged over. A finger only taps, so that it can scroll.
function watchPointer(apply) {
  let stroke = null;
  let wasStroke = false;
  const mark = (event) => {
    const place = stroke && event.target.closest(".hex");
    if (!place) return;
    stroke.add(place);
    place.classList.add("painted");
  };
  canvas.addEventListener("pointerdown", (event) => {
    wasStroke = event.pointerType === "mouse" && event.button === 0 && STROKE_TOOLS.includes(chosen("tool").value);
    stroke = wasStroke ? new Set() : null;
    mark(event);
  });
  canvas.addEventListener("pointerover", mark);
  window.addEventListener("pointerup", () => {
    if (stroke?.size) apply(editAt([...stroke]));
    stroke = null;
    setTimeout(() => (wasStroke = false));
  });
  canvas.addEventListener("click", (event) => {
    const place = event.target.closest(selector());
    if (place && !wasStroke) apply(editAt([place]));
  });
}

function watchKeys(apply) {
  canvas.addEventListener("focusin", ({ target }) => {
    tabStop = target.id;
    keepTabStop();
  });
  canvas.addEventListener("keydown", (event) => {
    const place = event.target.closest(selector());
    if (place && event.key in DIRECTIONS) nextPlace(place, DIRECTIONS[event.key]).focus();
    else if (place && ["Enter", " "].includes(event.key)) apply(editAt([place]));
    else return;
    event.preventDefault();
  });
}

export function watchCanvas(apply) {
  painting.addEventListener("change", showTool);
  showTool();
  watchPointer(apply);
  watchKeys(apply);
}
