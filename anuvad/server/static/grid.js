// An example's word links, on a grid of English rows and Hindi columns.

import { $, $$, arrows, fill, html, note } from "./dom.js";

const MOST_CELLS = 10000;
const grid = $("#grid");
let links = new Set();

export const gridLinks = () => [...links].join(" ");

function cell(link, label, first) {
  const toggle = ({ target }) => {
    if (!links.delete(link)) links.add(link);
    target.ariaPressed = links.has(link);
  };
  return html("td", {}, html("button", {
    type: "button", "aria-label": label, "aria-pressed": `${links.has(link)}`, tabindex: first ? 0 : -1, click: toggle,
  }));
}

export function showGrid(example) {
  const [english, hindi] = example.words;
  links = new Set(example.links.split(" ").filter(Boolean));
  fill(grid, english.length * hindi.length > MOST_CELLS ? note("This example is too long for a grid.") :
    html("table", {},
      html("tr", {}, html("td"), hindi.map((word) => html("th", { scope: "col", lang: "hi" }, word))),
      english.map((word, i) => html("tr", {},
        html("th", { scope: "row" }, word),
        hindi.map((other, j) => cell(`${i}-${j}`, `${word} – ${other}`, i + j === 0))))));
}

function lightColumn({ target }) {
  const column = target.closest("td")?.cellIndex;
  $$("th[scope=col]", grid).forEach((head) => head.classList.toggle("lit", head.cellIndex === column));
}

grid.addEventListener("pointerover", lightColumn);
grid.addEventListener("focusin", lightColumn);
arrows(grid, () => {
  const columns = $$("th[scope=col]", grid).length;
  return { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
});
