// Switches between the views, and refreshes the one in sight whenever the project changes.

import { ask, forgetTroubles, latest, onSubmit } from "./api.js";
import { $, $$ } from "./dom.js";
import * as examples from "./examples.js";
import * as glossary from "./glossary.js";
import * as suites from "./suites.js";
import * as translate from "./translate.js";

const VIEWS = { translate, examples, glossary, suites };
const POLL_MILLISECONDS = 700;
let revision = null;
let project = null;

const current = () => Object.keys(VIEWS).find((n) => location.hash === `#${n}`) ?? "translate";
const focusFirst = () => $(`#${current()}-view :is(textarea, input, select)`).focus();

function show() {
  for (const name of Object.keys(VIEWS)) {
    $(`#${name}-view`).hidden = name !== current();
    $(`nav [href="#${name}"]`).ariaCurrent = name === current() ? "page" : null;
  }
  forgetTroubles();
  if (project) VIEWS[current()].refresh(project);
}

const poll = latest(async () => {
  const seen = revision;
  revision = null; // After a failure, everything is fetched again.
  const now = await ask("GET", "revision");
  if (now !== seen) {
    project = await ask("GET", "project");
    $("#project").textContent = project.name ? `Project: ${project.name}` : "No project";
    $("#no-project").hidden = project.name !== null;
    $("#awaiting").textContent = project.awaiting;
    $("#awaiting").hidden = !project.awaiting;
    show();
  }
  revision = now;
});

onSubmit($("#unlock form"), async ({ key }) => {
  sessionStorage.apiKey = key.trim();
  await ask("GET", "revision");
});

addEventListener("hashchange", () => {
  show();
  if (matchMedia("(hover: hover)").matches) focusFirst();
});
document.addEventListener("changed", poll);
document.addEventListener("keydown", (event) => {
  if ($("dialog[open]") || event.ctrlKey || event.metaKey) return;
  const link = event.altKey && $$("nav a").find((_, n) => event.code === `Digit${n + 1}`);
  if (link) link.click();
  else if (event.key === "/" && !event.target.matches("input, textarea")) focusFirst();
  else return;
  event.preventDefault();
});
setInterval(() => document.hidden || $("#unlock").open || poll(), POLL_MILLISECONDS);

show();
focusFirst();
poll();
