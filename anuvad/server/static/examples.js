// Search, edit and approve examples.

import { ask, latest, onSubmit } from "./api.js";
import { correct } from "./dialogs.js";
import { $, $$, arrows, chip, fill, hindi, html, note, setFields, toast } from "./dom.js";
import { gridLinks, showGrid } from "./grid.js";

const STATUSES = { review: ["to review", "warn"], preferred: ["preferred", "good"] };
const form = $("#example");
const list = $("#example-list");
let page = 0;
let open = null;

const nameOf = (example) => example.origin || `Example ${example.id}`;

// Only these are sent, so that an edit made elsewhere to another field survives.
function edits() {
  const now = { ...Object.fromEntries(new FormData(form)), links: gridLinks() };
  return Object.fromEntries(Object.entries(now).filter(([name, value]) => value !== open[name]));
}

const isEdited = () => open !== null && Object.keys(edits()).length > 0;

export const refresh = latest(async () => {
  const [text, status] = [$("#example-search").value, $("[name=shown]:checked").value];
  list.ariaBusy = "true";
  const { examples, more } = await ask("GET", "examples",
    { text, page, shipped: $("#shipped").checked, ...(status && { status }) });
  list.ariaBusy = null;
  const focused = list.contains(document.activeElement);
  fill(list, examples.length ? examples.map(row) :
    note(text || status ? "No example fits." : "No examples yet. Correct a translation to make the first."));
  $("#pages").hidden = !page && !more;
  [$("#newer").disabled, $("#older").disabled] = [!page, !more];
  show(isEdited() ? open : examples.find((each) => open && nameOf(each) === nameOf(open)) ?? examples[0]);
  if (focused) $("[aria-current]", list)?.focus();
});

function row(example) {
  const click = () => {
    if (isEdited() && !confirm("Discard the changes to this example?")) return;
    open = null;
    show(example);
    form.scrollIntoView({ block: "nearest" });
  };
  return html("button", { "data-name": nameOf(example), tabindex: -1, click },
    html("span", {}, example.english),
    hindi(example.hindi),
    html("small", {}, example.status in STATUSES && chip(...STATUSES[example.status]),
      [nameOf(example), example.domain].filter(Boolean).join(" · ")));
}

function show(example = null) {
  const rows = $$("button", list);
  const current = rows.find((each) => each.dataset.name === nameOf(example));
  for (const each of rows) {
    each.ariaCurrent = each === current ? "true" : null;
    each.tabIndex = each === (current ?? rows[0]) ? 0 : -1;
  }
  form.hidden = !example;
  if (JSON.stringify(example) === JSON.stringify(open)) return;
  open = example;
  if (!example) return;
  setFields(form, example);
  showGrid(example);
  $("#example-name").textContent = nameOf(example);
  $("#example-source").textContent = [example.source, !example.origin && example.updated.slice(0, 10)]
    .filter(Boolean).join(" · ");
  $(".error", form).textContent = "";
  $("fieldset", form).disabled = $("#example-actions").hidden = Boolean(example.origin);
  $("#example-fixed").hidden = !example.origin;
  $("[value=approve]", form).hidden = example.status !== "review";
}

onSubmit(form, async (_, action) => {
  const path = `examples/${open.id}`;
  if (action === "remove") {
    if (!confirm(`Delete this example?\n\n${open.english}`)) return;
    await ask("DELETE", path);
    toast("Deleted.");
    open = null;
    return;
  }
  const changes = edits();
  if (changes.english || changes.hindi) delete changes.links; // The grid shows the old words.
  if (action === "approve") changes.status = "approved";
  if (action === "align") changes.links = "";
  const saved = await ask("PATCH", path, changes);
  open = null;
  show(saved);
  toast(action === "approve" ? "Approved." : "Saved.");
});

function turnTo(number) {
  page = number;
  refresh();
}

$("#example-filters").addEventListener("input", () => turnTo(0));
$("#newer").addEventListener("click", () => turnTo(page - 1));
$("#older").addEventListener("click", () => turnTo(page + 1));
$("#new-example").addEventListener("click", () => correct());
$("#override").addEventListener("click", () => correct(open));
arrows(list, () => ({ ArrowUp: -1, ArrowDown: 1 }));
