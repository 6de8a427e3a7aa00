// Steps through a game without leaving the page, so that the zoom stays.

import { BoardMap } from "./table-map.js";
import { fetchPage, rememberParts, swapIn } from "./table-swap.js";

rememberParts();
const map = new BoardMap();
const slider = document.getElementById("move");
let wanted = null;
let isFetching = false;

// While the slider is dragged, only the latest move is asked for.
async function goTo(url) {
  wanted = url;
  if (isFetching) return;
  isFetching = true;
  const answer = await fetchPage(url).catch(() => null);
  if (!answer?.page.getElementById("happened")) return location.assign(url);
  swapIn(answer.page);
  map.draw();
  history.replaceState(null, "", url);
  isFetching = false;
  if (wanted !== url) return goTo(wanted);
  slider.value = document.getElementById("happened").dataset.move;
}

slider.addEventListener("input", () => goTo(`?move=${slider.value}`));

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-goes]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goTo(link.href);
});

document.addEventListener("keydown", (event) => {
  const link = { ArrowLeft: "back", ArrowRight: "on" }[event.key];
  if (link && !event.defaultPrevented && !event.altKey && event.target !== slider)
    document.getElementById(link).click();
});
