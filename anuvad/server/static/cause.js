// Where one Hindi word came from.

import { PARTS } from "./dialogs.js";
import { chip, hindi, html, place } from "./dom.js";

const CAUSES = {
  entry: ["Lexicon entry"],
  term: ["Your glossary", "good"],
  rule: ["Rule"],
  example: ["Example", "good"],
  frame: ["Case frame", "", "The entry on that line asks for this marker on its dependent."],
  grammar: ["Grammar", "", "One of the grammar's tables supplied this word."],
  statistics: ["Statistical phrase", "", "The model learned this phrase from the pair on that line."],
  transliterated: ["Transliterated", "warn", "This name is spelt by its sound. Add a term to fix its spelling."],
  copied: ["Copied", "", "Numbers, codes and addresses come through unchanged."],
  unknown: ["Unknown", "bad", "The lexicon lacks this word, so it stays in English. Add a term for it."],
};
const NAMES = {
  ...PARTS, prep: "postposition", conj: "conjunction", det: "determiner", pron: "pronoun",
  num: "numeral", intj: "interjection", m: "masculine", f: "feminine",
};

function facts(piece) {
  const { entry, example, alternatives } = piece;
  const frame = Object.entries(entry?.frame ?? {}).map(([role, marker]) => `${role} ${marker}`);
  return [
    entry?.hindi && ["Entry", `${entry.english} → `, hindi(entry.hindi),
      html("span", { class: "faint" }, ` ${[NAMES[entry.pos], NAMES[entry.gender]].filter(Boolean).join(", ")}`)],
    entry?.classes?.length > 0 && ["Classes", entry.classes.join(", ")],
    frame.length > 0 && ["Frame", frame.join(" · ")],
    example && ["Match", `${example.way}, ${Math.round(example.score * 100)}%`],
    example && ["English", example.english],
    example && ["Hindi", hindi(example.hindi)],
    alternatives.length > 0 && ["Other senses", hindi(alternatives.join(" · "))],
  ];
}

export function cause(piece, sentence, rules) {
  const [title, tone, remark] = CAUSES[piece.cause];
  const words = piece.tokens.map((n) => sentence.tokens[n].text);
  const fired = new Set(sentence.steps.filter((step) => words.includes(step.word)).map((step) => step.rule));
  const rows = [
    piece.origin !== piece.cause && ["Source", place(piece.origin)],
    ...facts(piece),
    fired.size > 0 && ["Rules here", [...fired].map((name) =>
      html("code", { class: "chip", title: rules[name].origin }, name))],
  ];
  return [
    html("p", { class: "pairing" },
      hindi(piece.text),
      html("span", { class: "source" }, piece.english ? `← ${piece.english}` : "has no English word"),
      chip(title, tone)),
    remark && html("p", {}, remark),
    html("dl", {}, rows.filter(Boolean).map(([name, ...value]) => [html("dt", {}, name), html("dd", {}, value)])),
    piece.rule && html("pre", {}, piece.rule.text),
  ];
}
