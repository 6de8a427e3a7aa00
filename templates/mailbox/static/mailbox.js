// The mailbox works without this script. With it, new mail opens by itself and a mail's own buttons send at once.

const list = document.querySelector("#list");
const box = document.querySelector("#commands");
const frame = document.querySelector("iframe");

const readMails = new Set(JSON.parse(sessionStorage.getItem("read") ?? "[]"));
let sending = false;

function noteOpenMail() {
  const open = document.querySelector("[data-open]");
  if (!open) return;
  readMails.add(open.dataset.open);
  sessionStorage.setItem("read", JSON.stringify([...readMails]));
}

function decorateList() {
  for (const link of list.querySelectorAll("[data-mail]")) {
    link.classList.toggle("unread", !readMails.has(link.dataset.mail));
  }
  for (const time of list.querySelectorAll("time")) {
    const { lang } = document.documentElement;
    const locales = [...navigator.languages.filter((tag) => tag.startsWith(lang)), lang];
    time.textContent = new Date(time.dateTime).toLocaleString(locales, { dateStyle: "medium", timeStyle: "short" });
  }
}

async function showNewMail(response) {
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").body.firstElementChild;
  const shown = list.firstElementChild;
  if (sending || fresh.dataset.newestOfAll === shown.dataset.newestOfAll) return;
  if (fresh.dataset.newest !== shown.dataset.newest) {
    if ("follow" in list.dataset && !box?.value) return location.replace(fresh.dataset.newestUrl);
    document.querySelector("#newer")?.removeAttribute("hidden");
  }
  shown.replaceWith(fresh);
  decorateList();
}

async function keepLooking() {
  const response = await fetch(list.dataset.source).catch(() => null);
  const isLocked = response?.status === 403; // each start has a new link
  document.querySelector("#offline").hidden = response?.ok || isLocked;
  document.querySelector("#locked").hidden = !isLocked;
  if (isLocked) return document.querySelector("#locked").scrollIntoView();
  if (response?.ok) await showNewMail(response).catch(() => {});
  setTimeout(keepLooking, document.hidden ? 5000 : 700);
}

function adoptFrame() {
  const mail = frame.contentDocument;
  const fit = () => (frame.style.height = `${Math.ceil(mail.documentElement.getBoundingClientRect().height)}px`);
  new ResizeObserver(fit).observe(frame.parentElement);
  fit();
  mail.addEventListener("click", (event) => {
    const button = event.target.closest("[data-reply]");
    if (!button || !box) return;
    event.preventDefault();
    box.value = button.dataset.reply;
    box.form.requestSubmit();
  });
}

addEventListener("submit", (event) => {
  if (sending) event.preventDefault(); // a double tap sends once
  sending = true;
});
addEventListener("pageshow", () => (sending = false));

box?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) box.form.requestSubmit();
});

if (frame) {
  frame.addEventListener("load", adoptFrame);
  if (frame.contentDocument.readyState === "complete" && frame.contentDocument.URL !== "about:blank") adoptFrame();
}

if (list) {
  noteOpenMail();
  decorateList();
  keepLooking();
}
