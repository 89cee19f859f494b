// Elements and keys. Text only ever becomes a text node, so none of it can be markup.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

const isShown = (part) => part !== false && part !== null && part !== undefined;

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isShown));
  return element;
}

function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (isShown(value)) element.setAttribute(name, value);
  }
  return fill(element, children);
}

// A function among the attributes listens for the event of that name.
export const html = (tag, attributes = {}, ...children) =>
  dress(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const hindi = (...text) => html("span", { lang: "hi" }, text);
export const chip = (text, tone = "") => html("span", { class: `chip ${tone}` }, text);
export const place = (origin) => html("code", { class: "place" }, origin);
export const note = (text) => html("p", { class: "empty" }, text);

export function setFields(form, values) {
  for (const field of form.elements) if (field.name in values) field.value = values[field.name];
}

export function setOptions(select, values) {
  const chosen = select.value;
  fill(select, values.map((value) => html("option", { value }, value)));
  if (values.includes(chosen)) select.value = chosen;
}

// Makes a group of controls one tab stop. `steps` gives the distance that each key moves.
export function arrows(group, steps) {
  group.addEventListener("keydown", (event) => {
    const buttons = $$("[tabindex]", group);
    const next = buttons[buttons.indexOf(event.target) + steps()[event.key]];
    if (!next || event.altKey) return;
    event.preventDefault();
    next.focus();
  });
  group.addEventListener("focusin", ({ target }) => {
    if (!target.matches("[tabindex]")) return;
    for (const stop of $$("[tabindex='0']", group)) stop.tabIndex = -1;
    target.tabIndex = 0;
  });
}

export function toast(message) {
  fill($("#toast"), html("p", {}, message));
}
