// Requests to the server, and what is shown when they fail.

import { $, $$ } from "./dom.js";

// A GET or DELETE sends its fields in the URL, and other methods send JSON.
export async function ask(method, path, fields = {}) {
  const inUrl = method === "GET" || method === "DELETE";
  const key = encodeURIComponent(sessionStorage.apiKey ?? "");
  const response = await fetch(`workbench/${path}?${new URLSearchParams(inUrl ? fields : {})}`, {
    method,
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${key}` },
    body: inUrl ? null : JSON.stringify(fields),
  }).catch(() => {
    throw new Error("The server does not answer. Is `anuvad serve` still running?");
  });
  const answer = await response.json().catch(() => ({ error: "The server failed; see its log." }));
  if (response.headers.has("WWW-Authenticate") && !$("#unlock").open) $("#unlock").showModal();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

const troubles = new Map();

function setTrouble(job, message) {
  troubles.set(job, message);
  $("#trouble").textContent = [...new Set(troubles.values())].filter(Boolean).join("\n");
  $("#trouble").hidden = !$("#trouble").textContent || $("#unlock").open;
}

export const forgetTroubles = () => troubles.clear();

// Runs `job` one call at a time. Calls made meanwhile become one more run, so typing never queues.
export function latest(job) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await job().then(() => setTrouble(job, ""), (error) => setTrouble(job, error.message));
    }
    running = false;
  };
}

// Has `save` handle a form. If it fails, the form keeps what was typed and says why.
export function onSubmit(form, save) {
  let saving = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (saving) return;
    saving = true;
    $(".error", form).textContent = "";
    try {
      await save(Object.fromEntries(new FormData(form)), event.submitter?.value);
      form.closest("dialog")?.close();
      changed();
    } catch (error) {
      $(".error", form).textContent = error.message;
    }
    saving = false;
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  for (const button of $$("[data-close]", form)) {
    button.addEventListener("click", () => form.closest("dialog").close());
  }
}

export const changed = () => document.dispatchEvent(new Event("changed"));
