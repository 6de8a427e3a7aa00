// Asking the server, also after its reader has signed out and in again in another tab.

const editor = document.getElementById("editor");
const token = document.getElementById("text").elements.csrf_token;

export class SignedOut extends Error {}

async function send(url, fields) {
  const body = fields && new URLSearchParams({ ...fields, csrf_token: token.value });
  const headers = { Accept: "application/json" };
  const signal = AbortSignal.timeout(60_000);
  const response = await fetch(url, { method: body ? "POST" : "GET", body, headers, redirect: "manual", signal });
  if (response.type === "opaqueredirect") throw new SignedOut();
  return response;
}

export async function ask(url, fields) {
  let response = await send(url, fields);
  if (response.status === 400) {
    token.value = (await (await send(editor.dataset.token)).json()).token;
    response = await send(url, fields);
  }
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}
