// Every engine's translation, side by side. Each is asked apart, so a slow one holds up no other.

import { ask, latest } from "./api.js";
import { $, fill, html } from "./dom.js";

const PAUSE_MILLISECONDS = 120;
const WAITING = "Preparing. The first time takes up to a minute.";
let rows = [];
let request = null;
let timer = null;
let chosen = { sentences: [], number: 0 };

// Shows the sentence in hand, marking the words that the chosen engine does not have.
function show({ output, sentences }) {
  const split = (text) => text.split(/([\s\p{P}]+)/u);
  const inHand = chosen.sentences[chosen.number]?.hindi ?? "";
  const known = new Set(split(inHand));
  const cutAlike = sentences.length === chosen.sentences.length;
  const words = split((cutAlike ? sentences[chosen.number] : sentences.join(" ")) ?? "");
  output.classList.toggle("same", words.join("") === inHand);
  fill(output, words.map((word, n) => (n % 2 || !word || known.has(word) ? word : html("mark", {}, word))));
}

export function setEngines(names, first, choose) {
  rows = names.map((engine) => {
    const row = { output: html("span", { lang: "hi", "data-waiting": WAITING }), sentences: [] };
    const input = html("input", {
      type: "radio", name: "engine", value: engine, checked: engine === first && "", change: () => choose(engine),
    });
    $("#engines").append(html("label", { "data-engine": engine }, input, html("b", {}, engine), row.output));
    row.update = latest(async () => {
      const asked = request;
      row.sentences = await ask("POST", "translate", { ...asked, engine });
      if (asked === request) row.output.ariaBusy = null;
      show(row);
    });
    return row;
  });
}

export function compare(wanted) {
  request = wanted;
  for (const { output } of rows) output.ariaBusy = "true";
  clearTimeout(timer);
  if (request.text.trim()) timer = setTimeout(() => rows.forEach((row) => row.update()), PAUSE_MILLISECONDS);
}

export function compareSentence(sentences, number) {
  chosen = { sentences, number };
  rows.filter((row) => !row.output.ariaBusy).forEach(show);
}
