// The project's terms.

import { ask, changed, latest } from "./api.js";
import { PARTS, addTerm } from "./dialogs.js";
import { $, fill, hindi, html, note, place, toast } from "./dom.js";

async function remove({ english, pos }) {
  if (!confirm(`Remove “${english}” from the glossary?`)) return;
  await ask("DELETE", "terms", { english, pos }).then(changed, (error) => toast(error.message));
}

function row(term) {
  const cells = [term.english, hindi(term.hindi), PARTS[term.pos] ?? term.pos, term.gender, place(term.origin),
    term.removable && html("button", { class: "danger", click: () => remove(term) }, "Remove")];
  return html("tr", {}, cells.map((content) => html("td", {}, content)));
}

export const refresh = latest(async () => {
  const text = $("#term-search").value;
  const { terms, count } = await ask("GET", "terms", { text });
  const headings = ["English", "Hindi", "Part of speech", "Gender", "Source", ""];
  $("#term-count").textContent = count > terms.length ? `The first ${terms.length} of ${count}` : "";
  fill($("#terms"), count ?
    html("table", {}, html("tr", {}, headings.map((name) => html("th", {}, name))), terms.map(row)) :
    note(text ? "No term fits." : "No terms yet. A term wins over the lexicon in every sentence."));
});

$("#term-search").addEventListener("input", refresh);
$("#new-term").addEventListener("click", () => addTerm());
