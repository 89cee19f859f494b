// A sentence's trees, its meaning graph, or the rules that fired on it.

import { html, note, place } from "./dom.js";
import { draw } from "./trees.js";

const figure = (caption, content) =>
  html("figure", {}, html("figcaption", {}, caption), html("div", { class: "scrolls" }, content));

export function structure(kind, { drawings, steps, examples }, rules, point) {
  if (kind === "rules") {
    const rows = steps.map(({ rule, word }) =>
      html("details", {},
        html("summary", {}, html("b", {}, rule), ` on “${word}” `, place(rules[rule].origin)),
        html("pre", {}, rules[rule].text)));
    return rows.length ? html("div", { class: "steps" }, rows) : note("No rule fired on this sentence.");
  }
  if (!drawings) return note("This sentence is too long to draw.");
  if (kind === "meaning") {
    return [
      figure("Meaning graph. A dashed box is a second mention.", draw(drawings.meaning, point)),
      figure("In PENMAN notation", html("pre", {}, drawings.penman)),
    ];
  }
  const reused = examples.some((use) => use.way !== "fragment");
  return [
    figure("English tree", draw(drawings.english, point)),
    figure(`Hindi tree${reused ? " that the rules would give" : ""}`, draw(drawings.hindi, point)),
  ];
}
