// Draws boxes under their heads. A dashed box is a second mention of another.

import { svg } from "./dom.js";

const GAP = 10;
const DROP = 36; // from a box to those under it
const LABEL = 28;
const NOTE = 13;
const ruler = document.createElement("canvas").getContext("2d");

function width(text, size) {
  ruler.font = `${size}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

const breadth = (boxes) => boxes.reduce((sum, box) => sum + box.room, 0);
const everyBox = (boxes) => boxes.flatMap((box) => [box, ...everyBox(box.children)]);

function measure(box) {
  box.children.forEach(measure);
  box.width = Math.max(width(box.label, 15), ...box.notes.map((text) => width(text, 10.5))) + 20;
  box.height = LABEL + NOTE * box.notes.length;
  box.room = Math.max(Math.max(box.width, width(box.role, 11)) + GAP, breadth(box.children));
}

function arrange(boxes, centre, y) {
  let left = centre - breadth(boxes) / 2;
  for (const box of boxes) {
    Object.assign(box, { x: left + box.room / 2, y });
    arrange(box.children, box.x, y + box.height + DROP);
    left += box.room;
  }
}

function edge(head, box) {
  const [top, bend] = [head.y + head.height, head.y + head.height + 10];
  return [
    svg("path", { d: `M${head.x} ${top}V${bend}H${box.x}V${box.y}` }),
    svg("text", { class: "role", x: box.x, y: box.y - 8 }, box.role),
  ];
}

function shape(box, point) {
  const { x, y, height } = box;
  const attributes = {
    class: box.refers && "refers", "data-tokens": JSON.stringify(box.tokens), pointermove: () => point(box.tokens),
  };
  return svg("g", attributes,
    svg("rect", { x: x - box.width / 2, y, width: box.width, height, rx: 7 }),
    svg("text", { x, y: y + 19 }, box.label),
    box.notes.map((text, n) => svg("text", { class: "note", x, y: y + 34 + NOTE * n }, text)));
}

export function draw(roots, point) {
  roots.forEach(measure);
  arrange(roots, breadth(roots) / 2, 2);
  const boxes = everyBox(roots);
  const height = Math.max(0, ...boxes.map((box) => box.y + box.height)) + 2;
  return svg("svg", { class: "tree", width: breadth(roots), height },
    boxes.map((head) => head.children.map((box) => edge(head, box))),
    boxes.map((box) => shape(box, point)));
}
