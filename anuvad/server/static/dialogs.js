// The two ways to teach the translator: a corrected sentence, and a term.

import { ask, onSubmit } from "./api.js";
import { $, fill, html, setFields, toast } from "./dom.js";

export const PARTS = { n: "noun", name: "name", v: "verb", adj: "adjective", adv: "adverb" };

function open(dialog, values) {
  const form = $("form", dialog);
  form.reset();
  setFields(form, values);
  $(".error", form).textContent = "";
  dialog.showModal();
  form.elements[values.english ? "hindi" : "english"].focus();
}

export function correct({ english = "", hindi = "", alternatives = [] } = {}) {
  const field = $("#correction [name=hindi]");
  const offer = (text) => html("button", { type: "button", lang: "hi", click: () => (field.value = text) }, text);
  fill($("#alternatives"), alternatives.length > 0 && [html("h3", {}, "Or start from"), alternatives.map(offer)]);
  open($("#correction"), { english, hindi });
}

export const addTerm = ({ english = "", pos } = {}) =>
  open($("#term"), { english, pos: pos in PARTS ? pos : "" });

fill(
  $("#term [name=pos]"),
  Object.entries({ "": "Work it out", ...PARTS }).map(([value, name]) =>
    html("option", { value }, name[0].toUpperCase() + name.slice(1))),
);

onSubmit($("#correction form"), async (pair) => {
  toast(`Saved as example ${(await ask("POST", "examples", pair)).id}.`);
});

onSubmit($("#term form"), async (term) => {
  await ask("POST", "terms", term);
  toast(`Added “${term.english}” to the glossary.`);
});
