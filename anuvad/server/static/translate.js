// Hindi as you type, and the word in hand lit wherever it appears.

import { ask, latest } from "./api.js";
import { cause } from "./cause.js";
import { addTerm, correct } from "./dialogs.js";
import { $, $$, arrows, chip, fill, html, toast } from "./dom.js";
import { compare, compareSentence, setEngines } from "./engines.js";
import { structure } from "./structure.js";

const LONGEST = 5000;
const english = $("#english");
const wanted = { engine: null, style: {} };
let shown = { text: "", sentences: [], rules: {} };
let sentence = null;
let piece = null;

const update = latest(async () => {
  const request = { ...wanted, text: english.value };
  if (!request.engine) return;
  $("#hindi").ariaBusy = "true"; // It stays faded if the request fails.
  if (request.text.length > LONGEST) {
    throw new Error(`The workbench takes up to ${LONGEST} characters. For more, use \`anuvad translate\`.`);
  }
  shown = { ...(await ask("POST", "explain", request)), text: request.text };
  $("#hindi").ariaBusy = null;
  compare(request);
  render();
});

export function refresh(project) {
  if (!wanted.engine) {
    wanted.engine = project.engine;
    setEngines(project.engines, project.engine, (engine) => {
      wanted.engine = engine;
      update();
    });
  }
  for (const choice of $$("#style select")) {
    choice.value = wanted.style[choice.name] ?? project.style[choice.name];
  }
  update();
}

// Gives each token its place in the text.
function locate({ text, sentences }) {
  const lower = text.toLowerCase(); // A headline's tokens lose their capitals.
  let end = 0;
  for (const token of sentences.flatMap((each) => each.tokens)) {
    const start = lower.indexOf(token.text.toLowerCase(), end);
    if (start >= 0) token.span = [start, (end = start + token.text.length)];
  }
}

function render() {
  const { sentences } = shown;
  const focused = $("#hindi").contains(document.activeElement);
  locate(shown);
  fill($("#hindi"), sentences.map((each, n) => [
    "\n".repeat(each.line - (sentences[n - 1]?.line ?? 0)) || (n ? " " : ""),
    html("span", { class: "sentence" }, each.pieces.map((part) => word(each, part))),
  ]));
  $("#details").hidden = !sentences.length;
  $("#welcome").hidden = sentences.length > 0;
  for (const button of $$("#actions button")) button.disabled = !sentences.length;

  const kept = document.activeElement !== english && sentences.find((each) => each.english === sentence?.english);
  sentence = null;
  enter(kept || atCaret());
  if (piece) piece.button.tabIndex = 0;
  if (focused) piece?.button.focus();
}

const atCaret = () =>
  shown.sentences.findLast((each) => each.tokens[0].span?.[0] <= english.selectionStart) ?? shown.sentences[0];

// Takes a sentence in hand, staying on the same English word if it has that word.
function enter(chosen) {
  const words = chosen?.pieces.filter((part) => part.cause) ?? [];
  select(chosen, words.find((part) => part.english === piece?.english) ?? words[0]);
}

// A real button could not wrap with the punctuation after it.
function word(owner, part) {
  const gap = part.spaced && " ";
  if (!part.cause) return [gap, part.text];
  const choose = () => select(owner, part, true);
  part.button = html("span", {
    class: `word ${part.cause}`, role: "button", tabindex: -1, pointerenter: choose, focus: choose, choose,
    dblclick: termFromWord,
    keydown: (event) => {
      if (event.key !== "Enter" || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      termFromWord();
    },
  }, part.text);
  return [gap, part.button];
}

function select(owner, part, pointed = false) {
  if (owner !== sentence) {
    sentence = owner;
    drawStructure();
    compareSentence(shown.sentences, shown.sentences.indexOf(sentence));
    fill($("#verdict"), sentence && verdict());
    $$("#hindi .sentence").forEach((element, n) =>
      element.classList.toggle("aside", shown.sentences[n] !== sentence));
  }
  piece = part;
  fill($("#cause"), piece && cause(piece, sentence, shown.rules));
  light(pointed || document.activeElement !== english);
}

function verdict() {
  const { confidence, engine, parsed_whole: whole, unknown } = sentence;
  return [
    unknown.length > 0 && chip(`${unknown.length} unknown`, "bad"),
    !whole && chip("parsed in fragments", "warn"),
    chip(engine, engine === "example" ? "good" : ""),
    chip(`confidence ${Math.round(confidence * 100)}%`),
  ];
}

function drawStructure() {
  const point = (tokens) => {
    const part = sentence.pieces.find((each) => each.tokens?.some((n) => tokens.includes(n)));
    if (part && part !== piece) select(sentence, part, true);
  };
  fill($("#drawings"), sentence && structure($("#structure :checked").value, sentence, shown.rules, point));
}

// The English is marked on a copy of the text that lies under the text area.
function light(marking) {
  const tokens = piece?.tokens ?? [];
  for (const element of $$("#hindi .lit")) element.classList.remove("lit");
  piece?.button.classList.add("lit");
  for (const box of $$("#drawings [data-tokens]")) {
    box.classList.toggle("lit", JSON.parse(box.dataset.tokens).some((n) => tokens.includes(n)));
  }
  const spans = marking && shown.text === english.value ? tokens.map((n) => sentence.tokens[n].span) : [];
  mirror(spans.filter(Boolean));
}

function mirror(spans) {
  const text = english.value;
  let done = 0;
  const parts = spans.map(([start, end]) =>
    [text.slice(done, start), html("mark", {}, text.slice(start, (done = end)))]);
  fill($("#mirror"), parts, text.slice(done), "\n");
  $("#length").textContent = text.length > LONGEST * 0.8 ? `${text.length} of ${LONGEST}` : "";
}

export function setText(text) {
  english.value = text;
  english.dispatchEvent(new Event("input"));
  english.focus();
}

const correctSentence = () => sentence && correct(sentence);
const termFromWord = () =>
  addTerm({ english: piece?.entry?.english || piece?.english, pos: piece?.entry?.pos });

english.value = sessionStorage.english ?? "";
mirror([]);
english.addEventListener("input", () => {
  sessionStorage.english = english.value;
  mirror([]);
  update();
});
for (const name of ["click", "keyup"]) {
  english.addEventListener(name, () => shown.text === english.value && atCaret() !== sentence && enter(atCaret()));
}
// A word that was clicked is taken in hand again when the pointer leaves the others.
$("#hindi").addEventListener("pointerleave", () => document.activeElement.dispatchEvent(new Event("choose")));
$("#style").addEventListener("change", ({ target }) => {
  wanted.style[target.name] = target.value;
  update();
});
$("#structure").addEventListener("change", () => {
  drawStructure();
  light(true);
});
$("#translate-view").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  correctSentence();
});
$("#correct").addEventListener("click", correctSentence);
$("#term-from-word").addEventListener("click", termFromWord);
$("#copy").addEventListener("click", () => {
  // The clipboard's own interface is missing on a page that another machine serves without TLS.
  getSelection().selectAllChildren($("#hindi"));
  if (document.execCommand("copy")) toast("Copied.");
  getSelection().removeAllRanges();
});
for (const sample of $$("#welcome button")) {
  sample.addEventListener("click", () => setText(sample.textContent));
}
arrows($("#hindi"), () => ({ ArrowLeft: -1, ArrowRight: 1 }));
